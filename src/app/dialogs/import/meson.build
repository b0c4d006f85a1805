app_sources += files(
  'batch-dialog.c',
  'check-row.c',
  'column-chooser.c',
  'column-row.c',
  'import-dialog.c',
  'plan-rows.c',
  'plan-view.c',
  'preview-lines.c',
  'preview.c',
  'reading-bar.c',
  'table-dialog.c',
)
app_sources += gnome.compile_resources('import-resources', 'import.gresource.xml', c_name: 'bs_import')
