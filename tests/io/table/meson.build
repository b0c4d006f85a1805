unit_tests += files('test-file.c')
