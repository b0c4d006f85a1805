#include "math/regress/private.h"

/* What is left, relatively, of terms that cancel exactly but for the rounding of the reduction. */
#define ROUNDING 1e-28

/* Row `index` of T R⁻¹. The coefficients' covariance is noise² times the products of these rows. */
static void
spread_row (const BsFittedCurvePrivate *self, guint index, BsQuad *row)
{
  guint p = self->design->size;
  const BsRFactor *r = self->user ? self->user : self->r;

  for (guint j = 0; j < p; j++)
    row[j] = self->user ? r->order[j] == index : self->design->to_user[index * p + r->order[j]];
  bs_r_factor_solve_transposed (r, row);
}

/* Writes `conversion` times β. A coefficient that only the rounding of the reduction keeps from zero is zero. */
static void
convert (const BsFittedCurvePrivate *self, const BsQuad *conversion, guint count, double *coefficients)
{
  guint p = self->design->size;

  for (guint i = 0; i < count; i++)
    {
      BsQuad size, sum = bs_quad_dot_with_size (conversion + (gsize) i * p, self->beta, p, &size);

      coefficients[i] = bs_quad_abs (sum) <= ROUNDING * size ? 0 : bs_finite_or_nan (sum);
    }
}

static void
write_centred_form (BsFittedCurve *self)
{
  const BsDesign *design = self->internal->design;
  guint p = design->size, count = p + !design->intercept;
  g_autofree BsQuad *powers = g_new0 (BsQuad, (gsize) count * p);

  self->centre = design->origin;
  powers[0] = design->intercept ? 1 : (BsQuad) design->origin / design->reach;
  if (!design->intercept)
    powers[p] = 1 / (BsQuad) design->reach;
  for (guint k = 1; k < p; k++)
    {
      BsQuad shift = (BsQuad) design->origin - design->centre[k - 1];

      for (guint i = 0; i < count; i++)
        powers[i * p + k] =
            ((i ? powers[(i - 1) * p + k - 1] : 0) + shift * powers[i * p + k - 1]) / design->scale[k - 1];
    }
  convert (self->internal, powers, count, self->centred);
}

static void
write_coefficients (BsFittedCurve *self)
{
  BsFittedCurvePrivate *internal = self->internal;
  guint p = self->n_coefficients;
  BsQuad negligible = ROUNDING * bs_r_factor_column_norm (internal->r, p), theta[BS_MAX_COEFFICIENTS];
  gboolean exact = bs_r_factor_least (internal->r) == 0;

  bs_r_factor_solution (internal->r, internal->beta);
  for (guint k = 0; k < p; k++)
    {
      /* A cubic through points on a line has no higher terms at all. */
      if (exact && bs_quad_abs (internal->beta[k]) * bs_r_factor_column_norm (internal->r, k) < negligible)
        internal->beta[k] = 0;
      internal->rounded_beta[k] = (long double) internal->beta[k];
    }
  if (!internal->user)
    {
      convert (internal, internal->design->to_user, p, self->coefficients);
      return;
    }
  bs_r_factor_solution (internal->user, theta);
  for (guint k = 0; k < p; k++)
    self->coefficients[k] = bs_finite_or_nan (theta[k]) + 0.0;
}

BsFittedCurve *
bs_fitted_curve_new (const BsDesign *design, BsRFactor *r, BsRFactor *user, double noise, double band_factor)
{
  BsFittedCurve *self = g_new0 (BsFittedCurve, 1);
  BsFittedCurvePrivate *internal = self->internal = g_new0 (BsFittedCurvePrivate, 1);
  guint p = self->n_coefficients = design->size;

  *internal = (BsFittedCurvePrivate){ design, r, user, noise, .rounded_r = g_new0 (long double, (gsize) p *p) };
  write_coefficients (self);
  for (guint i = 0; i < p; i++)
    {
      BsQuad row[BS_MAX_COEFFICIENTS];

      spread_row (internal, i, row);
      self->standard_errors[i] = bs_finite_or_nan (noise * bs_quad_sqrt (bs_quad_dot (row, row, p)));
      for (guint j = i; j < p; j++)
        internal->rounded_r[j * p + i] = (long double) BS_CELL (r, i, j);
    }
  self->rss = bs_r_factor_least (r) == 0 ? 0 : bs_finite_or_nan (bs_r_factor_misfit (design->plain, internal->beta));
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
  g_free (self->internal->rounded_r);
  g_free (self->internal);
  g_free (self);
}

/* Writes the basis at `x` and returns the curve's value there. */
static double
evaluate (const BsFittedCurvePrivate *self, const double *x, long double *basis)
{
  const BsDesign *design = self->design;
  long double sum = 0;

  basis[0] = design->intercept ? 1 : (long double) x[0] / design->reach;
  if (design->polynomial)
    for (guint k = 1; k < design->size; k++)
      basis[k] = basis[k - 1] * ((long double) x[0] - design->centre[k - 1]) / design->scale[k - 1];
  else
    for (guint j = 0; j < design->n_columns; j++)
      basis[j + design->intercept] =
          ((long double) bs_design_column (design, x, j) - design->centre[j]) / design->scale[j];
  for (guint k = 0; k < design->size; k++)
    sum += basis[k] * self->rounded_beta[k];
  return isfinite ((double) sum) ? (double) sum : NAN;
}

double
bs_fitted_curve_value (const BsFittedCurve *self, const double *x)
{
  long double basis[BS_MAX_COEFFICIENTS];

  return evaluate (self->internal, x, basis);
}

/* Writes R⁻ᵀ times the basis at `x`, and returns the curve's value there. The curve's error is the noise times the
 * product of that with independent standard normals. */
static double
whiten (const BsFittedCurve *self, const double *x, long double *solved)
{
  const BsFittedCurvePrivate *internal = self->internal;
  long double basis[BS_MAX_COEFFICIENTS];
  double value = evaluate (internal, x, basis);

  for (guint j = 0; j < self->n_coefficients; j++)
    {
      const long double *column = internal->rounded_r + (gsize) j * self->n_coefficients;
      long double rest = basis[internal->r->order[j]];

      for (guint i = 0; i < j; i++)
        rest -= column[i] * solved[i];
      solved[j] = rest / column[j];
    }
  return value;
}

BsPrediction
bs_fitted_curve_predict (const BsFittedCurve *self, const double *x)
{
  long double solved[BS_MAX_COEFFICIENTS], leverage = 0;
  double value = whiten (self, x, solved);

  for (guint j = 0; j < self->n_coefficients; j++)
    leverage += solved[j] * solved[j];
  return (BsPrediction){ value, bs_finite_or_nan (self->internal->noise * sqrtl (leverage)),
                         bs_finite_or_nan (self->noise_sd * sqrtl (1 + leverage)) };
}

/* A normal stays with its coefficient, and keeps its sign, however the factor was pivoted. So a drawn curve moves
 * little when the fit does. */
void
bs_fitted_curve_draw (const BsFittedCurve *self, const double *x, const double *normals, guint n, double *values)
{
  const BsRFactor *r = self->internal->r;
  guint p = self->n_coefficients;
  long double solved[BS_MAX_COEFFICIENTS];
  double value = whiten (self, x, solved);

  for (guint k = 0; k < n; k++, normals += BS_MAX_COEFFICIENTS)
    {
      long double error = 0;

      for (guint j = 0; j < p; j++)
        error += solved[j] * normals[r->order[j]] * (self->internal->rounded_r[j * p + j] < 0 ? -1 : 1);
      values[k] = bs_finite_or_nan (value + self->internal->noise * error);
    }
}

void
bs_fitted_curve_covariance (const BsFittedCurve *self, double *covariance)
{
  gsize p = self->n_coefficients;
  g_autofree BsQuad *rows = g_new (BsQuad, p * p);
  BsQuad variance = (BsQuad) self->internal->noise * self->internal->noise;

  for (gsize i = 0; i < p; i++)
    {
      spread_row (self->internal, i, rows + i * p);
      for (gsize j = 0; j <= i; j++)
        covariance[i * p + j] = covariance[j * p + i] =
            bs_finite_or_nan (variance * bs_quad_dot (rows + i * p, rows + j * p, p));
    }
}
