plot_sources += files(
  'coefficient-panel.c',
  'curve-panel.c',
  'evidence-panel.c',
  'fitted-panel.c',
  'misfit-panel.c',
  'point-layers.c',
  'regression-figure.c',
)
