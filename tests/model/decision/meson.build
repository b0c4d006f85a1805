unit_tests += files('test-decision-edits.c', 'test-effort.c')
subdir('plane')
subdir('rows')
