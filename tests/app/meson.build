window_tests += files(
  'test-help.c',
  'test-keeping.c',
  'test-launching.c',
  'test-pointer.c',
  'test-publishing.c',
  'test-recovery.c',
  'test-regression-window.c',
  'test-repainting.c',
  'test-retouching-window.c',
  'test-saving.c',
  'test-teaching.c',
  'test-typing.c',
  'test-window-storm.c',
)
window_benchmarks += files('bench-window.c')
subdir('dialogs')
