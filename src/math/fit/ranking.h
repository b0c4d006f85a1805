/* Which family suits the rows of one feature. */
#pragma once

#include "math/fit/fit.h"

typedef struct
{
  const BsFamily *family;
  double bic;      /* Summed over the classes, on at most 3,000 rows of each. Lower is better. */
  double distance; /* The widest gap, in any class, between the fitted distribution function and the rows'. */
  gboolean misfit; /* The gap is too wide both to be chance and to ignore. */
} BsFamilyScore;

/* BsFamilyScores, best first, for the families that can be fitted to every class, other than those made of samples or
 * of outcomes. NULL when cancelled. */
GArray *bs_rank_families (const BsTraining *training, guint32 seed, BsProgress *progress);
/* The family to offer when `chosen` clearly misfits and another is clearly better, else NULL. */
const BsFamily *bs_better_family (const BsTraining *training, const BsFamily *chosen, guint32 seed,
                                  BsProgress *progress);
