math_sources += files(
  'chains.c',
  'chi-square.c',
  'conic.c',
  'outlines.c',
  'pair.c',
  'plane.c',
  'raster.c',
  'sampled.c',
  'space.c',
  'stations.c',
  'sweep.c',
)
