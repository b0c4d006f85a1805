#include "model/density-form.h"

#include "model/density-points.h"
#include "model/numbers.h"
#include "model/view.h"

#define MAX_LISTED_POINTS 40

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

  if (problem->title || !bs_problem_has (problem, problem->kind->options[option].needs))
    return;
  bs_form_card (form, "variances", 0, NULL, BS_INK);
  bs_form_switch (form, BS_EDIT (bs_edit_option, option, 0), _ (problem->kind->options[option].label),
                  scene->view.options[option] != 0);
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
add_parameter (BsForm *form, const BsDensity *density, guint i, guint index, BsRange extent, gboolean variances)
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
  if (variances && !form->unfolded && density->n_components && parameter->role == BS_ROLE_SCALE)
    bs_form_variance (form, BS_EDIT (bs_edit_sd_squared, i, index), _ ("Variance"), value, range);
  else
    bs_form_slider (form, BS_EDIT (bs_edit_parameter, i, index), _ (parameter->label), value, range, scale);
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
bs_form_density (BsForm *form, const BsProblem *problem, guint i, BsRange extent, gboolean variances)
{
  const BsDensity *density = problem->kind->get_density (problem, i);

  if (density->family->layout == BS_LAYOUT_PARAMETERS)
    {
      for (guint k = 0; k < density->n_values; k++)
        add_parameter (form, density, i, k, extent, variances);
      return;
    }
  if (density->family->layout == BS_LAYOUT_POINTS)
    {
      bs_form_note (form, _ ("Heights are scaled to an area of 1."));
      bs_form_column (form, "x");
      bs_form_column (form, _ ("Height"));
      add_points (form, density, BS_EDIT (bs_edit_point, i, 0));
      return;
    }
  for (guint c = 0; c < density->n_components; c++)
    {
      guint at = c * density->family->n_parameters;

      bs_form_label (form, bs_form_printf (form, _ ("Component %u"), c + 1));
      bs_form_icon_button (form, BS_EDIT (bs_edit_remove_component, i, c),
                           bs_form_printf (form, _ ("Remove component %u"), c + 1), "list-remove-symbolic");
      bs_form_share (form, BS_EDIT (bs_edit_parameter, i, at), _ ("Weight"), density->values[at]);
      name_value (form, density, at);
      for (guint k = 1; k <= 2; k++)
        add_parameter (form, density, i, at + k, extent, variances);
    }
  bs_form_button (form, BS_EDIT (bs_edit_add_component, i, 0), _ ("Add Component"))->disabled =
      density->n_components == BS_MAX_COMPONENTS;
}
