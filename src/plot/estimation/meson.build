plot_sources += files('estimation-figure.c')
