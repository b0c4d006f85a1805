/* The exponential distribution. It is dragged by its mean. */
#include "math/families/family.h"

enum
{
  RATE,
};

static gboolean
prepare (BsDensity *self, GError **error)
{
  self->constants[0] = log (self->values[RATE]);
  self->formula = (BsFormula){ BS_FORMULA_GAMMA, .shape = 1, .rate = self->values[RATE] };
  return TRUE;
}

static double
log_pdf (const BsDensity *self, double x)
{
  return self->constants[0] - self->values[RATE] * x;
}

static double
cdf (const BsDensity *self, double x, gboolean upper)
{
  return upper ? exp (-self->values[RATE] * x) : -expm1 (-self->values[RATE] * x);
}

static double
quantile (const BsDensity *self, double p, gboolean upper)
{
  return -(upper ? log (p) : log1p (-p)) / self->values[RATE];
}

static void
centre_spread (const BsDensity *self, double *centre, double *spread)
{
  *centre = *spread = 1 / self->values[RATE];
}

static void
like (double centre, double spread, double *values)
{
  values[RATE] = 1 / (centre > 0 ? centre : spread);
}

static void
place (const BsDensity *self, guint index, double peak, double width, double *values)
{
  values[RATE] = 1 / bs_positive_peak (self, peak);
}

static gboolean
fit (double *x, gsize n, double *values)
{
  values[RATE] = 1 / bs_mean (x, n);
  return isfinite (values[RATE]);
}

static const BsFamilyMethods methods = {
  .support = { 0, INFINITY },
  .prepare = prepare,
  .log_pdf = log_pdf,
  .cdf = cdf,
  .quantile = quantile,
  .centre_spread = centre_spread,
  .like = like,
  .grip = bs_mean_grip,
  .place = place,
  .fit = fit,
};

const BsFamily bs_family_exponential = {
  .key = "exponential",
  .label = N_ ("Exponential"),
  .n_parameters = 1,
  .parameters = {
    { "rate", N_ ("Rate"), BS_ROLE_RATE },
  },
  .one_pass_fit = TRUE,
  .methods = &methods,
};
