/* The Laplace distribution: two exponential tails back to back. */
#include "math/families/family.h"

enum
{
  LOCATION,
  SCALE,
};

static gboolean
prepare (BsDensity *self, GError **error)
{
  self->constants[0] = -log (2 * self->values[SCALE]);
  self->kinks = &self->values[LOCATION];
  self->n_kinks = 1;
  self->formula = (BsFormula){ BS_FORMULA_LAPLACE, self->values[LOCATION], self->values[SCALE] };
  return TRUE;
}

static double
log_pdf (const BsDensity *self, double x)
{
  return self->constants[0] - fabs (x - self->values[LOCATION]) / self->values[SCALE];
}

static double
cdf (const BsDensity *self, double x, gboolean upper)
{
  double z = (x - self->values[LOCATION]) / self->values[SCALE], tail = exp (-fabs (z)) / 2;

  return (upper ? z > 0 : z < 0) ? tail : 1 - tail;
}

static double
quantile (const BsDensity *self, double p, gboolean upper)
{
  return self->values[LOCATION] + (upper ? -1 : 1) * self->values[SCALE] * log (2 * p);
}

static void
centre_spread (const BsDensity *self, double *centre, double *spread)
{
  *centre = self->values[LOCATION];
  *spread = M_SQRT2 * self->values[SCALE];
}

static void
like (double centre, double spread, double *values)
{
  values[LOCATION] = centre;
  values[SCALE] = spread / M_SQRT2;
}

static gboolean
fit (double *x, gsize n, double *values)
{
  values[LOCATION] = gsl_stats_median (x, 1, n);
  values[SCALE] = gsl_stats_absdev_m (x, 1, n, values[LOCATION]);
  return TRUE;
}

static const BsFamilyMethods methods = {
  .support = { -INFINITY, INFINITY },
  .prepare = prepare,
  .log_pdf = log_pdf,
  .cdf = cdf,
  .quantile = quantile,
  .centre_spread = centre_spread,
  .like = like,
  .grip = bs_location_scale_grip,
  .place = bs_location_scale_place,
  .fit = fit,
};

const BsFamily bs_family_laplace = {
  .key = "laplace",
  .label = N_ ("Laplace"),
  .n_parameters = 2,
  .parameters = {
    { "location", N_ ("Location"), BS_ROLE_LOCATION },
    { "scale", N_ ("Scale"), BS_ROLE_SCALE },
  },
  .methods = &methods,
};
