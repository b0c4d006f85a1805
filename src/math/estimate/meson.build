math_sources += files(
  'belief.c',
  'likelihood.c',
  'peaks.c',
  'predictive.c',
  'prior.c',
  'product.c',
  'quadrature.c',
  'shape.c',
  'steady.c',
  'summary.c',
  'sums.c',
  'trace.c',
)
