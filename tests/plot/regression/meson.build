unit_tests += files('test-regression-marks.c')
