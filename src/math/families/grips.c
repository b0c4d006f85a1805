/* Densities made from a wanted shape: a centre and spread, or a dragged peak or shoulder. */
#include "math/families/family.h"

static void
clamp_by_roles (const BsFamily *family, double *values, guint n_values)
{
  for (guint i = 0; i < n_values; i++)
    {
      BsRange range = bs_role_range (family->parameters[i % family->n_parameters].role);

      values[i] = fmin (fmax (values[i], range.low), range.high);
    }
}

/* The narrowest width that still shows at this distance from 0. */
static double
least_width (double x)
{
  return fmax (BS_MIN_SCALE, 4 * DBL_EPSILON * fabs (x));
}

BsDensity *
bs_density_new_like (const BsFamily *family, double centre, double spread)
{
  double values[2 * BS_LIKE_POINTS], limit = BS_MAX_NUMBER / 4;
  guint n_values = family->n_parameters
                   * (family->layout == BS_LAYOUT_COMPONENTS ? BS_LIKE_COMPONENTS
                      : family->layout == BS_LAYOUT_POINTS   ? BS_LIKE_POINTS
                                                             : 1);

  g_return_val_if_fail (family->methods->like, NULL);

  centre = fmin (fmax (centre, -limit), limit);
  family->methods->like (centre, fmin (fmax (spread, least_width (centre)), limit), values);
  clamp_by_roles (family, values, n_values);
  return bs_density_new (family, 1, values, n_values, NULL, NULL);
}

guint
bs_density_n_grips (const BsDensity *self)
{
  return self->n_features == 1 && self->family->methods->grip ? MAX (self->n_components, 1) : 0;
}

BsGrip
bs_density_grip (const BsDensity *self, guint index)
{
  return self->family->methods->grip (self, index);
}

static BsDensity *
place (const BsDensity *self, guint index, double peak, double width)
{
  g_autofree double *values = g_memdup2 (self->values, self->n_values * sizeof *values);

  peak = CLAMP (peak, -BS_MAX_NUMBER, BS_MAX_NUMBER);
  self->family->methods->place (self, index, peak, width, values);
  clamp_by_roles (self->family, values, self->n_values);

  BsDensity *placed = bs_density_new (self->family, 1, values, self->n_values, NULL, NULL);
  return placed ? placed : bs_density_ref ((BsDensity *) self);
}

BsDensity *
bs_density_drag_peak (const BsDensity *self, guint index, double x)
{
  return place (self, index, x, NAN);
}

BsDensity *
bs_density_drag_shoulder (const BsDensity *self, guint index, double x)
{
  double peak = bs_density_grip (self, index).peak;

  return place (self, index, peak, fmin (fmax (fabs (x - peak), least_width (peak)), BS_MAX_NUMBER));
}

/* Where a location and the scale after it lie among the values. */
static guint
location_index (const BsDensity *self, guint index)
{
  return (index + 1) * self->family->n_parameters - 2;
}

void
bs_location_scale_centre_spread (const BsDensity *self, double *centre, double *spread)
{
  *centre = self->values[location_index (self, 0)];
  *spread = self->values[location_index (self, 0) + 1];
}

void
bs_location_scale_like (double centre, double spread, double *values)
{
  values[0] = centre;
  values[1] = spread;
}

BsGrip
bs_location_scale_grip (const BsDensity *self, guint index)
{
  const double *location = self->values + location_index (self, index);

  return (BsGrip){ location[0], location[0] + location[1] };
}

void
bs_location_scale_place (const BsDensity *self, guint index, double peak, double width, double *values)
{
  values[location_index (self, index)] = peak;
  if (!isnan (width))
    values[location_index (self, index) + 1] = width;
}

BsGrip
bs_mean_grip (const BsDensity *self, guint index)
{
  double mean, spread;

  self->family->methods->centre_spread (self, &mean, &spread);
  return (BsGrip){ mean, NAN };
}
