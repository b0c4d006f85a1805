unit_tests += files('test-estimation-figure.c')
