/* What the files of this folder share.
 *
 * The rows are reduced in a basis with factors t_j = (x − centre_j)/scale_j. For several columns it is 1, t₀, t₁… For a
 * polynomial it is Newton's, 1, t₀, t₀t₁…, times x/reach if there is no intercept. Its coefficients are β, and the
 * user's are θ = Tβ, where T is upper triangular. */
#pragma once

#include "math/numeric/r-factor.h"
#include "math/regress/least-squares.h"

struct _BsDesign
{
  gsize n_rows;
  guint n_columns, size, rank;
  gboolean intercept, polynomial;
  BsGaussianBasis basis; /* If it has functions, their values are the columns. */
  double origin;         /* Of the centred form. */
  double centre[BS_MAX_FEATURES];
  double scale[BS_MAX_FEATURES], reach; /* Powers of two, so that dividing by them is exact. */
  double least_sd;                      /* A row's weight is least_sd/sd. 0 if the rows have no `sd`. */
  double log_weights;                   /* The sum of the logs of the weights. */
  double rounding;                      /* Residuals of this norm are no more than the rounding of y. */
  BsRFactor *weighted, *plain;          /* The same unless the rows have an `sd`. A dependent column has a zero row. */
  BsWide *to_user, *from_user;          /* T and T⁻¹, size×size. */
};

/* One of θ, with its row of T R⁻¹. The coefficients' covariance is noise² times the products of these rows. */
typedef struct
{
  gboolean found;
  BsWide value, spread[BS_MAX_COEFFICIENTS];
} BsCoefficient;

struct _BsFittedCurvePrivate
{
  const BsDesign *design;
  BsRFactor *r; /* The covariance of β is noise² (RᵀR)⁻¹. */
  BsCoefficient *theta;
  double noise;
  BsWide beta[BS_MAX_COEFFICIENTS];
  BsPair rounded_beta[BS_MAX_COEFFICIENTS];
  /* R = DU, where U has a diagonal of ones: U's columns, size×size, and noise/|D|. */
  BsPair *unit_r;
  double row_sd[BS_MAX_COEFFICIENTS];
};

/* Column `j` of a row of x, unless the design is a polynomial. */
static inline double
bs_design_column (const BsDesign *self, const double *x, guint j)
{
  return self->basis.n ? bs_gaussian_basis_value (&self->basis, j, *x) : x[j];
}

/* The QR factor of the basis and y, weighted if `sd` is given. NULL if cancelled. */
BsRFactor *bs_design_reduce (const BsDesign *self, const BsRows *x, const double *y, const double *sd,
                             BsProgress *progress);
/* One row of the weighted R factor, with z at its end, for the user's coefficients. */
void bs_design_user_row (const BsDesign *self, guint index, BsWide *row);

/* Fills column `k` of a matrix, whose rows lie `stride` apart, with the first `n` coefficients of the polynomial in the
 * column before it, times (x + shift)/scale. */
void bs_multiply_by_factor (BsWide *matrix, gsize stride, guint k, guint n, BsWide shift, double scale);

/* The SD of a coefficient's prior, or 0 if that is flat. */
double bs_assumptions_prior_sd (const BsAssumptions *self, const BsDesign *design, guint index);
/* The noise SD of greatest evidence, or NAN. The posterior must be proper. */
double bs_design_best_noise (const BsDesign *self, const BsAssumptions *assumptions);

/* Takes `r` and `theta`, and finds those of `theta` that are not found yet. `noise` may be NAN. */
BsFittedCurve *bs_fitted_curve_new (const BsDesign *design, BsRFactor *r, BsCoefficient *theta, double noise,
                                    double band_factor);
void bs_fitted_curve_free (BsFittedCurve *self);

static inline double
bs_finite_or_nan (double value)
{
  return isfinite (value) ? value : NAN;
}

static inline double
bs_wide_or_nan (BsWide value)
{
  return bs_finite_or_nan (bs_wide_value (value));
}
