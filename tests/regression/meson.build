unit_tests += files('test-regression.c', 'test-scatter.c')
window_tests += files('test-regression-window.c')
benchmarks += files('bench-regression.c')
