math_sources += files(
  'posterior.c',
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
