window_tests += files('test-import-window.c')
