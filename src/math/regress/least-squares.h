/* Least squares and the MAP of a linear model. The time taken depends on the number of coefficients alone.
 *
 * A fit is immutable and shared by reference. A number that is undefined, or too large for a double, is NAN. */
#pragma once

#include "math/regress/design.h"

/* In each, 0 means that it is not given: the noise is then estimated, and a prior is flat with density 1. */
typedef struct
{
  double noise_sd; /* Ignored if each row has its own. */
  double prior_sd; /* Of every coefficient but the intercept. */
  double intercept_prior_sd;
} BsAssumptions;

typedef struct _BsFittedCurvePrivate BsFittedCurvePrivate;

/* A fitted curve with its uncertainty. It lives as long as its fit. */
typedef struct
{
  guint n_coefficients;
  double coefficients[BS_MAX_COEFFICIENTS];
  double standard_errors[BS_MAX_COEFFICIENTS]; /* For the MAP, the posterior SDs. */
  double rss;                                  /* Unweighted. */
  double noise_sd;    /* As given; else √(RSS/(n − p)) for least squares, and that of greatest evidence for the MAP.
                       * NAN if each row has its own. */
  double band_factor; /* A 95% band reaches this many SDs each way: Student's t for least squares with estimated noise,
                       * else 1.96. */
  /* A polynomial as Σ centred[k]·(x − centre)^k, for k up to its degree. The centre is a round number among the rows,
   * so these reproduce the curve from few digits where `coefficients` cannot, as when x is a year. */
  double centre;
  double centred[BS_MAX_DEGREE + 1];
  BsFittedCurvePrivate *internal;
} BsFittedCurve;

typedef struct
{
  double value;
  double sd;            /* Of the curve, for the confidence or credible band. */
  double predictive_sd; /* Of a new y. NAN if each row has its own noise. */
} BsPrediction;

/* `x` has one number a column. The value alone takes a few nanoseconds a coefficient, and is for curves and residuals.
 */
double bs_fitted_curve_value (const BsFittedCurve *self, const double *x);
BsPrediction bs_fitted_curve_predict (const BsFittedCurve *self, const double *x);
/* Writes the values at `x` of `n` curves drawn from the normal distribution of the coefficients. Each curve takes
 * BS_MAX_COEFFICIENTS standard normals. */
void bs_fitted_curve_draw (const BsFittedCurve *self, const double *x, const double *normals, guint n, double *values);
/* Writes the p×p covariance of the coefficients. With a line's `coefficients` as the mean, it places the likelihood
 * (from `least_squares`) or the posterior (from `map`) in the intercept-slope plane. */
void bs_fitted_curve_covariance (const BsFittedCurve *self, double *covariance);

typedef enum
{
  BS_MAP_FOUND,
  BS_MAP_UNDETERMINED, /* The rows leave a coefficient with a flat prior open. */
  BS_MAP_NEEDS_NOISE,  /* No noise SD maximises the evidence, so the user has to give one. */
} BsMapStatus;

typedef struct
{
  BsDesign *design;
  BsAssumptions assumptions;
  guint rank;                   /* The number of coefficients that the rows can tell apart. */
  BsFittedCurve *least_squares; /* NULL when undetermined. */
  double rss;                   /* Unweighted, at the greatest likelihood. These five exist also when undetermined. */
  double noise_sd_mle;          /* √(RSS/n). */
  double r_squared;      /* Weighted as the fit is. Without an intercept, y is measured from 0 and not from its mean. */
  double chi_square;     /* Of the residuals over their noise SDs. NAN if the noise is estimated. */
  double log_likelihood; /* At its maximum. A given noise is held fixed. */
  BsMapStatus map_status;
  BsFittedCurve *map; /* NULL unless found. Under flat priors it is the least-squares curve. */
  double lambda; /* Ridge's noise²/prior_sd²; 1/prior_sd² beside χ² if each row has its own noise; 0 if flat. */
  double log_evidence;
} BsCurveFit;

/* Each assumption is 0 or between 1e-100 and 1e100. */
BsCurveFit *bs_curve_fit_new (BsDesign *design, const BsAssumptions *assumptions);
/* Accepts NULL. */
void bs_curve_fit_unref (BsCurveFit *self);

typedef struct
{
  double sum_of_squares; /* Unweighted. */
  double chi_square;     /* Of the residuals over their noise SDs. */
  double negative_log_likelihood;
  double noise_sd; /* As given; else held at `noise_sd_mle`, or at 1 if that is 0. NAN if each row has its own. */
} BsMisfit;

/* How well any curve fits. Coefficients after the first `n` are 0. */
BsMisfit bs_curve_fit_try (const BsCurveFit *self, const double *coefficients, guint n);

/* Writes the log evidence of each degree from 0 to the polynomial design's own, NAN where there is none. */
void bs_design_evidence_by_degree (const BsDesign *self, const BsAssumptions *assumptions, double *log_evidence);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (BsCurveFit, bs_curve_fit_unref)
