#include "math/regress/private.h"

#include <float.h>

/* What is left, relatively, of terms that cancel exactly but for the rounding of the reduction. */
#define ROUNDING 1e-28

/* A row of a conversion times β. A coefficient that only the rounding of the reduction keeps from zero is zero. */
static BsWide
convert (const BsFittedCurvePrivate *self, const BsWide *row)
{
  guint p = self->design->size;
  BsWide sum = bs_wide_dot (row, self->beta, p), size = bs_wide_dot_size (row, self->beta, p);

  return bs_wide_is_within (sum, bs_wide_times (size, ROUNDING)) ? bs_wide (0) : sum;
}

static void
write_centred_form (BsFittedCurve *self)
{
  const BsDesign *design = self->internal->design;
  guint p = design->size, count = p + !design->intercept;
  g_autofree BsWide *powers = g_new0 (BsWide, (gsize) count * p);

  self->centre = design->origin;
  powers[0] = design->intercept ? bs_wide (1) : bs_wide_over (bs_wide (design->origin), design->reach);
  if (!design->intercept)
    powers[p] = bs_wide (1 / design->reach);
  for (guint k = 1; k < p; k++)
    bs_multiply_by_factor (powers, p, k, count, bs_wide_difference (design->origin, design->centre[k - 1]),
                           design->scale[k - 1]);
  for (gsize k = 0; k < count; k++)
    self->centred[k] = bs_wide_or_nan (convert (self->internal, powers + k * p));
}

static void
find_beta (BsFittedCurvePrivate *self)
{
  const BsRFactor *plain = self->design->plain;
  BsWide negligible = bs_wide_times (bs_r_factor_column_norm (plain, plain->size), ROUNDING);
  gboolean exact = bs_wide_is_zero (bs_r_factor_least (self->r));

  bs_r_factor_solution (self->r, self->beta);
  for (guint k = 0; k < plain->size; k++)
    {
      /* A cubic through points on a line has no higher terms at all. */
      if (exact && bs_wide_is_within (bs_wide_multiply (self->beta[k], bs_r_factor_column_norm (plain, k)), negligible))
        self->beta[k] = bs_wide (0);
      self->rounded_beta[k] = bs_wide_to_pair (self->beta[k]);
    }
}

static void
find_coefficient (const BsFittedCurvePrivate *self, gsize index, BsCoefficient *coefficient)
{
  const BsWide *row = self->design->to_user + index * self->design->size;

  coefficient->value = convert (self, row);
  for (guint j = 0; j < self->design->size; j++)
    coefficient->spread[j] = row[self->r->order[j]];
  bs_r_factor_solve_transposed (self->r, coefficient->spread);
}

BsFittedCurve *
bs_fitted_curve_new (const BsDesign *design, BsRFactor *r, BsCoefficient *theta, double noise, double band_factor)
{
  BsFittedCurve *self = g_new0 (BsFittedCurve, 1);
  BsFittedCurvePrivate *internal = self->internal = g_new0 (BsFittedCurvePrivate, 1);
  guint p = self->n_coefficients = design->size;

  *internal = (BsFittedCurvePrivate){ design, r, theta, noise, .unit_r = g_new0 (BsPair, (gsize) p * p) };
  find_beta (internal);
  for (guint i = 0; i < p; i++)
    {
      const BsWide *row = theta[i].spread;

      if (!theta[i].found)
        find_coefficient (internal, i, &theta[i]);
      self->coefficients[i] = bs_wide_or_nan (theta[i].value) + 0.0;
      self->standard_errors[i] = bs_wide_or_nan (bs_wide_times (bs_wide_sqrt (bs_wide_dot (row, row, p)), noise));
      internal->row_sd[i] = bs_wide_ratio (bs_wide (noise), bs_wide_abs (BS_CELL (r, i, i)));
      for (guint j = i; j < p; j++)
        internal->unit_r[j * p + i] = bs_wide_to_pair (bs_wide_divide (BS_CELL (r, i, j), BS_CELL (r, i, i)));
    }
  self->rss =
      bs_wide_is_zero (bs_r_factor_least (r)) ? 0 : bs_wide_or_nan (bs_r_factor_misfit (design->plain, internal->beta));
  self->noise_sd = design->least_sd > 0 ? NAN : noise;
  self->band_factor = band_factor;
  if (design->polynomial)
    write_centred_form (self);
  return self;
}

void
bs_fitted_curve_free (BsFittedCurve *self)
{
  if (!self)
    return;
  g_free (self->internal->r);
  g_free (self->internal->theta);
  g_free (self->internal->unit_r);
  g_free (self->internal);
  g_free (self);
}

/* Writes the basis at `x` and returns the curve's value there. Far enough out, that is NAN. */
BS_WITH_FMA static double
evaluate (const BsFittedCurvePrivate *self, const double *x, BsPair *basis)
{
  const BsDesign *design = self->design;
  BsPair function = bs_pair (design->intercept ? 1 : x[0] / design->reach), sum = { 0 };

  for (guint k = 0; k < design->size; k++)
    {
      if (k > 0 || !(design->polynomial || design->intercept))
        {
          guint j = design->polynomial ? k - 1 : k - design->intercept;
          BsPair factor =
              bs_exact_sum (design->polynomial ? x[0] : bs_design_column (design, x, j), -design->centre[j]);

          factor = bs_pair_scale (factor, 1 / design->scale[j]);
          function = design->polynomial ? bs_pair_multiply (function, factor) : factor;
        }
      basis[k] = function;
      if (self->rounded_beta[k].high != 0)
        sum = bs_pair_add (sum, bs_pair_multiply (function, self->rounded_beta[k]));
    }
  return bs_finite_or_nan (sum.high);
}

double
bs_fitted_curve_value (const BsFittedCurve *self, const double *x)
{
  BsPair basis[BS_MAX_COEFFICIENTS];

  return evaluate (self->internal, x, basis);
}

/* Writes the noise times R⁻ᵀ times the basis at `x`, with R's diagonal made positive, and returns the curve's value
 * there. The curve's error is the product of that with independent standard normals. */
BS_WITH_FMA static double
whiten (const BsFittedCurve *self, const double *x, double *solved)
{
  const BsFittedCurvePrivate *internal = self->internal;
  BsPair basis[BS_MAX_COEFFICIENTS], unit[BS_MAX_COEFFICIENTS];
  double value = evaluate (internal, x, basis);

  for (guint j = 0; j < self->n_coefficients; j++)
    {
      const BsPair *column = internal->unit_r + (gsize) j * self->n_coefficients;

      unit[j] = basis[internal->r->order[j]];
      for (guint i = 0; i < j; i++)
        unit[j] = bs_pair_subtract (unit[j], bs_pair_multiply (column[i], unit[i]));
      solved[j] = unit[j].high * internal->row_sd[j];
    }
  return value;
}

BsPrediction
bs_fitted_curve_predict (const BsFittedCurve *self, const double *x)
{
  double solved[BS_MAX_COEFFICIENTS], value = whiten (self, x, solved), largest = DBL_MIN, sum = 0;

  for (guint j = 0; j < self->n_coefficients; j++)
    largest = MAX (largest, fabs (solved[j]));
  for (guint j = 0; j < self->n_coefficients; j++)
    sum += (solved[j] / largest) * (solved[j] / largest);

  double sd = bs_finite_or_nan (largest * sqrt (sum));
  return (BsPrediction){ value, sd, hypot (self->noise_sd, sd) };
}

/* A normal stays with its coefficient, and keeps its sign, however the factor was pivoted. So a drawn curve moves
 * little when the fit does. */
void
bs_fitted_curve_draw (const BsFittedCurve *self, const double *x, const double *normals, guint n, double *values)
{
  const BsRFactor *r = self->internal->r;
  guint p = self->n_coefficients;
  double solved[BS_MAX_COEFFICIENTS];
  double value = whiten (self, x, solved);

  for (guint k = 0; k < n; k++, normals += BS_MAX_COEFFICIENTS)
    {
      double error = 0;

      for (guint j = 0; j < p; j++)
        error += solved[j] * normals[r->order[j]];
      values[k] = bs_finite_or_nan (value + error);
    }
}

void
bs_fitted_curve_covariance (const BsFittedCurve *self, double *covariance)
{
  gsize p = self->n_coefficients;
  const BsCoefficient *theta = self->internal->theta;
  BsWide variance = bs_wide_square (bs_wide (self->internal->noise));

  for (gsize i = 0; i < p; i++)
    for (gsize j = 0; j <= i; j++)
      covariance[i * p + j] = covariance[j * p + i] =
          bs_wide_or_nan (bs_wide_multiply (variance, bs_wide_dot (theta[i].spread, theta[j].spread, p)));
}
