/* A rule's errors and costs, counted on labelled rows. */
#pragma once

#include "math/fit/fitted.h"

#define BS_Z_95 1.959963984540054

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

/* The decider on every row. FALSE when cancelled. */
gboolean bs_count_rows (const BsTraining *rows, const BsInputs *inputs, const BsDecider *decider, BsCounted *out,
                        BsProgress *progress);
/* Each row is decided by its fold's fit, under the priors and costs of `classes`. A cut is found again in each fold.
 * FALSE when cancelled. */
gboolean bs_count_cross_validated (const BsTraining *training, const BsClasses *classes, const BsRule *rule,
                                   const BsFolds *folds, BsCounted *out, BsProgress *progress);
/* The risk of the Bayes rule on these features alone, or on one factor, from the marginal densities: those of `folds`
 * or, if that is NULL, those of `classes` and `inputs`. NAN when cancelled. */
double bs_count_on_features (const BsTraining *training, const BsClasses *classes, const BsInputs *inputs,
                             const BsFolds *folds, const guint *features, guint n_features, BsProgress *progress);
