#include "math/decide/far.h"

#include "math/families/family.h"

/* Stands in for a log ratio that is finite but beyond a double. */
#define HUGE_LOG 1e300L
#define MAX_PASSES 4
#define CLEAR_LEAD 100 /* In logs. A term this far above the leader replaces it. */

/* The density, or the component of a mixture, that the others are compared with. Long doubles are for their range:
 * the square of a standard score can reach 1e400. */
typedef struct
{
  const BsDensity *density;
  const BsComponent *component;
  long double log, z[BS_MAX_FEATURES];
} Term;

static double
log_peak (const BsComponent *component)
{
  return component->log_weight + component->log_norm;
}

static void
standardise (Term *term, const double *x)
{
  guint d = term->density->n_features;

  for (guint i = 0; i < d; i++)
    term->z[i] = (long double) x[i] - term->component->mean[i];
  bs_component_whiten (term->component, d, term->z, 1);
  term->log = log_peak (term->component);
  for (guint i = 0; i < d; i++)
    term->log -= term->z[i] * term->z[i] / 2;
}

/* With Cholesky factors A and B, the standard scores differ by A⁻¹ (μb − μa + (B − A) zb), in which nothing large
 * cancels when the factors are alike. Their sum is formed likewise, for a point midway between far means. */
static gboolean
normal_ratio (const Term *term, const Term *lead, const double *x, long double *ratio)
{
  const BsComponent *a = term->component, *b = lead->component;
  guint d = term->density->n_features;
  long double delta[BS_MAX_FEATURES], sum[BS_MAX_FEATURES];

  for (gsize i = 0; i < d; i++)
    {
      if (a->cholesky[i * d + i] < b->cholesky[i * d + i] / 16)
        return FALSE;
      long double stretch = 0;
      for (gsize k = 0; k <= i; k++)
        stretch += ((long double) b->cholesky[i * d + k] - a->cholesky[i * d + k]) * lead->z[k];
      delta[i] = ((long double) b->mean[i] - a->mean[i]) + stretch;
      sum[i] = (2.0L * x[i] - ((long double) a->mean[i] + b->mean[i])) - stretch;
    }
  bs_component_whiten (a, d, delta, 1);
  bs_component_whiten (a, d, sum, 1);
  *ratio = 0;
  for (guint i = 0; i < d; i++)
    *ratio -= delta[i] * sum[i] / 2;
  *ratio += log_peak (a) - log_peak (b);
  return TRUE;
}

/* The log ratio of two terms whose tails fall alike, without the part that they share. */
static gboolean
direct_ratio (const Term *term, const Term *lead, const double *x, long double *ratio)
{
  const BsFormula *a = &term->density->formula, *b = &lead->density->formula;
  int sign;

  if (term->component != NULL && lead->component != NULL)
    return normal_ratio (term, lead, x, ratio);
  if (term->density == lead->density)
    *ratio = 0;
  else if (a->kind == BS_FORMULA_LAPLACE && b->kind == a->kind && a->scale == b->scale)
    {
      double between = CLAMP (*x, MIN (a->location, b->location), MAX (a->location, b->location));

      *ratio = (fabs (between - b->location) - fabs (between - a->location)) / a->scale;
    }
  else if (a->kind == BS_FORMULA_GAMMA && b->kind == a->kind && a->rate == b->rate
           && *x * a->rate > 10 * MAX (a->shape, b->shape))
    *ratio = (a->shape - b->shape) * logl ((long double) *x * a->rate)
             + (lgammal_r (b->shape, &sign) - lgammal_r (a->shape, &sign));
  else
    return FALSE;
  return TRUE;
}

/* One pass: the ratios to `lead`, if it is set. Returns the largest, and its term in `best`. */
static long double
compare (const BsClasses *classes, const BsComponent *kernels, const double *log_priors, const double *x,
         const double *logs, const Term *lead, Term *best, double *ratios, double *size)
{
  long double largest = -INFINITY;

  *size = 0;
  for (guint j = 0; j < classes->n; j++)
    {
      Term term = { .density = classes->densities[j], .log = logs[j] };

      ratios[j] = -INFINITY;
      for (guint k = 0; k < MAX (term.density->n_components, 1) && log_priors[j] > -INFINITY; k++)
        {
          long double ratio;
          double clamped;

          if (term.density->n_components > 0 || term.density->family->methods->nearest_kernel)
            {
              term.component = term.density->n_components > 0 ? &term.density->components[k] : &kernels[j];
              standardise (&term, x);
            }
          if (term.log == -INFINITY)
            continue;
          if (lead == NULL)
            ratio = term.log;
          else if (!direct_ratio (&term, lead, x, &ratio))
            {
              ratio = term.log - lead->log;
              if (fabsl (ratio) < 1e-9 * fabsl (lead->log))
                *size = (double) MIN (fabsl (lead->log), HUGE_LOG);
            }
          if (ratio > largest)
            {
              largest = ratio;
              *best = term;
            }
          clamped = (double) CLAMP (ratio, -HUGE_LOG, HUGE_LOG);
          ratios[j] = MAX (ratios[j], clamped) + log1p (exp (-fabs (ratios[j] - clamped)));
        }
    }
  return largest;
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
  return (double) MAX (lead.log, -G_MAXDOUBLE);
}
