model_sources += files(
  'estimation.c',
  'headline.c',
  'likelihood.c',
  'observations.c',
  'prior.c',
  'solve.c',
  'working.c',
)
