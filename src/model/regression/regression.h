/* Fitting a curve: rows of x and y, a linear model, and what is assumed of the noise and the coefficients. */
#pragma once

#include "math/regress/least-squares.h"
#include "model/colours.h"
#include "model/problem.h"
#include "model/regression/truth.h"

enum
{
  BS_REGRESSION_PANEL_FIT,
  BS_REGRESSION_PANEL_RESIDUALS,
  BS_REGRESSION_PANEL_MISFIT,
  BS_REGRESSION_PANEL_COEFFICIENTS,
  BS_REGRESSION_PANEL_EVIDENCE,
};

enum
{
  BS_REGRESSION_SHOW_RESIDUALS,
  BS_REGRESSION_SHOW_SQUARES,
  BS_REGRESSION_SHOW_BELL,
  BS_REGRESSION_SHOW_CONFIDENCE,
  BS_REGRESSION_SHOW_BANDS,
  BS_REGRESSION_OPEN_POINTS,
  BS_REGRESSION_FIRST_POINT,
  BS_REGRESSION_OPEN_STEPS,
  BS_REGRESSION_STEP, /* How many of the points count. NAN for all. */
  BS_REGRESSION_SHOW_DRAWS,
};

typedef struct
{
  double intercept, slope;
} BsStraightLine;

typedef struct
{
  BsProblem parent;
  BsRows *x, *y;
  BsRows *sd;            /* Each row's known noise, or NULL. */
  guint degree;          /* 1 when there are several columns. */
  BsGaussianBasis basis; /* If it has functions, they take the place of the polynomial. */
  gboolean intercept;
  BsAssumptions assumptions;
  char *features[BS_MAX_FEATURES], *response;
  guint dropped; /* Rows that the table had, but with a missing value. */
  BsTruth truth;
  gboolean has_trial; /* Only for a line. */
  BsStraightLine trial;
} BsRegression;

/* Fills in a zeroed problem, and takes references to the rows. `sd` may be NULL, and so may the names. With several
 * columns `degree` must be 1. */
gboolean bs_regression_init (BsRegression *self, BsRows *x, BsRows *y, BsRows *sd, guint degree, gboolean intercept,
                             const char *const *feature_names, const char *response_name, GError **error);

/* Whether x has one column. The curve is then a polynomial, or a sum of Gaussians. */
gboolean bs_regression_is_curve (const BsProblem *problem);
gboolean bs_regression_is_polynomial (const BsProblem *problem);
gboolean bs_regression_is_line (const BsProblem *problem);
gboolean bs_regression_has_prior (const BsProblem *problem);
/* Whether the evidence can compare degrees, which it cannot under flat priors. */
gboolean bs_regression_compares_degrees (const BsProblem *problem);

static inline double
bs_straight_line_value (BsStraightLine self, double x)
{
  return self.intercept + self.slope * x;
}

static inline const BsRegression *
bs_regression (const BsProblem *problem)
{
  return (const BsRegression *) problem;
}

static inline const BsRegression *
bs_scene_regression (const BsScene *scene)
{
  return bs_regression (scene->solution->problem);
}
