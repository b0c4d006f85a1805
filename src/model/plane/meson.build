model_sources += files('plane.c')
