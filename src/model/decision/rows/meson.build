model_sources += files(
  'card.c',
  'headline.c',
  'refit.c',
  'results.c',
  'roc.c',
  'words.c',
  'working.c',
)
