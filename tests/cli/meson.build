unit_tests += files('test-commands.c', 'test-outputs.c')
