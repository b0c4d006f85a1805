unit_tests += files('test-two-classes.c')
subdir('line')
subdir('space')
