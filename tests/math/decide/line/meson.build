unit_tests += files(
  'test-decision-properties.c',
  'test-own-regions.c',
  'test-ratio.c',
  'test-regions.c',
)
benchmarks += files('bench-one-feature.c')
