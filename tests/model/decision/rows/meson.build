unit_tests += files('test-automatic.c', 'test-data.c', 'test-lead.c')
benchmarks += files('bench-data.c')
