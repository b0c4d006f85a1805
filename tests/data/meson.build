unit_tests += files('test-data.c', 'test-lead.c', 'test-table-source.c')
benchmarks += files('bench-data.c')
