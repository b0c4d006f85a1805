unit_tests += files('test-publish.c')
