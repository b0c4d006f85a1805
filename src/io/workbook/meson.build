io_sources += files('package.c', 'sheet.c', 'workbook.c')
