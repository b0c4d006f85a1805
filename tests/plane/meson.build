unit_tests += files('test-plane.c', 'test-plane-figure.c')
benchmarks += files('bench-plane.c')
