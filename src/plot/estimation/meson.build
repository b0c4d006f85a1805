plot_sources += files(
  'trace-panel.c',
  'dots.c',
  'estimation-figure.c',
  'log-sum.c',
  'observed.c',
  'posterior-panel.c',
)
