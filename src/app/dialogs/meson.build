app_sources += files(
  'dialogs.c',
  'export-dialog.c',
  'gallery.c',
  'shortcuts.c',
)
subdir('import')
