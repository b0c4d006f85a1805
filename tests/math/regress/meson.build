unit_tests += files('test-least-squares.c')
benchmarks += files('bench-least-squares.c')
