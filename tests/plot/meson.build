unit_tests += files('test-figure.c')
