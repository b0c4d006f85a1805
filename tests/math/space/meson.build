unit_tests += files('test-conic.c')
benchmarks += files('bench-space.c')
