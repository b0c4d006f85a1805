/* The binomial distribution. It is dragged by its mean, with the trials held. */
#include "math/families/family.h"

enum
{
  TRIALS,
  P,
};

static gboolean
prepare (BsDensity *self, GError **error)
{
  self->support.high = self->values[TRIALS];
  return TRUE;
}

static double
log_pdf (const BsDensity *self, double x)
{
  return dbinom (x, self->values[TRIALS], self->values[P], TRUE);
}

static double
cdf (const BsDensity *self, double x, gboolean upper)
{
  return pbinom (x, self->values[TRIALS], self->values[P], !upper, FALSE);
}

static void
centre_spread (const BsDensity *self, double *centre, double *spread)
{
  *centre = self->values[TRIALS] * self->values[P];
  *spread = sqrt (*centre * (1 - self->values[P]));
}

/* The variance is always below the mean. For a wider spread, a small p comes near enough. */
static void
like (double centre, double spread, double *values)
{
  double mean = centre > 0 ? centre : spread * spread, p = fmax (1 - spread * spread / mean, 0.1);

  values[TRIALS] = fmax (round (mean / p), ceil (mean));
  values[P] = mean / values[TRIALS];
}

static BsGrip
grip (const BsDensity *self, guint index)
{
  return (BsGrip){ self->values[TRIALS] * self->values[P], NAN };
}

static void
place (const BsDensity *self, guint index, double peak, double width, double *values)
{
  values[P] = peak / self->values[TRIALS];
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
};

const BsFamily bs_family_binomial = {
  .key = "binomial",
  .label = N_ ("Binomial"),
  .domain = BS_DOMAIN_COUNT,
  .layout = BS_LAYOUT_PARAMETERS,
  .n_parameters = 2,
  .parameters = {
    { "trials", N_ ("Trials"), BS_ROLE_TRIALS },
    { "p", N_ ("p"), BS_ROLE_PROBABILITY },
  },
  .methods = &methods,
};
