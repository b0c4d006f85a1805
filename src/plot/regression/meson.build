plot_sources += files('regression-figure.c')
