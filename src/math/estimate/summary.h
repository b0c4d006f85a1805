/* Observations under a likelihood, summarised once. Immutable, and shared by reference.
 *
 * Make one when the observations, their number or the scale change, and keep it while the prior does. A number that is
 * infinite or undefined is NAN. */
#pragma once

#include "math/estimate/likelihood.h"

typedef struct _BsShape BsShape;

typedef struct
{
  const BsLikelihood *likelihood;
  double scale; /* 0 if there is none, or if it is integrated out. */
  gsize count;
  double mle;    /* The midpoint of a flat top, and the lowest of equal peaks. */
  double sd_mle; /* NAN unless the scale is integrated out. */
  gboolean mle_tied;
  BsShape *shape; /* Private to this folder. */
} BsSummary;

/* Summarises the first `count` observations, which it does not keep. They pass bs_likelihood_check. `scale`
 * is from 1e-100 to 1e100 where the likelihood has one, or else 0 to integrate it out. */
BsSummary *bs_summary_new (const BsLikelihood *likelihood, double scale, const double *observations, gsize count);
/* Both accept NULL. */
BsSummary *bs_summary_ref (BsSummary *self);
void bs_summary_unref (BsSummary *self);

/* With the scale integrated out, the sum of squares over n − 1. */
static inline double
bs_summary_unbiased_variance (const BsSummary *self)
{
  return self->count > 1 ? self->sd_mle * self->sd_mle * (double) self->count / (double) (self->count - 1) : NAN;
}

/* None of these is ever NaN. Outside θ's range they are −∞. */

/* Of all the observations, in a time that hardly grows with their number. With the scale integrated out and no spread
 * among the observations, it is +∞ at their value. */
double bs_summary_log_likelihood (const BsSummary *self, double theta);
/* One observation's term, log p(x|θ). With the scale integrated out, it takes the best scale for this θ. */
double bs_summary_log_term (const BsSummary *self, double x, double theta);
/* The log likelihood or, with the scale integrated out, the profile log likelihood, which differs by a constant. */
double bs_summary_sum_of_terms (const BsSummary *self, double theta);
/* p(x|θ). With the scale integrated out it takes the best scale for this θ, and is 0 if there is none. */
double bs_summary_density (const BsSummary *self, double x, double theta);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (BsSummary, bs_summary_unref)
