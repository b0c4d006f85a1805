math_sources += files(
  'counted.c',
  'cut.c',
  'em.c',
  'empirical.c',
  'fit.c',
  'moments.c',
  'ranking.c',
)
