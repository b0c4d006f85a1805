plot_sources += files(
  'decision-figure.c',
  'line-figure.c',
  'simulation.c',
  'two-classes.c',
)
subdir('line')
subdir('plane')
subdir('rows')
