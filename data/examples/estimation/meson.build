examples += [
  'estimation/coin',
  'estimation/noisy-measurement',
  'estimation/stubborn-prior',
  'estimation/sum-of-logs',
  'estimation/top-of-a-uniform',
]
