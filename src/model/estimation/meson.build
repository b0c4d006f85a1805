model_sources += files('estimation.c', 'solve.c', 'tally.c')
