examples += [
  'plane/two-features',
  'plane/parabola',
  'plane/winding-boundary',
]
