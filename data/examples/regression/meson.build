examples += [
  'regression/least-squares',
  'regression/overfitting',
  'regression/ridge',
  'regression/line-with-a-prior',
  'regression/weighted-least-squares',
  'regression/several-columns',
]
