io_sources += files('package.c', 'sheet.c', 'styles.c', 'workbook.c')
