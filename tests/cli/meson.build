unit_tests += files(
  'test-commands.c',
  'test-outputs.c',
  'test-table-source.c',
)
benchmarks += files('bench-commands.c')
