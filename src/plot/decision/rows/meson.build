plot_sources += files('bands.c', 'judged-panels.c', 'layers.c')
