math_sources += files('extremum.c', 'quadrature.c', 'root.c', 'sort.c', 'svd.c', 'wide.c')
