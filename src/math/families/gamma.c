/* The gamma distribution. */
#include "math/families/family.h"

enum
{
  SHAPE,
  RATE,
};

/* Up to here the direct formula loses under 1e-13 to cancellation. Beyond it, Rmath uses a saddle-point form. */
#define MAX_DIRECT_SHAPE 100

static gboolean
prepare (BsDensity *self, GError **error)
{
  self->constants[0] = log (self->values[RATE]);
  self->constants[1] = lgammafn (self->values[SHAPE]);
  self->end_orders[0] = self->values[SHAPE];
  self->formula = (BsFormula){ BS_FORMULA_GAMMA, .shape = self->values[SHAPE], .rate = self->values[RATE] };
  return TRUE;
}

static double
log_pdf (const BsDensity *self, double x)
{
  double shape = self->values[SHAPE], y = self->values[RATE] * x, log_rate = self->constants[0];

  if (isinf (y))
    return -INFINITY;
  if (shape == 1)
    return log_rate - y;
  if (shape > MAX_DIRECT_SHAPE && y > 1)
    return log_rate + dgamma (y, shape, 1, TRUE);
  return log_rate - self->constants[1] + (shape - 1) * (y >= DBL_MIN ? log (y) : log_rate + log (x)) - y;
}

static double
cdf (const BsDensity *self, double x, gboolean upper)
{
  return pgamma (self->values[RATE] * x, self->values[SHAPE], 1, !upper, FALSE);
}

static void
centre_spread (const BsDensity *self, double *centre, double *spread)
{
  *centre = self->values[SHAPE] / self->values[RATE];
  *spread = sqrt (self->values[SHAPE]) / self->values[RATE];
}

static void
like (double centre, double spread, double *values)
{
  double mean = centre > 0 ? centre : 2 * spread;

  values[SHAPE] = (mean / spread) * (mean / spread);
  values[RATE] = values[SHAPE] / mean;
}

/* The mode, or the mean where the mode is at 0. */
static BsGrip
grip (const BsDensity *self, guint index)
{
  double peak = (self->values[SHAPE] > 1 ? self->values[SHAPE] - 1 : self->values[SHAPE]) / self->values[RATE];

  return (BsGrip){ peak, peak + sqrt (self->values[SHAPE]) / self->values[RATE] };
}

static void
place (const BsDensity *self, guint index, double peak, double width, double *values)
{
  peak = bs_positive_peak (self, peak);
  if (self->values[SHAPE] <= 1 && isnan (width))
    values[RATE] = self->values[SHAPE] / peak;
  else if (self->values[SHAPE] <= 1 && width >= peak)
    like (peak, width, values);
  else
    {
      double sd = isnan (width) ? sqrt (self->values[SHAPE]) / self->values[RATE] : width;

      values[RATE] = (peak + hypot (peak, 2 * sd)) / (2 * sd * sd);
      values[SHAPE] = 1 + peak * values[RATE];
    }
}

/* Solves log shape − ψ(shape) = log mean − mean log by Newton's method in 1/shape (Minka 2002). */
static gboolean
fit (double *x, gsize n, double *values)
{
  double mean = bs_mean (x, n);
  BsPair sum = { 0 };

  for (gsize i = 0; i < n; i++)
    {
      double excess = (x[i] - mean) / mean;

      bs_pair_accumulate (&sum, fabs (excess) < 0.01 ? log1pmx (excess) : log (x[i] / mean) - excess);
    }

  /* Two terms of the asymptotic series give the start, and beyond a shape of 1e4 the answer. */
  double gap = -bs_pair_over (sum, (double) n), shape = (3 + sqrt (9 + 12 * gap)) / (12 * gap);
  if (!(gap > 0 && isfinite (gap)))
    return FALSE;
  for (guint step = 0; step < 20 && shape < 1e4; step++)
    shape = 1 / (1 / shape + (log (shape) - digamma (shape) - gap) / (shape - shape * shape * trigamma (shape)));
  values[SHAPE] = shape;
  values[RATE] = shape / mean;
  return TRUE;
}

static const BsFamilyMethods methods = {
  .support = { 0, INFINITY },
  .prepare = prepare,
  .log_pdf = log_pdf,
  .cdf = cdf,
  .centre_spread = centre_spread,
  .like = like,
  .grip = grip,
  .place = place,
  .fit = fit,
  .open_support = TRUE,
};

const BsFamily bs_family_gamma = {
  .key = "gamma",
  .label = N_ ("Gamma"),
  .n_parameters = 2,
  .parameters = {
    { "shape", N_ ("Shape"), BS_ROLE_SHAPE },
    { "rate", N_ ("Rate"), BS_ROLE_RATE },
  },
  .methods = &methods,
};
