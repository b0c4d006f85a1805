math_sources += files(
  'bounds.c',
  'classes.c',
  'decider.c',
  'factors.c',
  'discriminants.c',
  'far.c',
  'joint.c',
  'roc.c',
  'simulation.c',
  'threshold.c',
)
subdir('line')
subdir('space')
