unit_tests += files(
  'test-commands.c',
  'test-outputs.c',
  'test-steps-and-sliders.c',
  'test-svg.c',
  'test-table-source.c',
)
benchmarks += files('bench-commands.c')
