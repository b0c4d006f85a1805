/* A weighted sum of normals. The parameters describe one component. */
#include "math/families/family.h"

static gboolean
prepare (BsDensity *self, GError **error)
{
  guint stride = bs_normal_n_values (self->n_features) + 1, count = self->n_values / stride;
  double sum = 0;

  if (count < 1 || count > BS_MAX_COMPONENTS || self->n_values % stride)
    return bs_fail (error, _ ("“components” must hold from 1 to %d normal densities"), BS_MAX_COMPONENTS);
  for (gsize k = 0; k < count; k++)
    {
      double weight = self->values[k * stride];

      if (!(weight >= 0 && weight <= BS_MAX_NUMBER))
        return bs_fail (error, _ ("“weight” must be between 0 and %g, but is %.15g"), BS_MAX_NUMBER, weight);
      sum += weight;
    }
  if (sum == 0)
    return bs_fail (error, _ ("At least one “weight” must be above 0"));
  bs_normalise (self->values, count, stride, sum);
  return bs_components_prepare (self, count, TRUE, error);
}

static double
log_pdf (const BsDensity *self, double x)
{
  return bs_density_log_at (self, &x);
}

static double
cdf (const BsDensity *self, double x, gboolean upper)
{
  double sum = 0;

  for (const BsComponent *c = self->components; c < self->components + self->n_components; c++)
    sum += c->weight * pnorm (x, *c->mean, *c->cholesky, !upper, FALSE);
  return sum;
}

static void
centre_spread (const BsDensity *self, double *centre, double *spread)
{
  const BsComponent *end = self->components + self->n_components;
  double mean = 0, variance = 0;

  for (const BsComponent *c = self->components; c < end; c++)
    mean += c->weight * *c->mean;
  for (const BsComponent *c = self->components; c < end; c++)
    variance += c->weight * (*c->covariance + (*c->mean - mean) * (*c->mean - mean));
  *centre = mean;
  *spread = sqrt (variance);
}

/* Two equal humps. The SD is kept, since 0.8² + 0.6² = 1. */
static void
like (double centre, double spread, double *values)
{
  const double humps[] = { 0.5, centre - 0.8 * spread, 0.6 * spread, 0.5, centre + 0.8 * spread, 0.6 * spread };

  memcpy (values, humps, sizeof humps);
}

static const BsFamilyMethods methods = {
  .support = { -INFINITY, INFINITY },
  .prepare = prepare,
  .log_pdf = log_pdf,
  .cdf = cdf,
  .centre_spread = centre_spread,
  .extent = bs_components_extent,
  .landmarks = bs_components_landmarks,
  .like = like,
  .grip = bs_location_scale_grip,
  .place = bs_location_scale_place,
};

const BsFamily bs_family_mixture = {
  .key = "mixture",
  .label = N_ ("Mixture"),
  .layout = BS_LAYOUT_COMPONENTS,
  .n_parameters = 3,
  .parameters = {
    { "weight", N_ ("Weight"), BS_ROLE_PROBABILITY },
    { "mean", N_ ("Mean"), BS_ROLE_LOCATION },
    { "sd", N_ ("SD"), BS_ROLE_SCALE },
  },
  .estimator = BS_ESTIMATOR_EM,
  .multivariate = TRUE,
  .methods = &methods,
};
