unit_tests += files('test-estimation.c')
benchmarks += files('bench-estimation.c')
