unit_tests += files('test-plane.c')
benchmarks += files('bench-plane.c')
