plot_sources += files('judged-panels.c', 'layers.c')
