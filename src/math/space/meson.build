math_sources += files('space.c')
