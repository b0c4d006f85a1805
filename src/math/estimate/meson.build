math_sources += files(
  'belief.c', 'joint.c', 'likelihood.c', 'peaks.c', 'predictive.c', 'prior.c', 'quadrature.c', 'sample.c', 'shape.c',
  'steady.c', 'sums.c', 'trace.c',
)
