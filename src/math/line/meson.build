math_sources += files(
  'classes.c',
  'cuts.c',
  'decider.c',
  'far.c',
  'joint.c',
  'nodes.c',
  'normals.c',
  'regions.c',
  'root.c',
  'scan.c',
  'threshold.c',
)
