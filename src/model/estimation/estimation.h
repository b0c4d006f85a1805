/* Estimating one parameter θ from observations, under a likelihood and a prior. */
#pragma once

#include "math/estimate/trace.h"
#include "model/colours.h"
#include "model/histogram.h"
#include "model/problem.h"

#define BS_N_THETA_RANGES 3 /* Any number, a rate or a probability. */

typedef struct
{
  BsProblem parent;
  const BsLikelihood *likelihood;
  double scale;         /* The known SD or scale of the noise. 0 if there is none, or if it is integrated out. */
  gboolean flat;        /* The prior in force is the flat one. */
  BsDensity *prior;     /* While flat, the one to go back to, or NULL. It has mass in θ's range. */
  BsRows *observations; /* One column, which may be empty. The likelihood can give each of them. */
  BsRows *set_aside;    /* Observations kept from another likelihood, or NULL. */
  char *variable;       /* What is observed. May be NULL. */
  double truth;         /* The θ that observations are drawn from, or NAN. */
  gsize dropped;        /* Rows that a table left out. */

  /* For each range of θ, the prior that was last in use there, or NULL. They are not saved. */
  BsDensity *earlier_priors[BS_N_THETA_RANGES];
} BsEstimation;

enum
{
  BS_ESTIMATION_POSTERIOR,
  BS_ESTIMATION_LOG,
  BS_ESTIMATION_DATA,
  BS_ESTIMATION_TRACE,
  BS_ESTIMATION_CONTOURS,
};

enum
{
  BS_ESTIMATION_STEP, /* How many of the observations count. NAN for all. */
  BS_ESTIMATION_OPEN_DRAW,
  BS_ESTIMATION_BATCH,
  BS_ESTIMATION_SEED,
  BS_ESTIMATION_TRUE_SD, /* For drawing observations while their SD is not known. */
  BS_ESTIMATION_VARIANCES,
  BS_ESTIMATION_LIKELIHOOD_ALONE,
};

typedef struct
{
  BsSolution parent;
  gsize count;            /* The observations so far. */
  gboolean stale;         /* Pending, and the members below are those of other observations. */
  BsPosterior *posterior; /* Never NULL, like `alone`. */
  BsPosterior *alone;     /* Under the flat prior: the likelihood, scaled to an area of 1 if it can be. */
  BsRange extent;         /* Of all the observations but far outliers. NAN with none. */
  BsHistogram *histogram; /* Of those so far, in bins that suit them all and so stay put. May be NULL. */
  BsTrace *trace;         /* These two are NULL unless the trace was shown. Use bs_estimation_steps. */
  GArray *steps;
} BsEstimationSolution;

/* A problem with a flat prior, of one column of observations. `noise` is the known SD or scale, or NAN, and
 * `column_name` may be NULL. The caller may set `dropped` and the title until it is shared. */
BsProblem *bs_estimation_new (const BsLikelihood *likelihood, double noise, BsRows *observations,
                              const char *column_name, GError **error);

/* The index of the first of the rows that the likelihood cannot give, or their number if there is none. */
gsize bs_estimation_find_misfit (const BsLikelihood *likelihood, const BsRows *rows);
gboolean bs_estimation_check_observations (const BsLikelihood *likelihood, const BsRows *rows, GError **error);
gboolean bs_estimation_check_count (gsize count, GError **error);
gboolean bs_estimation_check_noise (double scale, GError **error);
gboolean bs_estimation_check_theta (const BsLikelihood *likelihood, double theta, GError **error);

void bs_estimation_solve (BsSolution *solution, const BsSolveRequest *job);
void bs_estimation_clear_solution (BsSolution *solution);
/* BsTraceStep from no observations to all of them. NULL while they are pending. */
const GArray *bs_estimation_steps (const BsEstimationSolution *self);

static inline const BsEstimation *
bs_estimation (const BsProblem *problem)
{
  return (const BsEstimation *) problem;
}

static inline const BsEstimationSolution *
bs_estimation_solution (const BsSolution *solution)
{
  return (const BsEstimationSolution *) solution;
}

static inline const BsEstimation *
bs_scene_estimation (const BsScene *scene)
{
  return bs_estimation (scene->solution->problem);
}

/* The prior in force. NULL if flat. */
static inline BsDensity *
bs_estimation_prior (const BsEstimation *self)
{
  return self->flat ? NULL : self->prior;
}

/* Whether the SD of the noise is unknown, and so integrated out. */
static inline gboolean
bs_estimation_lacks_sd (const BsEstimation *self)
{
  return self->likelihood->scale_optional && self->scale == 0;
}

/* Whether the prior is flat over an endless range, and so has no finite area. */
static inline gboolean
bs_estimation_is_improper (const BsEstimation *self)
{
  return self->flat && isinf (self->likelihood->theta_range.high);
}

/* A kernel density would need rows of its own. */
static inline gboolean
bs_family_can_be_prior (const BsFamily *family)
{
  return family->domain == BS_DOMAIN_CONTINUOUS && !family->from_samples;
}

static inline gboolean
bs_likelihoods_share_range (const BsLikelihood *a, const BsLikelihood *b)
{
  return a->theta_range.low == b->theta_range.low && a->theta_range.high == b->theta_range.high;
}
