unit_tests += files('test-decision-edits.c', 'test-discriminants.c', 'test-effort.c', 'test-factors.c', 'test-patterns.c')
subdir('plane')
subdir('rows')
