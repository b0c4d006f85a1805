#include "math/regress/private.h"

#include <gsl/gsl_cdf.h>

#define LOG_TWO_PI 1.8378770664093454836L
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

static long double
log_likelihood (const BsDesign *design, double noise, BsQuad misfit)
{
  return design->log_weights - design->n_rows * (LOG_TWO_PI / 2 + logl (noise))
         - (long double) (misfit / noise / noise) / 2;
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

/* The posterior as a least-squares problem in θ or in β. Each normal prior is one more equation, θ·noise/prior_sd = 0.
 * When x is a year, the prior keeps the low powers so small that Tβ loses every digit of them. */
static BsRFactor *
add_priors (const BsDesign *design, const BsAssumptions *assumptions, double noise, gboolean user)
{
  gsize p = design->size, width = p + 1, n_rows = width;
  g_autofree BsQuad *rows = g_new0 (BsQuad, (width + p) * width);

  memcpy (rows, design->weighted->cells, width * width * sizeof *rows);
  for (gsize i = 0; i < p; i++)
    {
      double sd = bs_assumptions_prior_sd (assumptions, design, i);

      if (user)
        bs_design_user_row (design, i, rows + i * width);
      if (sd == 0)
        continue;
      BsQuad weight = (BsQuad) noise / sd;
      for (gsize j = i; j < p; j++)
        rows[n_rows * width + j] = weight * (user ? i == j : design->to_user[i * p + j]);
      n_rows++;
    }
  return n_rows > width ? bs_r_factor_new_pivoted (rows, n_rows, p) : bs_r_factor_new_leading (design->weighted, p);
}

/* The derivative of the log evidence by the log of the noise: χ² at the MAP, less the rows' number, plus the number of
 * coefficients that the rows rather than the prior determine. */
static double
evidence_slope (const BsDesign *design, const BsRFactor *posterior, double noise)
{
  BsQuad row[BS_MAX_COEFFICIENTS], slope = -(BsQuad) design->n_rows;

  for (guint i = 0; i < design->size; i++)
    {
      for (guint j = 0; j < design->size; j++)
        row[j] = BS_CELL (design->weighted, i, posterior->order[j]);
      bs_r_factor_solve_transposed (posterior, row);
      slope += bs_quad_dot (row, row, design->size);
    }
  bs_r_factor_solution (posterior, row);
  return (double) (slope + bs_r_factor_misfit (design->weighted, row) / noise / noise);
}

/* The search for the noise works in the user's coefficients, where a far outlier in x costs digits. Secant steps on the
 * exact slope win them back; most fits need none. */
static void
polish_noise (const BsDesign *design, const BsAssumptions *assumptions, BsRFactor **r, double *noise)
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
      *r = add_priors (design, assumptions, *noise, FALSE);
    }
}

static Posterior
find_posterior (const BsDesign *design, const BsAssumptions *assumptions)
{
  guint p = design->size;
  double noise = known_noise (design, assumptions);

  if (!is_proper (design, assumptions))
    return (Posterior){ BS_MAP_UNDETERMINED, NULL, NAN, NAN };
  if (noise == 0)
    noise = bs_design_best_noise (design, assumptions);
  if (!(noise > 0))
    return (Posterior){ BS_MAP_NEEDS_NOISE, NULL, NAN, NAN };

  BsRFactor *r = add_priors (design, assumptions, noise, FALSE);
  if (known_noise (design, assumptions) == 0)
    polish_noise (design, assumptions, &r, &noise);

  long double log_volume = 0;
  for (guint i = 0; i < p; i++)
    {
      double sd = bs_assumptions_prior_sd (assumptions, design, i);

      log_volume += sd > 0 ? -logl (sd) : LOG_TWO_PI / 2;
      log_volume += logl (fabsl ((long double) (noise * design->to_user[i * p + i] / BS_CELL (r, i, i))));
    }
  return (Posterior){ BS_MAP_FOUND, r, noise,
                      bs_finite_or_nan (log_likelihood (design, noise, bs_r_factor_least (r)) + log_volume) };
}

/* Whether Tβ keeps 15 digits. */
static gboolean
converts_well (const BsDesign *design, const BsRFactor *posterior)
{
  BsQuad beta[BS_MAX_COEFFICIENTS], size;

  bs_r_factor_solution (posterior, beta);
  for (gsize i = 0; i < design->size; i++)
    {
      BsQuad sum = bs_quad_dot_with_size (design->to_user + i * design->size, beta, design->size, &size);
      if (bs_quad_abs (sum) <= 1e-14 * size)
        return FALSE;
    }
  return TRUE;
}

/* The part of the sum of squares that the coefficients after the intercept account for. */
static BsQuad
explained (const BsDesign *design, const BsRFactor *r)
{
  BsQuad sum = 0;

  for (guint k = design->intercept; k < design->size; k++)
    sum += BS_CELL (r, k, design->size) * BS_CELL (r, k, design->size);
  return sum;
}

static double
find_r_squared (const BsDesign *design)
{
  BsQuad part = explained (design, design->weighted);

  if (bs_quad_sqrt (explained (design, design->plain) + bs_r_factor_least (design->plain)) <= design->rounding)
    return NAN;
  return bs_finite_or_nan (part / (part + bs_r_factor_least (design->weighted)));
}

static void
fit_least_squares (BsCurveFit *self)
{
  const BsDesign *design = self->design;
  BsQuad misfit = bs_r_factor_least (design->weighted), beta[BS_MAX_COEFFICIENTS];
  double noise = known_noise (design, &self->assumptions), factor = gsl_cdf_ugaussian_Qinv (BAND_TAIL);

  bs_r_factor_solution (design->weighted, beta);
  BsQuad rss = misfit == 0 ? 0 : bs_r_factor_misfit (design->plain, beta);
  self->rss = bs_finite_or_nan (rss);
  self->r_squared = find_r_squared (design);
  self->chi_square = noise > 0 ? bs_finite_or_nan (misfit / noise / noise) : NAN;
  self->noise_sd_mle = design->n_rows ? (double) bs_quad_sqrt (rss / design->n_rows) : NAN;
  self->log_likelihood = bs_finite_or_nan (log_likelihood (design, noise > 0 ? noise : self->noise_sd_mle, misfit));
  if (design->rank < design->size)
    return;
  if (noise == 0)
    {
      double freedom = (double) (design->n_rows - design->size);
      noise = freedom > 0 ? (double) bs_quad_sqrt (rss / freedom) : NAN;
      factor = freedom > 0 ? gsl_cdf_tdist_Qinv (BAND_TAIL, freedom) : NAN;
    }
  self->least_squares =
      bs_fitted_curve_new (design, bs_r_factor_new_leading (design->weighted, design->size), NULL, noise, factor);
}

BsCurveFit *
bs_curve_fit_new (BsDesign *design, const BsAssumptions *assumptions)
{
  BsCurveFit *self = g_atomic_rc_box_new0 (BsCurveFit);
  Posterior posterior = find_posterior (design, assumptions);
  BsQuad noise = design->least_sd > 0 ? 1 : posterior.noise;

  self->design = bs_design_ref (design);
  self->assumptions = *assumptions;
  self->rank = design->rank;
  fit_least_squares (self);
  self->map_status = posterior.status;
  self->log_evidence = posterior.log_evidence;
  if (assumptions->prior_sd > 0)
    self->lambda = bs_finite_or_nan (noise * noise / assumptions->prior_sd / assumptions->prior_sd);
  if (posterior.r)
    {
      gboolean flat = assumptions->prior_sd == 0 && assumptions->intercept_prior_sd == 0;
      BsRFactor *user =
          flat || converts_well (design, posterior.r) ? NULL : add_priors (design, assumptions, posterior.noise, TRUE);

      self->map = bs_fitted_curve_new (design, posterior.r, user, posterior.noise, gsl_cdf_ugaussian_Qinv (BAND_TAIL));
    }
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
  BsQuad beta[BS_MAX_COEFFICIENTS] = { 0 };

  if (noise == 0)
    noise = self->noise_sd_mle > 0 ? self->noise_sd_mle : 1;
  for (guint i = 0; i < design->size; i++)
    for (guint j = i; j < MIN (n, design->size); j++)
      beta[i] += design->from_user[i * design->size + j] * coefficients[j];

  BsQuad misfit = bs_r_factor_misfit (design->weighted, beta);
  return (BsMisfit){ bs_finite_or_nan (bs_r_factor_misfit (design->plain, beta)),
                     bs_finite_or_nan (misfit / noise / noise),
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
      Posterior posterior = find_posterior (lower, assumptions);

      log_evidence[degree] = posterior.log_evidence;
      g_free (posterior.r);
    }
}
