math_sources += files(
  'counted.c',
  'cut.c',
  'em.c',
  'empirical.c',
  'fit.c',
  'moments.c',
  'neighbours.c',
  'ranking.c',
)
