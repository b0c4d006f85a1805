model_sources += files('regression.c')
