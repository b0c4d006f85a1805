/* What a decision problem's rows say of its rule. */
#pragma once

#include "math/fit/counted.h"
#include "math/fit/empirical.h"
#include "math/fit/ranking.h"
#include "model/decision/rows/refit.h"
#include "model/histogram.h"

#define BS_DATA_ROC_TOLERANCE 0.002

typedef enum
{
  BS_FIT_PENDING,
  BS_FIT_CURRENT,    /* The densities are those that fitting the rows gives. */
  BS_FIT_EDITED,     /* They are not. */
  BS_FIT_IMPOSSIBLE, /* The rows cannot be fitted. */
} BsFitState;

/* A pointer is NULL, and a number NAN, while it is pending and where it does not apply. */
struct _BsDataResults
{
  /* These depend on the rows alone, and need one feature. */
  BsRows *sorted[BS_MAX_CLASSES]; /* A subsample of each class. */
  gboolean surveyed;              /* The next three are no longer pending. */
  BsHistogram *histograms[BS_MAX_CLASSES];
  BsEmpirical *empirical;
  GArray *roc;     /* BsEmpiricalPoints, with the second class positive. */
  GArray *ranking; /* BsFamilyScores. Only in the window. */

  /* These depend on the settings too. */
  BsFitSettings settings;
  BsDensity *fitted[BS_MAX_CLASSES]; /* Of the classes that have rows, in their order. */
  BsFolds *folds;
  GError *fit_error, *folds_error;
  const BsFamily *better; /* To offer in place of a family that clearly misfits. */
  gboolean judged;        /* `better` is no longer pending. */

  BsFitState state;
  gboolean countable; /* Every class has rows. */
  gboolean validates; /* `validated` is there, or is still to come. */
  BsCounted training, validated;
  /* With several features: the Bayes rule's risk on each alone and on the view's pair, cross-validated if it can be. */
  double alone[BS_MAX_FEATURES], together;
  BsEmpiricalCut cut;
  BsRange cut_interval;
  gboolean resampled; /* `cut_interval` is no longer pending. */
};

/* Whether the rows have an empirical cut: they are two classes of one numeric feature. */
gboolean bs_data_has_cut (const BsDecision *problem);
/* The cross-validated counts if there are any, and else those on the rows. */
const BsCounted *bs_data_lead (const BsDataResults *self);
/* Fills in the features' indices, from the least risk alone to the greatest. */
void bs_data_rank_features (const BsDecisionSolution *self, guint *order);

/* The ROC curve of the rows as BsEmpiricalPoints, or NULL. Rows with no cut are ordered by their likelihood ratio. */
GArray *bs_data_roc (const BsDecisionSolution *self, double *auc);
