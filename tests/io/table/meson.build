unit_tests += files(
  'test-csv.c',
  'test-dialects.c',
  'test-split.c',
  'test-table.c',
  'test-untidy.c',
)
benchmarks += files('bench-table.c')
