math_sources += files(
  'cuts.c',
  'interpolant.c',
  'masses.c',
  'nodes.c',
  'normals.c',
  'ratio.c',
  'regions.c',
  'scan.c',
  'sweep.c',
  'singular-tails.c',
)
