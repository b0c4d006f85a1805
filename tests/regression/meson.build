benchmarks += files('bench-regression.c')
