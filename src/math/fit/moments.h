/* Means and scatter matrices, fold by fold, that merge without cancellation. */
#pragma once

#include "math/fit/fit.h"

typedef struct
{
  guint n_features;
  gsize count;
  long double *mean;
  long double *scatter; /* Σ (x − mean)(x − mean)ᵀ. Only the lower triangle is kept. */
} BsMoments;

void bs_moments_init (BsMoments *self, guint n_features);
void bs_moments_clear (BsMoments *self);
void bs_moments_merge (BsMoments *self, const BsMoments *other);
/* Initialises and fills the moments of each fold of the rows, or of their logs. Stops short when cancelled. */
void bs_moments_by_fold (const BsRows *rows, gboolean of_logs, BsMoments folds[BS_N_FOLDS], BsProgress *progress);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (BsMoments, bs_moments_clear)
