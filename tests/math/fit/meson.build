unit_tests += files(
  'test-counted.c',
  'test-empirical.c',
  'test-fit.c',
)
benchmarks += files('bench-fit.c')
