unit_tests += files('test-file.c', 'test-round-trip.c')
subdir('decision')
subdir('table')
subdir('workbook')
