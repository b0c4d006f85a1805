unit_tests += files('test-automatic.c', 'test-bands.c', 'test-data.c', 'test-lead.c')
benchmarks += files('bench-bands.c', 'bench-data.c')
