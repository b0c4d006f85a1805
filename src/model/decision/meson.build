model_sources += files(
  'class-edits.c',
  'controls.c',
  'decision.c',
  'density-edits.c',
  'effort.c',
  'headline.c',
  'probe.c',
  'rule-controls.c',
  'rule-edits.c',
  'simulation.c',
  'ties.c',
  'two-classes.c',
  'working.c',
)
subdir('line')
subdir('plane')
subdir('rows')
