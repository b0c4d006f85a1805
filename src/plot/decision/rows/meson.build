plot_sources += files('layers.c')
