examples += [
  'regression/least-squares',
  'regression/overfitting',
  'regression/ridge',
  'regression/line-with-a-prior',
  'regression/gaussian-basis',
  'regression/weighted-least-squares',
  'regression/several-columns',
]
