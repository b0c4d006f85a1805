/* A regression, solved. */
#pragma once

#include "model/regression/regression.h"

typedef struct
{
  BsSolution parent;
  BsRegression *seen; /* The problem with only the points so far. All that follows is of those, but the extents. */
  BsCurveFit *fit;    /* While the solution is pending, of a sample of the rows: good for a picture, not for numbers. */
  BsDesign *wide;     /* Every row, under at least the problem's degree. NULL while pending. */
  guint wide_degree;
  BsRange x_extents[BS_MAX_FEATURES], y_extent; /* Of the rows. From 0 to 1 if there are none. */
  double pivot;                                 /* The x that the trial line turns about. */
} BsRegressionSolution;

typedef struct
{
  guint highest; /* The last degree compared. */
  int best;      /* −1 if no degree has an evidence. */
  double log_evidence[BS_MAX_DEGREE + 1];
} BsDegreeEvidence;

enum
{
  BS_FITTED_COLUMN,
  BS_RESIDUAL_COLUMN,
};

void bs_regression_solve (BsSolution *solution, const BsSolveRequest *job);
void bs_regression_clear_solution (BsSolution *solution);

/* The MAP if there is a prior and it could be found, else NULL. */
const BsFittedCurve *bs_regression_map (const BsRegressionSolution *self);
/* The answer: that MAP, or else the least-squares curve. May be NULL. */
const BsFittedCurve *bs_regression_curve (const BsRegressionSolution *self);
/* The answer's fitted value and residual for each row, or NULL. Computed when first asked for. */
BsRows *bs_regression_fitted_rows (const BsRegressionSolution *self);
/* NULL while pending, and unless the problem compares degrees. Computed when first asked for. */
const BsDegreeEvidence *bs_regression_evidence (const BsRegressionSolution *self);
/* How well a line fits. The problem is a line too. */
BsMisfit bs_regression_try (const BsRegressionSolution *self, BsStraightLine line);
/* A fitted line of this problem. */
BsStraightLine bs_regression_line (const BsRegression *self, const BsFittedCurve *curve);

/* A range's width, or for a single value a width that suits it. From 1e-100 to 1e100. */
double bs_regression_span (BsRange extent);

static inline const BsRegressionSolution *
bs_regression_solution (const BsSolution *solution)
{
  return (const BsRegressionSolution *) solution;
}
