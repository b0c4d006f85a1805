plot_sources += files(
  'ellipses.c',
  'marginals.c',
  'plane-figure.c',
  'points.c',
  'regions.c',
  'shading.c',
  'tracing.c',
)
