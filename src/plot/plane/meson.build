plot_sources += files('plane-figure.c')
