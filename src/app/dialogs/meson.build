app_sources += files(
  'dialogs.c',
  'export-dialog.c',
  'exporting.c',
  'gallery.c',
  'render.c',
  'shortcuts.c',
  'sweep-group.c',
  'title-dialog.c',
)
subdir('import')
subdir('manual')
