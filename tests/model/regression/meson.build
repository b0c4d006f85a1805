unit_tests += files('test-regression.c')
benchmarks += files('bench-regression.c')
