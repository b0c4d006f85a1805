model_sources += files('regression.c', 'truth.c')
