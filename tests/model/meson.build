unit_tests += files(
  'test-cell.c',
  'test-drawn-curves.c',
  'test-job.c',
  'test-lesson.c',
  'test-notation.c',
  'test-numbers.c',
  'test-sliders.c',
  'test-slow-edits.c',
  'test-storm.c',
  'test-subject.c',
  'test-typed.c',
  'test-words.c',
)
benchmarks += files('bench-stalls.c')
subdir('decision')
subdir('estimation')
subdir('regression')
