benchmarks += files('bench-decision.c')
window_benchmarks += files('bench-window.c')
