benchmarks += files('bench-commands.c', 'bench-decision.c')
window_benchmarks += files('bench-window.c')
