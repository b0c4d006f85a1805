model_sources += files(
  'controls.c',
  'equation.c',
  'feature-edits.c',
  'plane.c',
  'shape-edits.c',
  'words.c',
)
