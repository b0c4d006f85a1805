/* Student's t distribution, shifted and scaled. */
#include "math/families/family.h"

enum
{
  DF,
  LOCATION,
  SCALE,
};

#define USUAL_DF 5

static gboolean
prepare (BsDensity *self, GError **error)
{
  self->constants[0] = dt (0, self->values[DF], TRUE) - log (self->values[SCALE]);
  self->constants[1] = sqrt (self->values[DF]) * self->values[SCALE];
  self->end_orders[0] = self->end_orders[1] = self->values[DF];
  self->formula = (BsFormula){ BS_FORMULA_STUDENT, self->values[LOCATION], self->values[SCALE] };
  return TRUE;
}

static double
log_pdf (const BsDensity *self, double x)
{
  return self->constants[0]
         - (self->values[DF] + 1) / 2 * bs_log1p_square (x - self->values[LOCATION], self->constants[1]);
}

static double
cdf (const BsDensity *self, double x, gboolean upper)
{
  return pt ((x - self->values[LOCATION]) / self->values[SCALE], self->values[DF], !upper, FALSE);
}

/* The SD grows without bound as df falls to 2, so below 3 the factor at 3 stands in. */
static void
centre_spread (const BsDensity *self, double *centre, double *spread)
{
  *centre = self->values[LOCATION];
  *spread = self->values[SCALE] / sqrt (1 - 2 / fmax (self->values[DF], 3));
}

static void
like (double centre, double spread, double *values)
{
  values[DF] = USUAL_DF;
  values[LOCATION] = centre;
  values[SCALE] = spread * sqrt (1 - 2.0 / USUAL_DF);
}

/* For tails no heavier than a normal's the likelihood rises for ever with df, so df needs a ceiling. */
gboolean
bs_student_t_fit (double *x, const double *weights, gsize n, double *values)
{
  return bs_fit_student (x, weights, n, (BsRange){ 0.5, 1e4 }, &values[DF], &values[LOCATION], &values[SCALE]);
}

static gboolean
fit (double *x, gsize n, double *values)
{
  return bs_student_t_fit (x, NULL, n, values);
}

static const BsFamilyMethods methods = {
  .support = { -INFINITY, INFINITY },
  .prepare = prepare,
  .log_pdf = log_pdf,
  .cdf = cdf,
  .centre_spread = centre_spread,
  .like = like,
  .grip = bs_location_scale_grip,
  .place = bs_location_scale_place,
  .fit = fit,
};

const BsFamily bs_family_student_t = {
  .key = "student_t",
  .label = N_ ("Student’s t"),
  .n_parameters = 3,
  .parameters = {
    { "df", N_ ("Degrees of freedom"), BS_ROLE_SHAPE },
    { "location", N_ ("Location"), BS_ROLE_LOCATION },
    { "scale", N_ ("Scale"), BS_ROLE_SCALE },
  },
  .methods = &methods,
};
