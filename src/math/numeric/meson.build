math_sources += files('extremum.c', 'quadrature.c', 'r-factor.c', 'root.c', 'sort.c', 'svd.c', 'wide.c')
