unit_tests += files('test-commands.c')
