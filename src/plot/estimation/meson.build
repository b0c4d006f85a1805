plot_sources += files(
  'course.c',
  'dots.c',
  'estimation-figure.c',
  'log-sum.c',
  'observed.c',
  'posterior.c',
)
