/* A rule's errors and costs, counted on labelled rows. */
#pragma once

#include "math/decide/decider.h"
#include "math/fit/fit.h"

typedef struct
{
  gsize counts[BS_MAX_CLASSES][BS_MAX_CLASSES]; /* [i][j] is how many rows of class j were decided as i. */
  gsize rejected[BS_MAX_CLASSES];
  gsize undecided[BS_MAX_CLASSES]; /* Rows where every density is zero. Each is an error, at the class's worst cost. */
  double error, risk, reject_rate; /* Each class's rate, weighted by its prior. */
  BsRange error_interval, risk_interval; /* 95%, for the luck of the rows that were counted. */
} BsCounted;

/* The mean cost, or else the error, which is the mean of the 0-1 loss. */
static inline double
bs_counted_loss (const BsCounted *self, gboolean cost)
{
  return cost ? self->risk : self->error;
}

/* The training error: the decider on every row. FALSE when cancelled. */
gboolean bs_count_training (const BsTraining *training, const BsDecider *decider, BsCounted *out, BsProgress *progress);
/* Each row is decided by its fold's densities under the decider's priors, costs and rule. FALSE when cancelled. */
gboolean bs_count_cross_validated (const BsTraining *training, const BsDecider *decider, const BsFolds *folds,
                                   BsCounted *out, BsProgress *progress);
/* The risk of the Bayes rule on these features alone, from the marginal densities: those of `folds` or, if that is
 * NULL, those of `classes`. NAN when cancelled. */
double bs_count_on_features (const BsTraining *training, const BsClasses *classes, const BsFolds *folds,
                             const guint *features, guint n_features, BsProgress *progress);
