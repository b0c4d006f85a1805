#include "math/decide/far.h"

#include "math/families/family.h"
#include "math/numeric/wide.h"

/* Stands in for a log ratio that is finite but beyond a double. */
#define HUGE_LOG 1e300
#define MAX_PASSES 4
#define CLEAR_LEAD 100 /* In logs. A term this far above the leader replaces it. */

/* The density, or the component of a mixture, that the others are compared with. Wide numbers are for their range:
 * the square of a standard score can reach 1e400. */
typedef struct
{
  const BsDensity *density;
  const BsComponent *component;
  BsWide log, z[BS_MAX_FEATURES];
} Term;

static double
log_peak (const BsComponent *component)
{
  return component->log_weight + component->log_norm;
}

static BsWide
less_half_dot (double level, const BsWide *a, const BsWide *b, guint d)
{
  return bs_wide_add (bs_wide (level), bs_wide_times (bs_wide_dot (a, b, d), -0.5));
}

static void
standardise (Term *term, const double *x)
{
  guint d = term->density->n_features;

  for (guint i = 0; i < d; i++)
    term->z[i] = bs_wide_difference (x[i], term->component->mean[i]);
  bs_wide_solve_lower (term->component->cholesky, d, term->z);
  term->log = less_half_dot (log_peak (term->component), term->z, term->z, d);
}

/* With Cholesky factors A and B, the standard scores differ by A⁻¹ (μb − μa + (B − A) zb), in which nothing large
 * cancels when the factors are alike. Their sum is formed likewise, for a point midway between far means. */
static gboolean
normal_ratio (const Term *term, const Term *lead, const double *x, BsWide *ratio)
{
  const BsComponent *a = term->component, *b = lead->component;
  guint d = term->density->n_features;
  BsWide delta[BS_MAX_FEATURES], sum[BS_MAX_FEATURES];

  for (gsize i = 0; i < d; i++)
    {
      if (a->cholesky[i * d + i] < b->cholesky[i * d + i] / 16)
        return FALSE;
      BsWide stretch = { 0 };
      for (gsize k = 0; k <= i; k++)
        stretch =
            bs_wide_add (stretch, bs_wide_multiply (bs_wide_difference (b->cholesky[i * d + k], a->cholesky[i * d + k]),
                                                    lead->z[k]));
      delta[i] = bs_wide_add (bs_wide_difference (b->mean[i], a->mean[i]), stretch);
      sum[i] = bs_wide_add (bs_wide_times (bs_wide (x[i]), 2), bs_wide_difference (-a->mean[i], b->mean[i]));
      sum[i] = bs_wide_subtract (sum[i], stretch);
    }
  bs_wide_solve_lower (a->cholesky, d, delta);
  bs_wide_solve_lower (a->cholesky, d, sum);
  *ratio = less_half_dot (log_peak (a) - log_peak (b), delta, sum, d);
  return TRUE;
}

/* log Γ(b) − log Γ(a), without the cancellation of two large logs. */
static double
log_gamma_ratio (double b, double a)
{
  double gap = fabs (b - a);

  return gap > 0 ? (b > a ? 1 : -1) * (lgammafn (gap) - lbeta (MIN (a, b), gap)) : 0;
}

/* The log ratio of two terms whose tails fall alike, without the part that they share. */
static gboolean
direct_ratio (const Term *term, const Term *lead, const double *x, BsWide *ratio)
{
  const BsFormula *a = &term->density->formula, *b = &lead->density->formula;

  if (term->component != NULL && lead->component != NULL)
    return normal_ratio (term, lead, x, ratio);
  if (term->density == lead->density)
    *ratio = bs_wide (0);
  else if (a->kind == BS_FORMULA_LAPLACE && b->kind == a->kind && a->scale == b->scale)
    {
      double between = CLAMP (*x, MIN (a->location, b->location), MAX (a->location, b->location));

      *ratio = bs_wide ((fabs (between - b->location) - fabs (between - a->location)) / a->scale);
    }
  else if (a->kind == BS_FORMULA_GAMMA && b->kind == a->kind && a->rate == b->rate
           && *x * a->rate > 10 * MAX (a->shape, b->shape))
    *ratio = bs_wide ((a->shape - b->shape) * bs_wide_log (bs_wide_times (bs_wide (*x), a->rate))
                      + log_gamma_ratio (b->shape, a->shape));
  else
    return FALSE;
  return TRUE;
}

/* One pass: the ratios to `lead`, if it is set. Returns the largest, and its term in `best`. */
static double
compare (const BsClasses *classes, const BsComponent *kernels, const double *log_priors, const double *x,
         const double *logs, const Term *lead, Term *best, double *ratios, double *size)
{
  BsWide largest = bs_wide (-INFINITY);

  *size = 0;
  for (guint j = 0; j < classes->n; j++)
    {
      Term term = { .density = classes->densities[j], .log = bs_wide (logs[j]) };

      ratios[j] = -INFINITY;
      for (guint k = 0; k < MAX (term.density->n_components, 1) && log_priors[j] > -INFINITY; k++)
        {
          BsWide ratio;
          double clamped;

          if (term.density->n_components > 0 || term.density->family->methods->nearest_kernel)
            {
              term.component = term.density->n_components > 0 ? &term.density->components[k] : &kernels[j];
              standardise (&term, x);
            }
          if (term.log.digits.high == -INFINITY)
            continue;
          if (lead == NULL)
            ratio = term.log;
          else if (!direct_ratio (&term, lead, x, &ratio))
            {
              ratio = bs_wide_subtract (term.log, lead->log);
              if (fabs (bs_wide_ratio (ratio, lead->log)) < 1e-9)
                *size = fmin (fabs (bs_wide_value (lead->log)), HUGE_LOG);
            }
          if (bs_wide_subtract (ratio, largest).digits.high > 0)
            {
              largest = ratio;
              *best = term;
            }
          clamped = CLAMP (bs_wide_value (ratio), -HUGE_LOG, HUGE_LOG);
          ratios[j] = MAX (ratios[j], clamped) + log1p (exp (-fabs (ratios[j] - clamped)));
        }
    }
  return isfinite (largest.digits.high) ? fmax (bs_wide_value (largest), -HUGE_LOG) : largest.digits.high;
}

double
bs_far_log_ratios (const BsClasses *classes, const double *log_priors, const double *x, double *logs, double *size)
{
  double ratios[BS_MAX_CLASSES], centres[BS_MAX_CLASSES];
  BsComponent kernels[BS_MAX_CLASSES];
  Term lead, best;

  for (guint j = 0; j < classes->n; j++)
    if (classes->densities[j]->family->methods->nearest_kernel)
      kernels[j] = classes->densities[j]->family->methods->nearest_kernel (classes->densities[j], *x, &centres[j]);
  if (compare (classes, kernels, log_priors, x, logs, NULL, &best, ratios, size) == -INFINITY)
    return -INFINITY;

  /* The first choice of a leader rests on rounded logs, so the ratios may show a better one. */
  for (guint pass = 0; pass < MAX_PASSES; pass++)
    {
      lead = best;
      if (compare (classes, kernels, log_priors, x, logs, &lead, &best, ratios, size) < CLEAR_LEAD)
        break;
    }
  memcpy (logs, ratios, classes->n * sizeof *logs);
  return fmax (bs_wide_value (lead.log), -G_MAXDOUBLE);
}
