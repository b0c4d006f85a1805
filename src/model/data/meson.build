model_sources += files('data.c', 'refit.c')
