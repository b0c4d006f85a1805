benchmarks += files()
