model_sources += files('estimation.c')
