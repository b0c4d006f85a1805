io_sources += files('package.c', 'sheet.c', 'spool.c', 'styles.c', 'workbook.c')
