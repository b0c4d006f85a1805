/* The uniform distribution, with both ends included. */
#include "math/families/family.h"

enum
{
  LOW,
  HIGH,
};

static double
length (const BsDensity *self)
{
  return self->values[HIGH] - self->values[LOW];
}

static gboolean
prepare (BsDensity *self, GError **error)
{
  if (!bs_check_ends (self->values[LOW], self->values[HIGH], error))
    return FALSE;
  self->support = (BsRange){ self->values[LOW], self->values[HIGH] };
  self->constants[0] = -log (length (self));
  self->formula.kind = BS_FORMULA_FLAT;
  return TRUE;
}

static double
log_pdf (const BsDensity *self, double x)
{
  return self->constants[0];
}

static double
cdf (const BsDensity *self, double x, gboolean upper)
{
  return (upper ? self->values[HIGH] - x : x - self->values[LOW]) / length (self);
}

static double
quantile (const BsDensity *self, double p, gboolean upper)
{
  return upper ? self->values[HIGH] - p * length (self) : self->values[LOW] + p * length (self);
}

static void
centre_spread (const BsDensity *self, double *centre, double *spread)
{
  *centre = (self->values[LOW] + self->values[HIGH]) / 2;
  *spread = length (self) / (2 * M_SQRT_3);
}

static void
like (double centre, double spread, double *values)
{
  values[LOW] = centre - M_SQRT_3 * spread;
  values[HIGH] = centre + M_SQRT_3 * spread;
}

static BsGrip
grip (const BsDensity *self, guint index)
{
  return (BsGrip){ (self->values[LOW] + self->values[HIGH]) / 2, self->values[HIGH] };
}

static void
place (const BsDensity *self, guint index, double peak, double width, double *values)
{
  double half = isnan (width) ? length (self) / 2 : width;

  values[LOW] = peak - half;
  values[HIGH] = peak + half;
}

static gboolean
fit (double *x, gsize n, double *values)
{
  gsl_stats_minmax (&values[LOW], &values[HIGH], x, 1, n);
  return TRUE;
}

static const BsFamilyMethods methods = {
  .support = { -INFINITY, INFINITY },
  .prepare = prepare,
  .log_pdf = log_pdf,
  .cdf = cdf,
  .quantile = quantile,
  .centre_spread = centre_spread,
  .extent = bs_bounded_extent,
  .like = like,
  .grip = grip,
  .place = place,
  .fit = fit,
};

const BsFamily bs_family_uniform = {
  .key = "uniform",
  .label = N_ ("Uniform"),
  .n_parameters = 2,
  .parameters = {
    { "low", N_ ("Low"), BS_ROLE_LOCATION },
    { "high", N_ ("High"), BS_ROLE_LOCATION },
  },
  .one_pass_fit = TRUE,
  .methods = &methods,
};
