plot_sources += files(
  'trace-panel.c',
  'contours.c',
  'dots.c',
  'estimation-figure.c',
  'log-sum.c',
  'observed.c',
  'posterior-panel.c',
)
