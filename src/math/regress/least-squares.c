#include "math/regress/private.h"

#include <gsl/gsl_cdf.h>

#define LOG_TWO_PI 1.8378770664093454836
#define BAND_TAIL 0.025
/* For each row: a slope of the log evidence that is as good as 0. */
#define LEVEL_SLOPE 1e-12
#define MAX_SECANT_STEPS 40

double
bs_assumptions_prior_sd (const BsAssumptions *self, const BsDesign *design, guint index)
{
  return design->intercept && index == 0 ? self->intercept_prior_sd : self->prior_sd;
}

/* The noise of a row of weight 1, or 0 if it is to be estimated. */
static double
known_noise (const BsDesign *design, const BsAssumptions *assumptions)
{
  return design->least_sd > 0 ? design->least_sd : assumptions->noise_sd;
}

static double
chi_square (BsWide misfit, double noise)
{
  return bs_wide_ratio (misfit, bs_wide_square (bs_wide (noise)));
}

static double
log_likelihood (const BsDesign *design, double noise, BsWide misfit)
{
  return design->log_weights - (double) design->n_rows * (LOG_TWO_PI / 2 + log (noise))
         - chi_square (misfit, noise) / 2;
}

static gboolean
is_proper (const BsDesign *design, const BsAssumptions *assumptions)
{
  if (design->rank == design->size)
    return TRUE;
  if (design->size > (guint) design->intercept && assumptions->prior_sd == 0)
    return FALSE;
  return design->n_rows > 0 || bs_assumptions_prior_sd (assumptions, design, 0) > 0;
}

typedef struct
{
  BsMapStatus status;
  BsRFactor *r;
  double noise, log_evidence;
} Posterior;

/* A prior can keep θ so small that Tβ loses every digit of it, as with the low powers when x is a year. But θ is also
 * the residual of its prior's equation, over that equation's weight, and Q gives this without the loss. `column` is Qᵀ
 * times that equation's unit vector over its weight, and `z` is Qᵀ times the right sides. */
static void
read_coefficient (const BsWide *column, const BsWide *z, gsize stride, gsize n_rows, gsize p, BsCoefficient *theta)
{
  *theta = (BsCoefficient){ .found = TRUE };
  for (gsize i = 0; i < p; i++)
    theta->spread[i] = column[i * stride];
  for (gsize i = p; i < n_rows; i++)
    theta->value = bs_wide_subtract (theta->value, bs_wide_multiply (column[i * stride], z[i * stride]));
}

/* The posterior as a least-squares problem. Each normal prior is one more equation, θ·noise/prior_sd = 0. The
 * coefficients that have one are written to `theta`, unless that is NULL. */
static BsRFactor *
add_priors (const BsDesign *design, const BsAssumptions *assumptions, double noise, BsCoefficient *theta)
{
  gsize p = design->size, width = p + 1 + (theta ? p : 0), n_rows = p + 1;
  g_autofree BsWide *rows = g_new0 (BsWide, (n_rows + p) * width);

  for (gsize i = 0; i <= p; i++)
    memcpy (rows + i * width, &BS_CELL (design->weighted, i, 0), (p + 1) * sizeof *rows);
  for (gsize i = 0; i < p; i++)
    {
      double sd = bs_assumptions_prior_sd (assumptions, design, i);

      if (sd == 0)
        continue;
      BsWide *row = rows + n_rows++ * width, weight = bs_wide_over (bs_wide (noise), sd);
      bs_wide_add_multiple (row, design->to_user + i * p, weight, p);
      if (theta)
        row[p + 1 + i] = bs_wide_divide (bs_wide (1), weight);
    }
  if (n_rows == p + 1)
    return bs_r_factor_new_leading (design->weighted, p);

  BsRFactor *r = bs_r_factor_new_pivoted (rows, n_rows, p, width);
  for (gsize i = 0; theta && i < p; i++)
    if (bs_assumptions_prior_sd (assumptions, design, i) > 0)
      read_coefficient (rows + p + 1 + i, rows + p, width, n_rows, p, &theta[i]);
  return r;
}

/* The derivative of the log evidence by the log of the noise: χ² at the MAP, less the rows' number, plus the number of
 * coefficients that the rows rather than the prior determine. */
static double
evidence_slope (const BsDesign *design, const BsRFactor *posterior, double noise)
{
  BsWide row[BS_MAX_COEFFICIENTS];
  double slope = -(double) design->n_rows;

  for (guint i = 0; i < design->size; i++)
    {
      for (guint j = 0; j < design->size; j++)
        row[j] = BS_CELL (design->weighted, i, posterior->order[j]);
      bs_r_factor_solve_transposed (posterior, row);
      slope += bs_wide_value (bs_wide_dot (row, row, design->size));
    }
  bs_r_factor_solution (posterior, row);
  return slope + chi_square (bs_r_factor_misfit (design->weighted, row), noise);
}

/* The search for the noise works in the user's coefficients, where a far outlier in x costs digits. Secant steps on the
 * exact slope win them back; most fits need none. */
static void
polish_noise (const BsDesign *design, const BsAssumptions *assumptions, BsCoefficient *theta, BsRFactor **r,
              double *noise)
{
  double n = (double) design->n_rows, step = 0, last_slope = 0;

  for (guint i = 0; i < MAX_SECANT_STEPS; i++)
    {
      double slope = evidence_slope (design, *r, *noise);

      if (!(fabs (slope) > LEVEL_SLOPE * n))
        return;
      double secant = step * slope / (last_slope - slope);
      step = i > 0 && secant * slope > 0 ? secant : slope / (2 * n);
      last_slope = slope;
      step = CLAMP (step, -1, 1);
      *noise *= exp (step);
      g_free (*r);
      *r = add_priors (design, assumptions, *noise, theta);
    }
}

static Posterior
find_posterior (const BsDesign *design, const BsAssumptions *assumptions, BsCoefficient *theta)
{
  guint p = design->size;
  double noise = known_noise (design, assumptions);

  if (!is_proper (design, assumptions))
    return (Posterior){ BS_MAP_UNDETERMINED, NULL, NAN, NAN };
  if (noise == 0)
    noise = bs_design_best_noise (design, assumptions);
  if (!(noise > 0))
    return (Posterior){ BS_MAP_NEEDS_NOISE, NULL, NAN, NAN };

  BsRFactor *r = add_priors (design, assumptions, noise, theta);
  if (known_noise (design, assumptions) == 0)
    polish_noise (design, assumptions, theta, &r, &noise);

  BsWide volume = bs_wide (1);
  for (guint i = 0; i < p; i++)
    {
      double sd = bs_assumptions_prior_sd (assumptions, design, i);

      volume = bs_wide_times (volume, noise * (sd > 0 ? 1 / sd : sqrt (2 * G_PI)));
      volume = bs_wide_multiply (volume, bs_wide_divide (design->to_user[i * p + i], BS_CELL (r, i, i)));
    }
  return (Posterior){ BS_MAP_FOUND, r, noise,
                      bs_finite_or_nan (log_likelihood (design, noise, bs_r_factor_least (r)) + bs_wide_log (volume)) };
}

/* The part of the sum of squares that the coefficients after the intercept account for. */
static BsWide
explained (const BsDesign *design, const BsRFactor *r)
{
  BsWide sum = { 0 };

  for (guint k = design->intercept; k < design->size; k++)
    sum = bs_wide_add (sum, bs_wide_square (BS_CELL (r, k, design->size)));
  return sum;
}

static double
find_r_squared (const BsDesign *design)
{
  BsWide part = explained (design, design->weighted);
  BsWide total = bs_wide_add (explained (design, design->plain), bs_r_factor_least (design->plain));

  if (bs_wide_value (bs_wide_sqrt (total)) <= design->rounding)
    return NAN;
  return bs_finite_or_nan (bs_wide_ratio (part, bs_wide_add (part, bs_r_factor_least (design->weighted))));
}

static void
fit_least_squares (BsCurveFit *self)
{
  const BsDesign *design = self->design;
  BsWide misfit = bs_r_factor_least (design->weighted), beta[BS_MAX_COEFFICIENTS];
  double noise = known_noise (design, &self->assumptions), factor = gsl_cdf_ugaussian_Qinv (BAND_TAIL);

  bs_r_factor_solution (design->weighted, beta);
  BsWide rss = bs_wide_is_zero (misfit) ? misfit : bs_r_factor_misfit (design->plain, beta);
  self->rss = bs_wide_or_nan (rss);
  self->r_squared = find_r_squared (design);
  self->chi_square = noise > 0 ? bs_finite_or_nan (chi_square (misfit, noise)) : NAN;
  self->noise_sd_mle =
      design->n_rows ? bs_wide_value (bs_wide_sqrt (bs_wide_over (rss, (double) design->n_rows))) : NAN;
  self->log_likelihood = bs_finite_or_nan (log_likelihood (design, noise > 0 ? noise : self->noise_sd_mle, misfit));
  if (design->rank < design->size)
    return;
  if (noise == 0)
    {
      double freedom = (double) (design->n_rows - design->size);
      noise = freedom > 0 ? bs_wide_value (bs_wide_sqrt (bs_wide_over (rss, freedom))) : NAN;
      factor = freedom > 0 ? gsl_cdf_tdist_Qinv (BAND_TAIL, freedom) : NAN;
    }
  self->least_squares = bs_fitted_curve_new (design, bs_r_factor_new_leading (design->weighted, design->size),
                                             g_new0 (BsCoefficient, design->size), noise, factor);
}

BsCurveFit *
bs_curve_fit_new (BsDesign *design, const BsAssumptions *assumptions)
{
  BsCurveFit *self = g_atomic_rc_box_new0 (BsCurveFit);
  g_autofree BsCoefficient *theta = g_new0 (BsCoefficient, design->size);
  Posterior posterior = find_posterior (design, assumptions, theta);
  BsWide noise = bs_wide (design->least_sd > 0 ? 1 : posterior.noise);

  self->design = bs_design_ref (design);
  self->assumptions = *assumptions;
  self->rank = design->rank;
  fit_least_squares (self);
  self->map_status = posterior.status;
  self->log_evidence = posterior.log_evidence;
  if (assumptions->prior_sd > 0)
    self->lambda = bs_wide_or_nan (bs_wide_square (bs_wide_over (noise, assumptions->prior_sd)));
  if (posterior.r)
    self->map = bs_fitted_curve_new (design, posterior.r, g_steal_pointer (&theta), posterior.noise,
                                     gsl_cdf_ugaussian_Qinv (BAND_TAIL));
  return self;
}

static void
clear (BsCurveFit *self)
{
  bs_fitted_curve_free (self->least_squares);
  bs_fitted_curve_free (self->map);
  bs_design_unref (self->design);
}

void
bs_curve_fit_unref (BsCurveFit *self)
{
  if (self)
    g_atomic_rc_box_release_full (self, (GDestroyNotify) clear);
}

BsMisfit
bs_curve_fit_try (const BsCurveFit *self, const double *coefficients, guint n)
{
  const BsDesign *design = self->design;
  double noise = known_noise (design, &self->assumptions);
  BsWide beta[BS_MAX_COEFFICIENTS] = { 0 };

  if (noise == 0)
    noise = self->noise_sd_mle > 0 ? self->noise_sd_mle : 1;
  for (guint i = 0; i < design->size; i++)
    for (guint j = i; j < MIN (n, design->size); j++)
      beta[i] = bs_wide_add (beta[i], bs_wide_times (design->from_user[i * design->size + j], coefficients[j]));

  BsWide misfit = bs_r_factor_misfit (design->weighted, beta);
  return (BsMisfit){ bs_wide_or_nan (bs_r_factor_misfit (design->plain, beta)),
                     bs_finite_or_nan (chi_square (misfit, noise)),
                     bs_finite_or_nan (-log_likelihood (design, noise, misfit)), design->least_sd > 0 ? NAN : noise };
}

void
bs_design_evidence_by_degree (const BsDesign *self, const BsAssumptions *assumptions, double *log_evidence)
{
  g_return_if_fail (self->polynomial);

  log_evidence[0] = NAN;
  for (guint degree = !self->intercept; degree + self->intercept <= self->size; degree++)
    {
      g_autoptr (BsDesign) lower = bs_design_new_lower (self, degree);
      Posterior posterior = find_posterior (lower, assumptions, NULL);

      log_evidence[degree] = posterior.log_evidence;
      g_free (posterior.r);
    }
}
