/* How a row in the user's units comes to a decision: through each feature's scale, the reach of the fitted rows and the
 * factors. A row holds the densities' features and then the factors' outcomes. A value that is not finite is missing.
 */
#pragma once

#include "math/decide/factors.h"
#include "math/fit/empirical.h"
#include "math/transform.h"

#define BS_SUBSAMPLE_ROWS 2000 /* Of a class: those that choose a model, and that bear out a rule's regions. */

/* Holds references. All zeros takes a row as it is. */
typedef struct
{
  BsTransform scales[BS_MAX_FEATURES];
  gboolean has_reach;
  BsRange reach[BS_MAX_FEATURES]; /* The least and the greatest of the rows, in the user's units. */
  gboolean confined;              /* The rule says only what the rows bear out, and nothing of its own beyond them. */
  BsFactors *factors;             /* May be NULL. */

  BsRows *subsamples[BS_MAX_CLASSES]; /* See bs_inputs_subsample. */
  double thinning[BS_MAX_CLASSES]; /* If those are quantiles, the share of the rows that they are fewer by. Else 0. */
  BsEmpirical *ordered;            /* The rows of one feature, in the user's units. Needed only by a cut. */
  /* Once the rows are gone, the regions that went to a neighbour, in the user's units. See docs/format.md. */
  BsRows *vacant;
} BsInputs;

/* Makes a bytewise copy hold its own references. */
void bs_inputs_own (BsInputs *copy);
void bs_inputs_clear (BsInputs *self);

/* The rows' first `n_features` columns on these scales. It may be `rows` itself. */
BsRows *bs_rows_on_scales (BsRows *rows, const BsTransform *scales, guint n_features);
/* Some of a class's rows on their scales, and with one feature sorted. NULL for none. */
BsRows *bs_inputs_subsample (BsRows *points);
/* Where the densities are asked for a finite value of feature i. */
double bs_inputs_place (const BsInputs *self, guint i, double x);
/* On the scale, the stretch of a feature in which a value is taken as it is. */
BsRange bs_inputs_within (const BsInputs *self, guint feature);

/* The action for a row with no missing number. */
int bs_inputs_decide (const BsInputs *self, const BsDecider *decider, const double *row);

typedef struct
{
  int action;
  BsClassPosterior at;     /* Of the values that are known. The likelihoods are per unit of the scales. */
  guint32 missing, beyond; /* Bit i is set if value i is missing, or lies beyond the rows. */
  gboolean overruled;      /* The rows do not bear out the densities' action, so another is taken. */
  gboolean remote;         /* No value does, but together they lie far from every class. */
} BsVerdict;

/* Integrates out what is missing. Any thread may call it. */
void bs_inputs_judge (const BsInputs *self, const BsDecider *decider, const double *row, BsVerdict *out);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (BsInputs, bs_inputs_clear)
