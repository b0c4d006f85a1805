model_sources += files(
  'equations.c',
  'frequencies.c',
  'rule-words.c',
)
