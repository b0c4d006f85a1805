examples += [
  'plane/two-features',
  'plane/parabola',
  'plane/iris',
  'plane/winding-boundary',
]
