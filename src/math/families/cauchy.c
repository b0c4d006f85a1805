/* The Cauchy distribution. It has no mean or SD, so its location and scale stand in. */
#include "math/families/family.h"

enum
{
  LOCATION,
  SCALE,
};

static gboolean
prepare (BsDensity *self, GError **error)
{
  self->constants[0] = -log (M_PI * self->values[SCALE]);
  self->end_orders[0] = self->end_orders[1] = 1;
  self->formula = (BsFormula){ BS_FORMULA_STUDENT, self->values[LOCATION], self->values[SCALE] };
  return TRUE;
}

static double
log_pdf (const BsDensity *self, double x)
{
  return self->constants[0] - bs_log1p_square (x - self->values[LOCATION], self->values[SCALE]);
}

static double
cdf (const BsDensity *self, double x, gboolean upper)
{
  return pcauchy (x, self->values[LOCATION], self->values[SCALE], !upper, FALSE);
}

static double
quantile (const BsDensity *self, double p, gboolean upper)
{
  return qcauchy (p, self->values[LOCATION], self->values[SCALE], !upper, FALSE);
}

static gboolean
fit (double *x, gsize n, double *values)
{
  double df;

  return bs_fit_student (x, NULL, n, (BsRange){ 1, 1 }, &df, &values[LOCATION], &values[SCALE]);
}

static const BsFamilyMethods methods = {
  .support = { -INFINITY, INFINITY },
  .prepare = prepare,
  .log_pdf = log_pdf,
  .cdf = cdf,
  .quantile = quantile,
  .centre_spread = bs_location_scale_centre_spread,
  .like = bs_location_scale_like,
  .grip = bs_location_scale_grip,
  .place = bs_location_scale_place,
  .fit = fit,
};

const BsFamily bs_family_cauchy = {
  .key = "cauchy",
  .label = N_ ("Cauchy"),
  .n_parameters = 2,
  .parameters = {
    { "location", N_ ("Location"), BS_ROLE_LOCATION },
    { "scale", N_ ("Scale"), BS_ROLE_SCALE },
  },
  .methods = &methods,
};
