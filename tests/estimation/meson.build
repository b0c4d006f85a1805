unit_tests += files('test-estimation.c', 'test-estimation-figure.c')
benchmarks += files('bench-estimation.c')
