/* The posterior of θ, given a summary and a prior. Immutable, and shared by reference.
 *
 * A number that is infinite or undefined is NAN. */
#pragma once

#include "math/estimate/summary.h"

typedef struct _BsPosteriorPrivate BsPosteriorPrivate;

typedef struct
{
  BsSummary *summary;
  BsDensity *prior;    /* NULL if flat. */
  gboolean impossible; /* The prior rules out every θ that could give the observations. It is then not proper. */
  gboolean proper;     /* Whether it has a finite integral. */
  gboolean integrated; /* FALSE if improper or, with absurd numbers, too fine for the arithmetic. Only `map`, the ranges
                          and the landmarks then exist. */
  double map; /* The strongest pole, the lowest of equal peaks, or the midpoint of a flat top. A flat top with no
               * observations gives NAN. */
  gboolean map_tied;
  double mean, sd;
  BsRange interval; /* Central 95%. */
  double log_evidence;

  /* For drawing. Both ranges are finite, not empty and within θ's range. */
  BsRange range;     /* Shows the prior, the likelihood and the posterior. */
  BsRange own_range; /* Shows the posterior alone. */
  double *landmarks; /* Ascending: the peaks, shoulders, kinks and ends of all three curves. */
  guint n_landmarks;
  BsPosteriorPrivate *internal;
} BsPosterior;

/* An error, which names "prior", says that it is not a continuous density of one feature or that it has no mass in θ's
 * range. */
gboolean bs_prior_check (const BsDensity *prior, const BsLikelihood *likelihood, GError **error);
/* `prior` passes that check, or is NULL for the flat prior of density 1. */
BsPosterior *bs_posterior_new (BsSummary *summary, BsDensity *prior);
/* Both accept NULL. */
BsPosterior *bs_posterior_ref (BsPosterior *self);
void bs_posterior_unref (BsPosterior *self);

/* Cut to θ's range and renormalised. −∞ outside the support, +∞ at a pole, never NaN. */
double bs_posterior_log_prior (const BsPosterior *self, double theta);
/* The same for the posterior. One that was not integrated is prior times likelihood, over its value at a high point. */
double bs_posterior_log_density (const BsPosterior *self, double theta);
/* The θ with posterior probability `p` below it, for 0 < p < 1. Its probability is right to about 1e-11. */
double bs_posterior_quantile (const BsPosterior *self, double p);
/* Writes the posterior predictive density, or probability, of each of `n` values of x, to about four digits of the
 * curve's height. Ask for a whole curve at once: the values share most of the work. Returns FALSE if there is none. */
gboolean bs_posterior_predict (const BsPosterior *self, const double *x, gsize n, double *density);
/* The mean and the SD of that distribution, to the digits of the posterior's own. */
void bs_posterior_predict_moments (const BsPosterior *self, double *mean, double *sd);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (BsPosterior, bs_posterior_unref)
