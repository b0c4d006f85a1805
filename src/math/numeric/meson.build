math_sources += files('root.c', 'sort.c')
