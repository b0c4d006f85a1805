/* The normal distribution. Several features are handled as one component. */
#include "math/families/family.h"

enum
{
  MEAN,
  SD,
};

static gboolean
prepare (BsDensity *self, GError **error)
{
  if (self->n_features == 1)
    self->formula = (BsFormula){ BS_FORMULA_NORMAL, self->values[MEAN], self->values[SD] };
  return bs_components_prepare (self, 1, FALSE, error);
}

static double
log_pdf (const BsDensity *self, double x)
{
  double z = (x - self->values[MEAN]) / self->values[SD];

  return self->components->log_norm - z * z / 2;
}

static double
cdf (const BsDensity *self, double x, gboolean upper)
{
  return pnorm (x, self->values[MEAN], self->values[SD], !upper, FALSE);
}

static double
quantile (const BsDensity *self, double p, gboolean upper)
{
  return qnorm (p, self->values[MEAN], self->values[SD], !upper, FALSE);
}

static const BsFamilyMethods methods = {
  .support = { -INFINITY, INFINITY },
  .prepare = prepare,
  .log_pdf = log_pdf,
  .cdf = cdf,
  .quantile = quantile,
  .centre_spread = bs_location_scale_centre_spread,
  .extent = bs_components_extent,
  .landmarks = bs_components_landmarks,
  .like = bs_location_scale_like,
  .grip = bs_location_scale_grip,
  .place = bs_location_scale_place,
};

const BsFamily bs_family_normal = {
  .key = "normal",
  .label = N_ ("Normal"),
  .n_parameters = 2,
  .parameters = {
    { "mean", N_ ("Mean"), BS_ROLE_LOCATION },
    { "sd", N_ ("SD"), BS_ROLE_SCALE },
  },
  .estimator = BS_ESTIMATOR_MOMENTS,
  .one_pass_fit = TRUE,
  .multivariate = TRUE,
  .methods = &methods,
};
