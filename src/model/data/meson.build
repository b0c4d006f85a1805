model_sources += files('data.c')
