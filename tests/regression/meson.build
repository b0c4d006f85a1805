unit_tests += files('test-regression.c', 'test-scatter.c')
benchmarks += files('bench-regression.c')
