unit_tests += files('test-density.c', 'test-polyline.c')
