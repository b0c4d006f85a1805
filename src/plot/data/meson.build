plot_sources += files('data-layers.c')
