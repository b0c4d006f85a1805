unit_tests += files('test-data.c', 'test-lead.c')
benchmarks += files('bench-data.c')
