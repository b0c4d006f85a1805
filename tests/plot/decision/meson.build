unit_tests += files('test-decision-marks.c')
benchmarks += files('bench-decision.c')
subdir('plane')
