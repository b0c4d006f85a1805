/* What the files of this folder share. */
#pragma once

#include "math/estimate/posterior.h"
#include "math/estimate/shape.h"
#include "math/numeric/quadrature.h"
#include "math/numeric/wide.h"

/* Gives the shape, which is flat, the form of the likelihood of n > 0 observations. */
typedef void BsSummarise (BsSummary *self, BsShape *shape, const double *x, gsize n);
BsSummarise bs_summarise_bernoulli, bs_summarise_poisson, bs_summarise_exponential, bs_summarise_uniform,
    bs_summarise_normal, bs_summarise_sums;

struct _BsLikelihoodMethods
{
  BsSummarise *summarise;
  /* log p(x|θ) is the sum of these two. */
  double (*log_norm) (double x, double scale);
  double (*log_kernel) (double x, double theta, double scale);
  double (*draw) (double theta, double scale, GRand *random);
  const BsFamily *noise; /* In place of `draw`, where θ is the location of this family. */
};

static inline gboolean
bs_summary_lacks_scale (const BsSummary *self)
{
  return self->likelihood->scale_optional && self->scale == 0;
}

/* The scale as given, or else the best one for this θ. */
double bs_summary_scale_at (const BsSummary *self, double theta);

/* Prior times likelihood. The powers of θ and 1 − θ are all in `prior`, so that a pole and a zero cancel. */
typedef struct
{
  BsShape prior, likelihood;
  BsRange support;
  double tail;
  /* Within `reach` of the pivot, the log is taken as a tangent plus the two bends. Steep slopes then cancel once, in
   * `tangent`, and leave no noise. */
  double reach, tangent[2];
} BsProduct;

BsProduct bs_product_make (const BsShape *prior, const BsShape *likelihood);
BsLogDensity bs_product_at (const BsProduct *self, double anchor, double offset);
/* Its value alone. */
double bs_product_log (const BsProduct *self, double anchor, double offset);
/* Near `edge`, the mass within d of it grows as d^order. Infinite if faster than any power. */
double bs_product_order_at (const BsProduct *self, double edge);
gboolean bs_product_is_proper (const BsProduct *self);

/* Whether the two factors rule each other out. Nothing below may then be asked. */
static inline gboolean
bs_product_is_empty (const BsProduct *self)
{
  return !(self->support.low < self->support.high);
}

typedef struct
{
  double at;
  BsLogDensity log;
  double prior; /* Its part of the log density. */
  gboolean peak, landmark;
  gboolean settled, negligible; /* Of the stretch up to the next node. */
} BsSurveyNode;

BsSurveyNode bs_product_node (const BsProduct *self, double at);
/* Ascending BsSurveyNode at the ends, poles and features of both factors. */
GArray *bs_product_landmarks (const BsProduct *self);
/* Where the slope falls through zero, given that it is positive after `low` and negative before `high`. */
BsSurveyNode bs_product_climb (const BsProduct *self, BsSurveyNode low, BsSurveyNode high);

typedef enum
{
  BS_SURVEY_MODE,       /* Every peak and kink that could be the highest. */
  BS_SURVEY_ROUGH_MASS, /* Also those that could add to an integral, but for kinks too close together to show. */
  BS_SURVEY_MASS,       /* All of those too. Between neighbours the log is then smooth, and greatest at one end. */
} BsSurveyAim;

/* Ascending BsSurveyNode. */
GArray *bs_product_survey (const BsProduct *self, BsSurveyAim aim);
/* The mode as posterior.h defines it. */
double bs_product_mode (const BsProduct *self, const GArray *nodes, gboolean observed, gboolean *tied);

/* Rewrites the joint so that its log densities near the bulk of its mass are exact, and returns its nodes. `origin`
 * gets the index of one by the bulk, and `level` the log density there. */
GArray *bs_product_recentre (BsProduct *self, const GArray *survey, guint *origin, double *level);

/* A stretch from anchor + from to anchor + to. */
typedef struct
{
  double anchor, from, to;
  BsWide mass;
  double mean, sd; /* The mean is an offset from the anchor. */
  /* 0, unless it is the rest of a pole or a tail, whose mass up to or beyond d is a multiple of d^order. */
  double order;
} BsSlice;

typedef struct
{
  BsProduct joint;
  double origin, level; /* A point near the bulk, and its log density. Masses are in units of exp(level). */
  guint n_moments;      /* How many of the mass, the mean and the variance exist. */
  GArray *panels;       /* Ascending. */
  BsWide mass;          /* 0 if the joint is improper, or too fine or too wide for the arithmetic. */
  BsPair mean;
  double sd;
  double slack;
  BsQuadratureRule kronrod;
} BsIntegral;

#define BS_RULE_SIZE 15
#define BS_INTERVAL_TAIL 0.025

/* If the joint is improper, only the origin and the level are found. `slack` multiplies every tolerance: with 1 the
 * moments have about twelve digits. */
BsIntegral bs_integral_make (const BsProduct *joint, const GArray *survey, double slack);

static inline gboolean
bs_integral_exists (const BsIntegral *self)
{
  return !bs_wide_is_zero (self->mass);
}

/* NAN if it is beyond a double. */
double bs_integral_log_mass (const BsIntegral *self);
/* Normalised, if the integral exists. */
double bs_integral_log_density (const BsIntegral *self, double theta);
double bs_integral_quantile (const BsIntegral *self, double p);
/* Writes the BS_RULE_SIZE points of a stretch on which the joint is smooth, ascending, and their probabilities. */
void bs_integral_atoms (const BsIntegral *self, const BsSlice *panel, double *theta, double *probability);

struct _BsPosteriorPrivate
{
  BsShape prior;
  BsIntegral integral;
};

static inline double
bs_real_or_nan (double value)
{
  return isfinite (value) ? value + 0.0 : NAN;
}
