unit_tests += files('test-belief.c', 'test-summary.c')
benchmarks += files('bench-belief.c')
