unit_tests += files('test-estimation-figure.c', 'test-estimation-marks.c')
