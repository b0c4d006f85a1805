unit_tests += files('test-numeric.c', 'test-wide.c')
