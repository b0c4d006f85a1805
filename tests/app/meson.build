window_tests += files('test-pointer.c')
