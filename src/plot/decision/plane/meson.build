plot_sources += files(
  'drawn-boundaries.c',
  'ellipses.c',
  'marginals.c',
  'plane-figure.c',
  'points.c',
  'regions.c',
  'shading.c',
  'tracing.c',
)
