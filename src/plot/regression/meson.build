plot_sources += files(
  'basis-layers.c',
  'coefficient-panel.c',
  'curve-panel.c',
  'evidence-panel.c',
  'fitted-panel.c',
  'misfit-panel.c',
  'point-layers.c',
  'regression-figure.c',
)
