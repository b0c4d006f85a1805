unit_tests += files('test-data.c', 'test-table-source.c')
benchmarks += files('bench-data.c')
