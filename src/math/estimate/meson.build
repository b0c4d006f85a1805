math_sources += files(
  'belief.c',
  'likelihood.c',
  'peaks.c',
  'predictive.c',
  'prior.c',
  'product.c',
  'quadrature.c',
  'recentre.c',
  'shape.c',
  'summary.c',
  'sums.c',
  'trace.c',
)
