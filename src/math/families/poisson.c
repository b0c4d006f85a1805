/* The Poisson distribution. Its rate is its mean, in units of x. */
#include "math/families/family.h"

enum
{
  RATE,
};

static double
log_pdf (const BsDensity *self, double x)
{
  return dpois (x, self->values[RATE], TRUE);
}

static double
cdf (const BsDensity *self, double x, gboolean upper)
{
  return ppois (x, self->values[RATE], !upper, FALSE);
}

static void
centre_spread (const BsDensity *self, double *centre, double *spread)
{
  *centre = self->values[RATE];
  *spread = sqrt (self->values[RATE]);
}

static void
like (double centre, double spread, double *values)
{
  values[RATE] = centre > 0 ? centre : spread * spread;
}

static void
place (const BsDensity *self, guint index, double peak, double width, double *values)
{
  values[RATE] = bs_positive_peak (self, peak);
}

static gboolean
fit (double *x, gsize n, double *values)
{
  values[RATE] = bs_mean (x, n);
  return values[RATE] > 0;
}

static const BsFamilyMethods methods = {
  .support = { 0, INFINITY },
  .log_pdf = log_pdf,
  .cdf = cdf,
  .centre_spread = centre_spread,
  .like = like,
  .grip = bs_mean_grip,
  .place = place,
  .fit = fit,
};

const BsFamily bs_family_poisson = {
  .key = "poisson",
  .label = N_ ("Poisson"),
  .domain = BS_DOMAIN_COUNT,
  .n_parameters = 1,
  .parameters = {
    { "rate", N_ ("Rate"), BS_ROLE_SCALE },
  },
  .one_pass_fit = TRUE,
  .methods = &methods,
};
