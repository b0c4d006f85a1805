model_sources += files(
  'card.c',
  'headline.c',
  'fit-controls.c',
  'judge.c',
  'measures.c',
  'refit.c',
  'results.c',
  'roc.c',
  'uncertainty-controls.c',
  'uncertainty.c',
  'words.c',
  'working.c',
)
