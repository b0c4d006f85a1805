window_tests += files('test-pointer.c', 'test-window-storm.c')
