#include "math/regress/private.h"

#include <float.h>

/* What is left, relatively, of terms that cancel exactly but for the rounding of the reduction. */
#define ROUNDING 1e-28

/* Row `index` of T R⁻¹. The coefficients' covariance is noise² times the products of these rows. */
static void
spread_row (const BsFittedCurvePrivate *self, guint index, BsWide *row)
{
  guint p = self->design->size;
  const BsRFactor *r = self->user ? self->user : self->r;

  for (guint j = 0; j < p; j++)
    row[j] = self->user ? bs_wide (r->order[j] == index) : self->design->to_user[index * p + r->order[j]];
  bs_r_factor_solve_transposed (r, row);
}

/* Writes `conversion` times β. A coefficient that only the rounding of the reduction keeps from zero is zero. */
static void
convert (const BsFittedCurvePrivate *self, const BsWide *conversion, guint count, double *coefficients)
{
  guint p = self->design->size;

  for (guint i = 0; i < count; i++)
    {
      const BsWide *row = conversion + (gsize) i * p;
      BsWide sum = bs_wide_dot (row, self->beta, p), size = bs_wide_dot_size (row, self->beta, p);

      coefficients[i] = bs_wide_is_within (sum, bs_wide_times (size, ROUNDING)) ? 0 : bs_wide_or_nan (sum);
    }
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
  convert (self->internal, powers, count, self->centred);
}

static void
write_coefficients (BsFittedCurve *self)
{
  BsFittedCurvePrivate *internal = self->internal;
  guint p = self->n_coefficients;
  BsWide negligible = bs_wide_times (bs_r_factor_column_norm (internal->r, p), ROUNDING), theta[BS_MAX_COEFFICIENTS];
  gboolean exact = bs_wide_is_zero (bs_r_factor_least (internal->r));

  bs_r_factor_solution (internal->r, internal->beta);
  /* A cubic through points on a line has no higher terms at all. */
  for (guint k = 0; k < p && exact; k++)
    if (bs_wide_is_within (bs_wide_multiply (internal->beta[k], bs_r_factor_column_norm (internal->r, k)), negligible))
      internal->beta[k] = bs_wide (0);
  for (guint k = 0; k < p; k++)
    internal->rounded_beta[k] = bs_wide_to_pair (internal->beta[k]);
  if (!internal->user)
    {
      convert (internal, internal->design->to_user, p, self->coefficients);
      return;
    }
  bs_r_factor_solution (internal->user, theta);
  for (guint k = 0; k < p; k++)
    self->coefficients[k] = bs_wide_or_nan (theta[k]) + 0.0;
}

BsFittedCurve *
bs_fitted_curve_new (const BsDesign *design, BsRFactor *r, BsRFactor *user, double noise, double band_factor)
{
  BsFittedCurve *self = g_new0 (BsFittedCurve, 1);
  BsFittedCurvePrivate *internal = self->internal = g_new0 (BsFittedCurvePrivate, 1);
  guint p = self->n_coefficients = design->size;

  *internal = (BsFittedCurvePrivate){ design, r, user, noise, .unit_r = g_new0 (double, (gsize) p *p) };
  write_coefficients (self);
  for (guint i = 0; i < p; i++)
    {
      BsWide row[BS_MAX_COEFFICIENTS];

      spread_row (internal, i, row);
      self->standard_errors[i] = bs_wide_or_nan (bs_wide_times (bs_wide_sqrt (bs_wide_dot (row, row, p)), noise));
      internal->row_sd[i] = bs_wide_ratio (bs_wide (noise), bs_wide_abs (BS_CELL (r, i, i)));
      for (guint j = i; j < p; j++)
        internal->unit_r[j * p + i] = bs_wide_ratio (BS_CELL (r, i, j), BS_CELL (r, i, i));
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
  g_free (self->internal->user);
  g_free (self->internal->unit_r);
  g_free (self->internal);
  g_free (self);
}

/* Writes the basis at `x` and returns the curve's value there. Far enough out, that is NAN. */
BS_WITH_FMA static double
evaluate (const BsFittedCurvePrivate *self, const double *x, double *basis)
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
      basis[k] = function.high;
      if (self->rounded_beta[k].high != 0)
        sum = bs_pair_add (sum, bs_pair_multiply (function, self->rounded_beta[k]));
    }
  return bs_finite_or_nan (sum.high);
}

double
bs_fitted_curve_value (const BsFittedCurve *self, const double *x)
{
  double basis[BS_MAX_COEFFICIENTS];

  return evaluate (self->internal, x, basis);
}

/* Writes the noise times R⁻ᵀ times the basis at `x`, with R's diagonal made positive, and returns the curve's value
 * there. The curve's error is the product of that with independent standard normals. */
static double
whiten (const BsFittedCurve *self, const double *x, double *solved)
{
  const BsFittedCurvePrivate *internal = self->internal;
  double basis[BS_MAX_COEFFICIENTS], value = evaluate (internal, x, basis);

  for (guint j = 0; j < self->n_coefficients; j++)
    {
      const double *column = internal->unit_r + (gsize) j * self->n_coefficients;
      double rest = basis[internal->r->order[j]];

      for (guint i = 0; i < j; i++)
        rest -= column[i] * solved[i];
      solved[j] = rest;
    }
  for (guint j = 0; j < self->n_coefficients; j++)
    solved[j] *= internal->row_sd[j];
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
  g_autofree BsWide *rows = g_new (BsWide, p * p);
  BsWide variance = bs_wide_square (bs_wide (self->internal->noise));

  for (gsize i = 0; i < p; i++)
    {
      spread_row (self->internal, i, rows + i * p);
      for (gsize j = 0; j <= i; j++)
        covariance[i * p + j] = covariance[j * p + i] =
            bs_wide_or_nan (bs_wide_multiply (variance, bs_wide_dot (rows + i * p, rows + j * p, p)));
    }
}
