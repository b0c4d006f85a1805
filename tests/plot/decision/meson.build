benchmarks += files('bench-decision.c')
subdir('plane')
