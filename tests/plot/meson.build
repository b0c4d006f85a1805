unit_tests += files(
  'test-export.c',
  'test-figure.c',
  'test-scatter.c',
)
subdir('decision')
subdir('estimation')
