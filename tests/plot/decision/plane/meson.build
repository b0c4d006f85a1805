unit_tests += files('test-plane-figure.c')
