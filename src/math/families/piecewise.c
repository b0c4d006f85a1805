/* A curve drawn through points. The heights stay as they were given, and the density is the curve over its area. */
#include "math/families/polyline.h"

enum
{
  X,
  HEIGHT,
};

static gboolean
check_point (const double (*points)[2], guint i, GError **error)
{
  if (!bs_check_value ("x", BS_ROLE_LOCATION, points[i][X], error)
      || !bs_check_value ("height", BS_ROLE_LOCATION, points[i][HEIGHT], error))
    return FALSE;
  if (points[i][HEIGHT] < 0)
    return bs_fail (error, _ ("Point %1$u of “points” has the height %2$.15g, but a height must be 0 or more"), i + 1,
                    points[i][HEIGHT]);
  if (i > 0 && points[i][X] < points[i - 1][X])
    return bs_fail (error, _ ("“points” must run from left to right, but point %u lies left of the one before"), i + 1);
  if (i > 1 && points[i][X] == points[i - 2][X])
    return bs_fail (error, _ ("Two “points” at one x make a jump, but point %u is the third there"), i + 1);
  return TRUE;
}

static gboolean
prepare (BsDensity *self, GError **error)
{
  guint n = self->n_values / 2;

  if (n < 2 || n > BS_MAX_POINTS || self->n_values % 2)
    return bs_fail (error, _ ("A curve takes from 2 to %d “points”"), BS_MAX_POINTS);
  for (guint i = 0; i < n; i++)
    if (!check_point ((const double (*)[2]) self->values, i, error))
      return FALSE;
  return bs_polyline_prepare (self, self->values, n) || bs_fail (error, _ ("The “points” enclose no area"));
}

/* A hump. With its points 1 apart, its variance is 17/30. */
static void
like (double centre, double spread, double *values)
{
  static const double heights[BS_LIKE_POINTS] = { 0, 1, 3, 1, 0 };

  for (gsize i = 0; i < BS_LIKE_POINTS; i++)
    {
      values[2 * i + X] = centre + ((double) i - 2) * spread * sqrt (30.0 / 17);
      values[2 * i + HEIGHT] = heights[i];
    }
}

static const BsFamilyMethods methods = { BS_POLYLINE_METHODS, .prepare = prepare, .like = like };

const BsFamily bs_family_piecewise = {
  .key = "piecewise",
  .label = N_ ("Drawn curve"),
  .layout = BS_LAYOUT_POINTS,
  .n_parameters = 2,
  .parameters = {
    { "x", "x", BS_ROLE_LOCATION },
    { "height", N_ ("Height"), BS_ROLE_LOCATION },
  },
  .methods = &methods,
};
