unit_tests += files('test-file.c', 'test-old-documents.c', 'test-round-trip.c')
subdir('decision')
subdir('table')
subdir('workbook')
