/* Probabilities of decisions with two features or more, for normal and mixture classes. */
#pragma once

#include "math/decide/decider.h"

/* Fills in confusion, rejected, tolerance and estimated for the rule of least risk under `weighed`. Classes with a
 * prior of 0 get their column too. Exact for two normal classes and in the plane, unless that would take more than a
 * few seconds; otherwise estimated. An estimate's tolerance is for the error under `priors`. FALSE when cancelled. */
gboolean bs_space_confusion (const BsClasses *weighed, const double *priors, BsPerformance *out, BsProgress *progress);
/* Whether bs_space_confusion takes a few milliseconds at most, so that it needs no thread. */
gboolean bs_space_is_quick (const BsClasses *weighed);
/* Whether bs_space_confusion is exact, and cheap enough to be repeated in a search for a threshold. */
gboolean bs_space_can_repeat (const BsClasses *classes);
/* With several features the likelihood ratio is analytic, so it is tied on a whole region only for identical classes.
 * For those, returns a copy of `a` moved by one SD along the first feature. NULL for any others, or if that passes the
 * limit on numbers. */
BsDensity *bs_space_break_tie (const BsDensity *a, const BsDensity *b);

static inline guint
bs_count_components (const BsClasses *classes)
{
  guint count = 0;

  for (guint j = 0; j < classes->n; j++)
    count += classes->densities[j]->n_components;
  return count;
}

/* Whether there are just two classes of one component each. Their AUC and ROC curve are exact and quick. Those of
 * mixtures come from seeded samples and belong on a thread. */
gboolean bs_space_is_normal_pair (const BsClasses *classes);
/* Errs on the large side of the error in bs_space_auc. Print only the digits that it supports. */
double bs_space_auc_tolerance (const BsClasses *classes);

/* Two classes: the area under the likelihood ratio's ROC curve, with ties counting half. NAN when cancelled. */
double bs_space_auc (const BsClasses *classes, guint positive, BsProgress *progress);
/* Two classes: that curve as BsRocPoint, from (0, 0) to (1, 1), dense and accurate enough to draw with straight lines.
 * NULL when cancelled. */
GArray *bs_space_roc (const BsClasses *classes, guint positive, BsProgress *progress);
