unit_tests += files(
  'test-export.c',
  'test-figure.c',
  'test-retouching.c',
  'test-scatter.c',
  'test-texts.c',
)
subdir('decision')
subdir('estimation')
subdir('publish')
subdir('regression')
