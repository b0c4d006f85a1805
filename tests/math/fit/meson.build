unit_tests += files(
  'test-counted.c',
  'test-empirical.c',
  'test-fit.c',
  'test-fitted.c',
  'test-groups.c',
  'test-measures.c',
  'test-uncertainty.c',
)
benchmarks += files('bench-fit.c')
