math_sources += files(
  'breakpoints.c',
  'chains.c',
  'chi-square.c',
  'conic.c',
  'outlines.c',
  'pair.c',
  'plane.c',
  'raster.c',
  'sampled.c',
  'space.c',
  'sweep.c',
  'vacancies.c',
)
