unit_tests += files('test-posterior.c', 'test-summary.c')
benchmarks += files('bench-posterior.c')
