plot_sources += files(
  'classes.c',
  'errors.c',
  'frequencies.c',
  'hits.c',
  'line.c',
  'ratio.c',
  'regions.c',
  'samples.c',
)
