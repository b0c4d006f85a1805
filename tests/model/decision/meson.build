unit_tests += files('test-decision-edits.c')
subdir('plane')
subdir('rows')
