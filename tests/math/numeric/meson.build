unit_tests += files('test-numeric.c')
