model_sources += files(
  'basis.c',
  'controls.c',
  'equation.c',
  'headline.c',
  'points.c',
  'probe.c',
  'regression.c',
  'solution.c',
  'trial.c',
  'truth.c',
  'working.c',
)
