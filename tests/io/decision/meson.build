unit_tests += files('test-decision-json.c')
