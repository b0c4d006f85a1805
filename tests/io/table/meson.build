unit_tests += files('test-cell.c', 'test-csv.c', 'test-dialects.c', 'test-file.c', 'test-table.c')
benchmarks += files('bench-table.c')
