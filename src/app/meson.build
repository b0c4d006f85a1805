app_sources = files(
  'application.c',
  'launch.c',
  'open.c',
  'origin.c',
  'recovery.c',
  'settings.c',
  'step-strip.c',
  'window-actions.c',
  'window-lesson.c',
  'window-save.c',
  'window.c',
)
subdir('dialogs')

app_dep = declare_dependency(
  link_with: static_library('app', app_sources, c_pch: gtk_pch, dependencies: [io_dep, widgets_dep, md4c]),
  dependencies: [io_dep, widgets_dep],
)
