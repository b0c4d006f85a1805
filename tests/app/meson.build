window_tests += files('test-pointer.c', 'test-typing.c', 'test-window-storm.c')
