/* What a model makes of labelled rows, before priors and costs come in. */
#pragma once

#include "math/fit/fitted.h"
#include "math/fit/measures.h"

#define BS_MAX_SCORED_ROWS 10000 /* Of a class, or fewer with over six classes. More are subsampled. */

/* Immutable and shared by reference. */
typedef struct
{
  guint n;
  BsRows *logs[BS_MAX_CLASSES]; /* For each row of each class, its log likelihood in every class. */
  BsEmpirical *ordered;         /* Two classes: the rows in the order of the second's ratio to the first. */
} BsScores;

/* Every row by these densities or, with `folds`, by those of the fit that left it out. */
BsScores *bs_scores_new (const BsTraining *rows, BsDensity *const *densities, const BsInputs *inputs,
                         const BsFolds *folds);
/* Both accept NULL. */
BsScores *bs_scores_ref (BsScores *self);
void bs_scores_unref (BsScores *self);

/* One feature or factor of two classes, by the order of its rows. */
typedef struct
{
  BsEstimate auc;
  double p;    /* DeLong's paired, two-sided test against the one with the highest AUC, whose own is NAN. */
  GArray *roc; /* BsEmpiricalPoints, with the second class positive. */
} BsFeatureRank;

/* A BsFeatureRank for each column. A column of outcomes is ordered by their likelihood ratio, which is that of the
 * row's fold if there are `folds`. */
GArray *bs_rank_features (const BsTraining *rows, BsDensity *const *densities, const BsInputs *inputs,
                          const BsFolds *folds, double roc_tolerance);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (BsScores, bs_scores_unref)
