#include "model/density-edits.h"

#include "model/density-points.h"
#include "model/shares.h"

gboolean
bs_change_density (BsChange *change, BsDensity *density, GError **error)
{
  return density && change->base->kind->set_density (bs_change_problem (change), change->i, density, error);
}

static guint
component_size (const BsDensity *density)
{
  guint d = density->n_features;

  return 1 + d + d * d;
}

BsDensity *
bs_density_with_input (const BsDensity *self, BsChange *change, GError **error)
{
  guint index = change->j;
  g_autofree double *values = g_memdup2 (self->values, self->n_values * sizeof *values);
  guint stride = self->family->layout == BS_LAYOUT_COMPONENTS ? component_size (self) : 1;
  const BsParameter *parameters = self->family->parameters;
  /* Such as a triangle's corners, which could not each be typed past the next. */
  gboolean rising = parameters[1].role == BS_ROLE_LOCATION && parameters[2].role == BS_ROLE_LOCATION;

  if (self->family->n_parameters == 3 && rising && change->input.typed)
    bs_carry_along (values, self->n_values, 1, index, change->input.value);
  else if (self->family->layout == BS_LAYOUT_PARAMETERS || index % stride)
    values[index] = change->input.value;
  else if (!bs_change_share (change, change->i, (BsShares){ values, self->n_values / stride, stride }, index / stride,
                             error))
    return NULL;
  return bs_density_new (self->family, self->n_features, values, self->n_values, self->samples, error);
}

gboolean
bs_edit_parameter (BsChange *change, GError **error)
{
  const BsDensity *old = bs_change_old_density (change);
  g_autoptr (BsDensity) density = bs_density_with_input (old, change, error);

  if (density && density->values[change->j] == old->values[change->j])
    return TRUE;
  return bs_change_density (change, g_steal_pointer (&density), error);
}

gboolean
bs_change_from_variance (BsChange *change, GError **error)
{
  if (!(change->input.value > 0))
    return bs_fail (error, _ ("a variance must be above 0"));
  change->input.value = sqrt (change->input.value);
  return TRUE;
}

gboolean
bs_edit_sd_squared (BsChange *change, GError **error)
{
  return bs_change_from_variance (change, error) && bs_edit_parameter (change, error);
}

gboolean
bs_edit_add_component (BsChange *change, GError **error)
{
  const BsDensity *old = bs_change_old_density (change);
  guint size = component_size (old), n = old->n_components;
  g_autofree double *values = g_new (double, (gsize) (n + 1) * size);
  double *added = values + (gsize) n * size;

  values[0] = 1;
  memcpy (values + (old->family->layout != BS_LAYOUT_COMPONENTS), old->values, old->n_values * sizeof *values);

  /* The new one stands clear of the last, so that it can be seen and grabbed. */
  memcpy (added, added - size, size * sizeof *values);
  added[1] += 3 * old->components[n - 1].cholesky[0];
  bs_shares_set ((BsShares){ values, n + 1, size }, n, 1.0 / (n + 1));
  return bs_change_density (
      change, bs_density_new (&bs_family_mixture, old->n_features, values, (n + 1) * size, NULL, error), error);
}

gboolean
bs_edit_remove_component (BsChange *change, GError **error)
{
  const BsDensity *old = bs_change_old_density (change);
  g_autofree double *values = g_memdup2 (old->values, old->n_values * sizeof *values);
  guint size = component_size (old), n = old->n_components, d = old->n_features;

  if (n < 2)
    return bs_fail (error, _ ("a mixture needs at least one component"));
  bs_shares_set ((BsShares){ values, n, size }, change->j, 0);
  bs_remove_item (values, size * sizeof *values, n, change->j);

  BsDensity *rest = n == 2 ? bs_density_new (&bs_family_normal, d, values + 1, size - 1, NULL, error)
                           : bs_density_new (&bs_family_mixture, d, values, (n - 1) * size, NULL, error);
  return bs_change_density (change, rest, error);
}

gboolean
bs_edit_peak (BsChange *change, GError **error)
{
  const BsDensity *old = bs_change_old_density (change);

  return change->input.value == bs_density_grip (old, change->j).peak
         || bs_change_density (change, bs_density_drag_peak (old, change->j, change->input.value), error);
}

gboolean
bs_edit_shoulder (BsChange *change, GError **error)
{
  const BsDensity *old = bs_change_old_density (change);

  return bs_change_density (change, bs_density_drag_shoulder (old, change->j, change->input.value), error);
}

BsDensity *
bs_density_with_family (const BsDensity *self, const BsFamily *family)
{
  double centre, spread;

  if (family == self->family)
    return bs_density_ref ((BsDensity *) self);
  bs_density_centre_spread (self, &centre, &spread);
  return bs_density_new_like (family, centre, spread);
}
