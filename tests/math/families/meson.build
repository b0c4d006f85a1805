unit_tests += files('test-density.c', 'test-new-family.c')
