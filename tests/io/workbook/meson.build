unit_tests += files('test-workbook.c')
