/* What a decision problem's rows say of its rule. */
#pragma once

#include "math/fit/ranking.h"
#include "math/fit/scores.h"
#include "math/fit/uncertainty.h"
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

/* The rows that a rule is judged by. */
typedef enum
{
  BS_PART_TRAINING,
  BS_PART_VALIDATED, /* The same rows, each held out in turn. */
  BS_PART_TEST,
  BS_N_PARTS,
} BsDataPart;

typedef struct
{
  gboolean applies; /* `counted` is there, or is still to come. */
  BsCounted counted;
  BsScores *scores; /* With two classes, or for the calibration panel. */
} BsJudged;

/* A pointer is NULL, and a number NAN, while it is pending and where it does not apply. */
struct _BsDataResults
{
  /* These depend on the rows alone, and need one feature. */
  gboolean surveyed; /* The next two are no longer pending. */
  BsHistogram *histograms[BS_MAX_CLASSES];
  BsEmpirical *empirical, *tested; /* In the user's units: of the rows, and of the test rows. */
  GArray *ranking;                 /* BsFamilyScores. Only in the window. */

  /* These depend on the settings too. */
  BsFitSettings settings;
  BsFitted *fitted; /* Of the classes that have rows, in their order. */
  BsFolds *folds;
  GError *fit_error, *folds_error;
  const BsFamily *better; /* To offer in place of a family that clearly misfits. */
  gboolean judged;        /* `better` is no longer pending. */

  BsFitState state;
  gboolean countable; /* Every class has rows. */
  BsJudged parts[BS_N_PARTS];
  /* With several features or factors: the Bayes rule's risk on each alone and on the view's pair, cross-validated if it
   * can be. With two classes, also a BsFeatureRank for each. */
  double alone[BS_MAX_FEATURES], together;
  GArray *ranks;
  BsEmpiricalCut cut;
  BsRange cut_interval;
  gboolean resampled; /* `cut_interval` is no longer pending. */

  /* While the view asks for them. See uncertainty.h. */
  BsUncertainty *uncertainty;
  guint drawn_pair[2]; /* In the plane, the features that it is of. */
  GError *uncertainty_error;
  GArray *boundary_ranges;
};

static inline gboolean
bs_data_validates (const BsDataResults *self)
{
  return self->parts[BS_PART_VALIDATED].applies;
}

/* The cross-validated counts if there are any, and else those on the rows. */
static inline const BsCounted *
bs_data_lead (const BsDataResults *self)
{
  return &self->parts[bs_data_validates (self) ? BS_PART_VALIDATED : BS_PART_TRAINING].counted;
}

static inline const BsFeatureRank *
bs_data_rank (const BsDataResults *self, guint input)
{
  return &g_array_index (self->ranks, BsFeatureRank, input);
}

/* Whether the rows have an empirical cut: they are two classes of one numeric feature. */
gboolean bs_data_has_cut (const BsDecision *problem);
/* Whether the rule is one cut among such rows, be it found or placed by hand. */
gboolean bs_data_rule_is_cut (const BsDecision *problem);
/* Two classes: a part's rows in the order that the rule sees, with class `lower` taken to lie below. That is the
 * feature's own order under a cut, and otherwise the posterior's. NULL while it is pending. */
const BsEmpirical *bs_data_order (const BsDecisionSolution *self, BsDataPart part, guint *lower);
/* Two classes. The AUC is of that order. */
void bs_data_measure (const BsDecisionSolution *self, BsDataPart part, BsEstimate out[BS_N_MEASURES]);
/* Fills in the indices of the features and factors, best first: by AUC if they have one, and else by risk. */
void bs_data_rank_features (const BsDecisionSolution *self, guint *order);

/* The ROC curve of the rows as BsEmpiricalPoints, or NULL. Rows with no cut are ordered by their likelihood ratio. */
GArray *bs_data_roc (const BsDecisionSolution *self, double *auc);
/* A copy of a curve that has the second class positive, for the problem's positive class. */
GArray *bs_data_turn_roc (const BsDecision *problem, GArray *curve);
