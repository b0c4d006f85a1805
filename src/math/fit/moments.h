/* Means and scatter matrices, fold by fold, that merge without cancellation. */
#pragma once

#include "math/fit/fit.h"
#include "math/numeric/pair.h"

typedef struct
{
  guint n_features;
  gsize count;
  BsPair *mean;
  BsPair *scatter; /* Σ (x − mean)(x − mean)ᵀ. Only the lower triangle is kept. */
} BsMoments;

void bs_moments_init (BsMoments *self, guint n_features);
void bs_moments_clear (BsMoments *self);
void bs_moments_merge (BsMoments *self, const BsMoments *other);
/* Initialises and fills the moments of each fold of the rows, or of their logs. Stops short when cancelled. */
void bs_moments_by_fold (const BsRows *rows, gboolean of_logs, BsMoments folds[BS_N_FOLDS], BsProgress *progress);

/* Initialises `self` to those of all folds but one, which may be BS_NO_FOLD. */
void bs_moments_without (BsMoments *self, const BsMoments folds[BS_N_FOLDS], guint left_out);

/* Friedman's (1989) two ways to steady a class's covariance, each from 0 to 1. */
typedef struct
{
  double pooling;   /* Towards that of all classes. */
  double shrinkage; /* Towards its own diagonal. */
} BsRegularisation;

/* Writes the values of class k's normal. It exists for any rows: even for one row, or a feature that never varies. */
void bs_moments_regularise (const BsMoments *classes, guint n, guint k, BsRegularisation how, double *values);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (BsMoments, bs_moments_clear)
