#include "model/density-form.h"

#include "model/density-points.h"
#include "model/numbers.h"
#include "model/shares.h"

#define MAX_LISTED_POINTS 40

static guint
component_size (const BsDensity *density)
{
  guint d = density->n_features;

  return d == 1 ? 3 : 1 + d + d * d;
}

static BsEdit
with_index (BsEdit edit, guint j)
{
  edit.j = (int) j;
  return edit;
}

BsControl *
bs_form_variance (BsForm *form, BsEdit edit, const char *label, double sd, BsRange range)
{
  double variance = sd * sd;

  /* The square of the root of 2 is to read 2. */
  return bs_form_slider (form, edit, label, bs_round_to (variance, 1e-14 * variance),
                         (BsRange){ range.low * range.low, range.high * range.high }, BS_SCALE_LOG);
}

void
bs_form_variance_switch (BsForm *form, const BsScene *scene, guint option)
{
  const BsProblem *problem = scene->solution->problem;

  if (problem->title)
    return;
  bs_form_card (form, "variances", 0, NULL, BS_INK);
  bs_form_switch (form, BS_EDIT (bs_edit_option, option, 0), _ (problem->kind->options[option].label),
                  scene->view.options[option] != 0);
}

gboolean
bs_change_from_variance (BsChange *change, GError **error)
{
  if (!(change->input.value > 0))
    return bs_fail (error, _ ("a variance must be above 0"));
  change->input.value = sqrt (change->input.value);
  return TRUE;
}

/* Names the last control, which holds this one of the density's values. */
static void
name_value (BsForm *form, const BsDensity *density, guint index)
{
  const BsParameter *parameter = &density->family->parameters[index % density->family->n_parameters];
  guint component = index / density->family->n_parameters + 1;

  if (density->family->layout == BS_LAYOUT_COMPONENTS)
    bs_form_name (form, bs_form_printf (form, "%s (%u)", _ (parameter->label), component), "%u.%s", component,
                  parameter->key);
  else
    bs_form_name (form, NULL, "%s", parameter->key);
}

static void
add_parameter (BsForm *form, const BsDensity *density, guint index, BsRange extent, const BsDensityEdits *edits)
{
  const BsParameter *parameter = &density->family->parameters[index % density->family->n_parameters];
  double value = density->values[index];
  double width = extent.high - extent.low, reach = fmax (fabs (extent.low), fabs (extent.high));
  BsRange range = { 0, 1 };
  BsScale scale = BS_SCALE_LOG;

  switch (parameter->role)
    {
    case BS_ROLE_LOCATION:
      scale = BS_SCALE_LINEAR;
      range = (BsRange){ fmin (extent.low, value - width / 10), fmax (extent.high, value + width / 10) };
      break;
    case BS_ROLE_LOG_LOCATION:
      scale = BS_SCALE_LINEAR;
      range = (BsRange){ fmin (log (reach) - 5, value - 1), fmax (log (reach) + 0.5, value + 1) };
      break;
    case BS_ROLE_PROBABILITY:
      scale = BS_SCALE_LINEAR;
      break;
    case BS_ROLE_SCALE:
      range = (BsRange){ fmin (width / 80, value / 2), fmax (width / 2, value * 2) };
      break;
    case BS_ROLE_RATE:
    case BS_ROLE_SHAPE:
      range = (BsRange){ value / 10, value * 10 };
      break;
    case BS_ROLE_TRIALS:
      scale = BS_SCALE_WHOLE;
      range = (BsRange){ 1, fmax (40, 2 * value) };
      break;
    }
  if (edits->variances && !form->unfolded && density->n_components && parameter->role == BS_ROLE_SCALE)
    bs_form_variance (form, with_index (edits->variance, index), _ ("Variance"), value, range);
  else
    bs_form_slider (form, with_index (edits->value, index), _ (parameter->label), value, range, scale);
  name_value (form, density, index);
}

static void
add_points (BsForm *form, const BsDensity *density, BsEdit edit)
{
  guint n = density->n_values / 2;

  for (guint i = 0; i < MIN (n, MAX_LISTED_POINTS); i++)
    {
      bs_form_label (form, bs_form_printf (form, _ ("Point %u"), i + 1));
      bs_form_icon_button (form, bs_point_edit (edit, BS_POINT_REMOVE, i),
                           bs_form_printf (form, _ ("Remove point %u"), i + 1), "window-close-symbolic")
          ->disabled = n == 2;
      for (guint up = 0; up < 2; up++)
        {
          BsControl *cell =
              bs_form_number (form, bs_point_edit (edit, up ? BS_POINT_SET_HEIGHT : BS_POINT_SET_X, i),
                              bs_form_printf (form, up ? _ ("Height of point %u") : _ ("x of point %u"), i + 1),
                              density->values[2 * i + up]);

          cell->beside = cell->bare = TRUE;
          bs_form_name (form, NULL, "%u.%s", i + 1, up ? "height" : "x");
        }
    }
  if (n > MAX_LISTED_POINTS)
    bs_form_note (form, bs_form_printf (form, _ ("The first %d points are shown. The document holds them all."),
                                        MAX_LISTED_POINTS));
  bs_form_button (form, bs_point_edit (edit, BS_POINT_APPEND, 0), _ ("Add Point"))->disabled = n == BS_MAX_POINTS;
}

void
bs_form_density (BsForm *form, const BsDensity *density, BsRange extent, const BsDensityEdits *edits)
{
  const double *values = density->values;

  if (density->family->layout == BS_LAYOUT_PARAMETERS)
    {
      for (guint k = 0; k < density->n_values; k++)
        add_parameter (form, density, k, extent, edits);
      return;
    }
  if (density->family->layout == BS_LAYOUT_POINTS)
    {
      bs_form_note (form, _ ("Heights are scaled to an area of 1."));
      bs_form_column (form, "x");
      bs_form_column (form, _ ("Height"));
      add_points (form, density, edits->point);
      return;
    }
  for (guint c = 0; c < density->n_components; c++)
    {
      guint at = c * component_size (density);

      bs_form_label (form, bs_form_printf (form, _ ("Component %u"), c + 1));
      bs_form_icon_button (form, with_index (edits->remove_component, c),
                           bs_form_printf (form, _ ("Remove component %u"), c + 1), "list-remove-symbolic");
      bs_form_share (form, with_index (edits->value, at), _ ("Weight"), values[at]);
      name_value (form, density, at);
      for (guint k = 1; k <= 2; k++)
        add_parameter (form, density, at + k, extent, edits);
    }
  bs_form_button (form, edits->add_component, _ ("Add Component"))->disabled =
      density->n_components == BS_MAX_COMPONENTS;
}

BsDensity *
bs_density_with_input (const BsDensity *self, BsChange *change, GError **error)
{
  guint index = change->j;
  g_autofree double *values = g_memdup2 (self->values, self->n_values * sizeof *values);
  guint stride = self->family->layout == BS_LAYOUT_COMPONENTS ? component_size (self) : 1;

  if (self->family == &bs_family_triangular && change->input.typed)
    bs_carry_along (values, self->n_values, 1, index, change->input.value);
  else if (self->family->layout == BS_LAYOUT_PARAMETERS || index % stride)
    values[index] = change->input.value;
  else if (!bs_change_share (change, change->i, (BsShares){ values, self->n_values / stride, stride }, index / stride,
                             error))
    return NULL;
  return bs_density_new (self->family, self->n_features, values, self->n_values, self->samples, error);
}

BsDensity *
bs_density_with_component (const BsDensity *self, GError **error)
{
  guint size = component_size (self), n = self->n_components;
  g_autofree double *values = g_new (double, (gsize) (n + 1) * size);
  double *added = values + (gsize) n * size;

  values[0] = 1;
  memcpy (values + (self->family->layout != BS_LAYOUT_COMPONENTS), self->values, self->n_values * sizeof *values);
  /* The new one stands clear of the last, so that it can be seen and grabbed. */
  memcpy (added, added - size, size * sizeof *values);
  added[1] += 3 * self->components[n - 1].cholesky[0];
  bs_shares_set ((BsShares){ values, n + 1, size }, n, 1.0 / (n + 1));
  return bs_density_new (&bs_family_mixture, self->n_features, values, (n + 1) * size, NULL, error);
}

BsDensity *
bs_density_without_component (const BsDensity *self, guint index, GError **error)
{
  g_autofree double *values = g_memdup2 (self->values, self->n_values * sizeof *values);
  gsize size = component_size (self), n = self->n_components;

  if (n < 2)
    {
      bs_fail (error, _ ("a mixture needs at least one component"));
      return NULL;
    }
  bs_shares_set ((BsShares){ values, n, size }, index, 0);
  memmove (values + index * size, values + (index + 1) * size, (n - index - 1) * size * sizeof *values);
  if (n == 2)
    return bs_density_new (&bs_family_normal, self->n_features, values + 1, size - 1, NULL, error);
  return bs_density_new (&bs_family_mixture, self->n_features, values, (n - 1) * size, NULL, error);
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
