/* Choosing a model by how well it tells the classes of rows that it has not seen. */
#pragma once

#include "math/fit/moments.h"

#define BS_MAX_CANDIDATES 8

typedef struct
{
  const BsFamily *family;          /* The normal, Student's t or the mixture. */
  BsRegularisation regularisation; /* Of the normal. */
  BsCovariance covariance;         /* Of the mixture. */
  gboolean unscaled;               /* On linear scales, where the rows had others. */
  double score; /* The held-out Brier score, with the classes weighed equally. Lower is better. NAN if not scored. */
} BsCandidate;

typedef struct
{
  BsCandidate chosen;
  BsRegularisation regularisation; /* The normal's, should a chosen rival not fit. */
  guint n_tried;
  BsCandidate tried[BS_MAX_CANDIDATES]; /* The best of each kind, best first. */
} BsChoice;

/* `scaled` is a sample of the rows on their scales. `plain` is the same on linear scales, or NULL if those are not on
 * offer. Stops short when cancelled. */
void bs_choose_model (const BsTraining *scaled, const BsTraining *plain, guint32 seed, BsChoice *out,
                      BsProgress *progress);
