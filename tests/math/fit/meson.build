unit_tests += files('../families/test-density.c', 'test-counted.c', 'test-empirical.c', 'test-fit.c')
benchmarks += files('bench-fit.c')
