/* The triangular distribution. Its mode may lie at either end. */
#include "math/families/polyline.h"

enum
{
  LOW,
  MODE,
  HIGH,
};

/* The upper side is too short to drag by when it is under this share of the lower. */
#define SHORT_SIDE 0.3

static gboolean
prepare (BsDensity *self, GError **error)
{
  double low = self->values[LOW], mode = self->values[MODE], high = self->values[HIGH];

  if (!bs_check_ends (low, high, error))
    return FALSE;
  if (mode < low || mode > high)
    return bs_fail (error, _ ("“mode” must be between “low” and “high”, %1$.15g and %2$.15g, but is %3$.15g"), low,
                    high, mode);
  return bs_polyline_prepare (self, (double[]){ low, 0, mode, 1, high, 0 }, 3);
}

static void
like (double centre, double spread, double *values)
{
  values[LOW] = centre - sqrt (6) * spread;
  values[MODE] = centre;
  values[HIGH] = centre + sqrt (6) * spread;
}

static BsGrip
grip (const BsDensity *self, guint index)
{
  const double *values = self->values;
  gboolean short_side = values[HIGH] - values[MODE] < SHORT_SIDE * (values[MODE] - values[LOW]);

  return (BsGrip){ values[MODE], values[short_side ? LOW : HIGH] };
}

static void
place (const BsDensity *self, guint index, double peak, double width, double *values)
{
  double stretch = isnan (width) ? 1 : width / fabs (grip (self, 0).shoulder - self->values[MODE]);

  for (guint i = LOW; i <= HIGH; i++)
    values[i] = peak + stretch * (self->values[i] - self->values[MODE]);
}

static const BsFamilyMethods methods = {
  BS_POLYLINE_METHODS, .prepare = prepare, .like = like, .grip = grip, .place = place,
};

const BsFamily bs_family_triangular = {
  .key = "triangular",
  .label = N_ ("Triangular"),
  .n_parameters = 3,
  .parameters = {
    { "low", N_ ("Low"), BS_ROLE_LOCATION },
    { "mode", N_ ("Mode"), BS_ROLE_LOCATION },
    { "high", N_ ("High"), BS_ROLE_LOCATION },
  },
  .methods = &methods,
};
