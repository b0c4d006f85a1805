unit_tests += files('test-decision-edits.c', 'test-numbers.c', 'test-storm.c', 'test-typed.c', 'test-words.c')
