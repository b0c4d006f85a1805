/* Two classes: the likelihood ratio at quasi-random points, kept so that many thresholds cost one pass of sampling. */
#pragma once

#include "math/decide/classes.h"

typedef struct _BsDraws BsDraws;

/* NULL when cancelled. */
BsDraws *bs_draws_new (const BsClasses *classes, guint positive, BsProgress *progress);
void bs_draws_free (BsDraws *self);

/* The tolerances err on the large side of the sampling error. */
typedef struct
{
  double false_alarm, miss;
  double false_alarm_tolerance, miss_tolerance;
} BsDrawnRates;

/* For the rule that decides for the positive class where the log-likelihood ratio exceeds the threshold. */
BsDrawnRates bs_draws_measure (const BsDraws *self, double log_threshold);
