/* The likelihoods: how an observation x depends on the unknown θ. */
#pragma once

#include "math/families/density.h"

typedef struct _BsLikelihoodMethods BsLikelihoodMethods;

typedef struct
{
  const char *key;         /* In documents. */
  const char *label;       /* Marked for translation. */
  const char *theta_label; /* What θ is. Marked for translation. */
  BsRange theta_range;
  const char *theta_refusal; /* Why θ cannot lie outside it. Marked for translation. */
  const BsFamily *conjugate; /* Whose priors give a posterior of their own family. May be NULL. */
  BsDomain domain;           /* Of x. */
  BsRange support;           /* Of x. */
  const char *refusal;       /* Why any other x cannot be observed. Marked for translation. */
  const char *scale_key;     /* The known scale's key in documents, or NULL if there is none. */
  const char *scale_label;   /* Marked for translation. */
  gboolean scale_optional;   /* Whether the scale may be left out, to be integrated out. */
  const BsLikelihoodMethods *methods;
} BsLikelihood;

extern const BsLikelihood bs_likelihood_bernoulli, bs_likelihood_poisson, bs_likelihood_exponential,
    bs_likelihood_normal, bs_likelihood_cauchy, bs_likelihood_laplace, bs_likelihood_uniform;

/* Every likelihood, ending in NULL. */
extern const BsLikelihood *const bs_likelihoods[];

/* NULL if `x` can be observed, or else a translated sentence that says why not. */
const char *bs_likelihood_check (const BsLikelihood *self, double x);

/* In these two, `theta` is in its range, and `scale` is positive if the likelihood has one. */

/* log p(x|θ): −∞ where `x` cannot be observed. */
double bs_likelihood_log_density (const BsLikelihood *self, double x, double theta, double scale);
/* One observation, which passes the check. */
double bs_likelihood_draw (const BsLikelihood *self, double theta, double scale, GRand *random);
