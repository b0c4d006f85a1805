/* The lognormal distribution: log x is normal. */
#include "math/families/family.h"

enum
{
  LOG_MEAN,
  LOG_SD,
};

static gboolean
prepare (BsDensity *self, GError **error)
{
  self->constants[0] = -M_LN_SQRT_2PI - log (self->values[LOG_SD]);
  self->end_orders[0] = INFINITY;
  self->formula = (BsFormula){ BS_FORMULA_LOGNORMAL, self->values[LOG_MEAN], self->values[LOG_SD] };
  return TRUE;
}

static double
log_pdf (const BsDensity *self, double x)
{
  double y = log (x), z = (y - self->values[LOG_MEAN]) / self->values[LOG_SD];

  return x == 0 ? -INFINITY : self->constants[0] - y - z * z / 2;
}

static double
cdf (const BsDensity *self, double x, gboolean upper)
{
  return plnorm (x, self->values[LOG_MEAN], self->values[LOG_SD], !upper, FALSE);
}

static double
quantile (const BsDensity *self, double p, gboolean upper)
{
  return qlnorm (p, self->values[LOG_MEAN], self->values[LOG_SD], !upper, FALSE);
}

static void
centre_spread (const BsDensity *self, double *centre, double *spread)
{
  double variance = self->values[LOG_SD] * self->values[LOG_SD];

  *centre = exp (self->values[LOG_MEAN] + variance / 2);
  *spread = *centre * sqrt (expm1 (variance));
}

static void
like (double centre, double spread, double *values)
{
  double mean = centre > 0 ? centre : 2 * spread, variance = bs_log1p_square (spread, mean);

  values[LOG_MEAN] = log (mean) - variance / 2;
  values[LOG_SD] = sqrt (variance);
}

/* On the log scale the curve is a normal bell round its mode, and the shoulder is one SD along it. */
static BsGrip
grip (const BsDensity *self, guint index)
{
  double log_mode = self->values[LOG_MEAN] - self->values[LOG_SD] * self->values[LOG_SD];

  return (BsGrip){ exp (log_mode), exp (log_mode + self->values[LOG_SD]) };
}

static void
place (const BsDensity *self, guint index, double peak, double width, double *values)
{
  peak = bs_positive_peak (self, peak);
  if (!isnan (width))
    values[LOG_SD] = log1p (width / peak);
  values[LOG_MEAN] = log (peak) + values[LOG_SD] * values[LOG_SD];
}

static const BsFamilyMethods methods = {
  .support = { 0, INFINITY },
  .prepare = prepare,
  .log_pdf = log_pdf,
  .cdf = cdf,
  .quantile = quantile,
  .centre_spread = centre_spread,
  .like = like,
  .grip = grip,
  .place = place,
  .open_support = TRUE,
};

const BsFamily bs_family_lognormal = {
  .key = "lognormal",
  .label = N_ ("Lognormal"),
  .n_parameters = 2,
  .parameters = {
    { "log_mean", N_ ("Mean of log"), BS_ROLE_LOG_LOCATION },
    { "log_sd", N_ ("SD of log"), BS_ROLE_SHAPE },
  },
  .estimator = BS_ESTIMATOR_LOG_MOMENTS,
  .one_pass_fit = TRUE,
  .methods = &methods,
};
