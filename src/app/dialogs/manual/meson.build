app_sources += files('manual.c', 'markdown.c')
app_sources += custom_target('manual-resources', output: 'manual-resources.c', depfile: 'manual-resources.d',
  command: [find_program(meson.project_source_root() / 'build-aux/pack-manual'), find_program('glib-compile-resources'),
    '@OUTPUT@', '@DEPFILE@'],
)
