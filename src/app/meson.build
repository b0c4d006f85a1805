app_sources = files(
  'application.c', 'dialogs.c', 'export-dialog.c', 'gallery.c', 'launch.c', 'open.c', 'origin.c', 'recovery.c',
  'render.c', 'settings.c', 'shortcuts.c', 'window.c', 'window-actions.c', 'window-save.c', 'work.c',
)
subdir('import')

app_dep = declare_dependency(
  link_with: static_library('app', app_sources, dependencies: [cli_dep, widgets_dep]),
  dependencies: [cli_dep, widgets_dep],
)
