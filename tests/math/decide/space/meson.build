unit_tests += files(
  'test-conic.c',
  'test-outlines.c',
  'test-sight.c',
  'test-space.c',
)
benchmarks += files('bench-space.c')
