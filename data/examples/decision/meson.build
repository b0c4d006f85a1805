examples += [
  'decision/sea-bass-salmon',
  'decision/two-bumps',
  'decision/drawn-curves',
  'decision/equal-priors',
  'decision/equal-likelihoods',
  'decision/two-thresholds',
  'decision/screening-test',
  'decision/binary-features',
  'decision/costly-miss',
  'decision/pass-retest-fail',
  'decision/photon-counts',
]
