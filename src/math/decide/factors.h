/* Categorical features that are independent, within a class, of each other and of the densities' features. Each
 * combination of their outcomes is the same problem under other priors. */
#pragma once

#include "math/decide/decider.h"

/* Up to this many combinations, errors are summed over all of them. Otherwise they come from seeded draws. */
#define BS_MAX_COMBINATIONS 4096
#define BS_MAX_COMBINATIONS_IN_SPACE 256 /* With several features. */

/* Immutable once it is shared by reference. */
typedef struct
{
  guint n;
  BsDensity *tables[BS_MAX_FEATURES][BS_MAX_CLASSES]; /* Categorical: for each factor, each class's. */
} BsFactors;

/* A copy of `other`, or empty if that is NULL, to be changed until it is shared. */
BsFactors *bs_factors_copy (const BsFactors *other);
/* Both accept NULL. */
BsFactors *bs_factors_ref (BsFactors *self);
void bs_factors_unref (BsFactors *self);

static inline guint
bs_factors_count (const BsFactors *self)
{
  return self ? self->n : 0;
}

/* log P(outcomes | class k). An outcome is an index. One that is not finite is not known. */
double bs_factors_log_at (const BsFactors *self, guint k, const double *outcomes);
/* The weights with that added to each log prior. */
BsWeights bs_factors_weigh (const BsFactors *self, const BsWeights *weights, const double *outcomes);
/* Turns the priors into the posteriors given the outcomes. Changes nothing, and returns FALSE, if no class can give
 * them. */
gboolean bs_factors_condition (const BsFactors *self, const double *outcomes, BsClasses *classes);

/* Whether bs_factors_performance is exact, and about how many problems it solves for that. */
gboolean bs_factors_are_exact (const BsFactors *self, const BsClasses *classes, double *n_combinations);

/* How a rule on one feature keeps to its rows. */
typedef struct
{
  BsRange within; /* A draw is judged like the nearest value in here. */
  void (*confine) (BsDecider *given, const double *outcomes, gconstpointer data); /* Amends a combination's regions. */
  gconstpointer data;
} BsConfinement;

/* How a rule that needs no search does when it knows the factors too. FALSE when cancelled. */
gboolean bs_factors_performance (const BsFactors *self, const BsDecider *decider, const BsConfinement *confinement,
                                 BsPerformance *out, BsProgress *progress);
/* The decider's action at `x`, given the outcomes. `x` may be NULL. */
int bs_factors_decide (const BsFactors *self, const BsWeights *weights, const double *x, const double *outcomes);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (BsFactors, bs_factors_unref)
