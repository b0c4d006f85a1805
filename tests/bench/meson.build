benchmarks += files('bench-decision.c')
