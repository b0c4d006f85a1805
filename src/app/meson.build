app_sources = files('application.c', 'dialogs.c', 'window.c')
subdir('import')

app_dep = declare_dependency(
  link_with: static_library('app', app_sources, dependencies: [io_dep, widgets_dep]),
  dependencies: [io_dep, widgets_dep],
)
