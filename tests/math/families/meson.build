unit_tests += files('test-density.c')
