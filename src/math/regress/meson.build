math_sources += files(
  'curve.c',
  'design.c',
  'least-squares.c',
  'noise.c',
  'reduce.c',
)
