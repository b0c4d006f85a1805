/* The sidebar's controls for two features or more. */
#include "model/decision/plane/edits.h"
#include "model/decision/plane/equation.h"
#include "model/decision/plane/plane.h"

static gboolean
choose_target (BsChange *change, GError **error)
{
  change->input.value--;
  return bs_edit_option (change, error);
}

static gboolean
choose_component (BsChange *change, GError **error)
{
  change->view.options[BS_OPTION_OPEN_CLASS] = change->i;
  change->i = BS_OPTION_COMPONENT;
  return bs_edit_option (change, error);
}

static gboolean
add_component (BsChange *change, GError **error)
{
  change->input.value = bs_decision (change->base)->classes.densities[change->i]->n_components;
  return bs_edit_add_component (change, error) && choose_component (change, error);
}

static void
add_features (BsForm *form, const BsDecision *problem, const guint pair[2])
{
  for (guint axis = 0; problem->n_features > 2 && axis < 2; axis++)
    {
      BsControl *choice =
          bs_form_choice (form, BS_EDIT (bs_edit_axis, axis, 0), axis ? _ ("Up") : _ ("Across"), pair[axis]);

      for (guint i = 0; i < problem->n_features; i++)
        bs_form_add_choice (form, choice, bs_feature_name (problem, i));
    }
  for (guint axis = 0; axis < 2; axis++)
    {
      guint i = pair[axis];

      bs_form_text (form, BS_EDIT (bs_edit_feature_name, i, 0),
                    bs_form_printf (form, _ ("Name %s"), bs_feature_symbol (i).text), problem->features[i]);
      if (!bs_decision_count_rows (&problem->parent))
        bs_form_icon_button (form, BS_EDIT (bs_edit_remove_feature, i, 0),
                             bs_form_printf (form, _ ("Remove the feature %s"), bs_feature_name (problem, i)),
                             "list-remove-symbolic");
    }
}

static BsControl *
add_tie (BsForm *form, const BsDecision *problem, BsTie tie, const char *label)
{
  BsControl *button = bs_form_button (form, BS_EDIT (bs_edit_tie, tie, 0), label);

  button->value = problem->tie == tie;
  return button;
}

static void
add_covariance_choices (BsForm *form, const BsDecision *problem, gboolean matrices)
{
  bs_form_heading (form, _ ("Covariances"));
  bs_form_card (form, "ties", 0, _ ("Covariances"), BS_INK);
  add_tie (form, problem, BS_TIE_ROUND, _ ("Equal, round"));
  add_tie (form, problem, BS_TIE_SHARED, _ ("Shared"))->beside = TRUE;
  add_tie (form, problem, BS_TIE_DIAGONAL, _ ("Diagonal"));
  add_tie (form, problem, BS_TIE_FREE, _ ("Free"))->beside = TRUE;
  bs_form_switch (form, BS_EDIT (bs_edit_option, BS_OPTION_MATRICES, 0), _ ("Type as matrices"), matrices);
}

void
bs_plane_controls (const BsScene *scene, BsForm *form)
{
  const BsDecision *problem = bs_scene_decision (scene);
  const double *options = scene->view.options;
  gboolean has_rows = bs_decision_count_rows (&problem->parent) > 0;

  bs_form_heading (form, _ ("Features"));
  bs_plane_add_feature_control (scene, form);
  bs_form_card (form, "plane", 0, NULL, BS_INK);
  add_features (form, problem, bs_decision_solution (scene->solution)->plane->pair);

  bs_form_choice_of (form, BS_EDIT (bs_edit_option, BS_OPTION_SHADING, 0), _ ("Show"),
                     (guint) options[BS_OPTION_SHADING],
                     (const char *[]){ _ ("Regions"), _ ("Posterior"), _ ("Where the error lies"), NULL });

  /* A click gives two numbers, and a row of more features would need the others made up. */
  if (has_rows && bs_decision_n_inputs (problem) == 2)
    {
      BsControl *choice =
          bs_form_choice (form, BS_EDIT (choose_target, BS_OPTION_ADD_TO, 0), _ ("A click"),
                          options[BS_OPTION_ADD_TO] < problem->classes.n ? (guint) (options[BS_OPTION_ADD_TO] + 1) : 0);
      bs_form_add_choice (form, choice, _ ("moves the probe"));
      for (guint k = 0; k < problem->classes.n; k++)
        bs_form_add_choice (form, choice, bs_form_printf (form, _ ("adds to %s"), bs_class_name (problem, k)));
    }
  /* With rows, the fit makes this choice. */
  if (!has_rows)
    add_covariance_choices (form, problem, options[BS_OPTION_MATRICES] != 0);
}

void
bs_plane_add_feature_control (const BsScene *scene, BsForm *form)
{
  const BsDecision *problem = bs_scene_decision (scene);

  if (bs_plane_can_add_feature (problem))
    bs_form_icon_button (form, BS_EDIT (bs_edit_add_feature, 0, 0), _ ("Add a feature"), "list-add-symbolic");
  /* An example keeps to the one button. */
  if (!problem->inputs.factors && bs_decision_can_add_factor (problem)
      && (problem->outcomes || !(problem->parent.borrowed & BS_BORROWED_TITLE)))
    bs_form_icon_button (form, BS_EDIT (bs_edit_add_factor, 0, 0), _ ("Add a yes-or-no feature"),
                         problem->outcomes ? "list-add-symbolic" : "view-list-symbolic");
}

/* Names the last control, which belongs to component c. */
static void
name_part (BsForm *form, const BsDensity *density, guint c, const char *key)
{
  const BsControl *control = form->controls->pdata[form->controls->len - 1];

  if (density->n_components > 1)
    bs_form_name (form, bs_form_printf (form, "%s (%u)", control->label, c + 1), "%u.%s", c + 1, key);
  else
    bs_form_name (form, NULL, "%s", key);
}

static void
add_component_choice (BsForm *form, const BsDensity *density, guint k, guint c)
{
  BsControl *choice = bs_form_choice (form, BS_EDIT (choose_component, k, 0), _ ("Component"), c);
  guint weight = density->components[c].mean - density->values - 1;

  for (guint i = 0; i < density->n_components; i++)
    bs_form_add_choice (form, choice, bs_form_printf (form, _ ("%1$u of %2$u"), i + 1, density->n_components));
  bs_form_icon_button (form, BS_EDIT (bs_edit_remove_component, k, c), _ ("Remove this component"),
                       "list-remove-symbolic");
  bs_form_share (form, BS_EDIT (bs_edit_parameter, k, weight), _ ("Weight"), density->components[c].weight);
  name_part (form, density, c, "weight");
}

static gboolean
is_correlated (BsTie tie)
{
  return tie == BS_TIE_FREE || tie == BS_TIE_SHARED;
}

/* The entry below the diagonal has an edit of its own, since no two controls may share one. */
static gboolean
edit_mirrored_covariance (BsChange *change, GError **error)
{
  return bs_edit_covariance (change, error);
}

static void
add_matrix (BsForm *form, const BsDecision *problem, const guint pair[2], guint k, guint c)
{
  const double *covariance = problem->classes.densities[k]->components[c].covariance;
  const BsEdit edits[2][2] = {
    { BS_EDIT (bs_edit_variance, k, BS_PART (c, 0)), BS_EDIT (bs_edit_covariance, k, c) },
    { BS_EDIT (edit_mirrored_covariance, k, c), BS_EDIT (bs_edit_variance, k, BS_PART (c, 1)) },
  };

  for (guint row = 0; row < 2; row++)
    {
      bs_form_label (form, row ? "" : _ ("Covariance"));
      for (guint column = 0; column < 2; column++)
        {
          const char *name =
              bs_form_printf (form, _ ("Covariance of %1$s and %2$s"), bs_feature_name (problem, pair[row]),
                              bs_feature_name (problem, pair[column]));
          BsControl *cell = bs_form_number (form, edits[row][column], name,
                                            covariance[pair[row] * problem->n_features + pair[column]]);

          cell->beside = cell->bare = TRUE;
          cell->disabled = row != column && !is_correlated (problem->tie);
        }
    }
}

static void
add_spreads (BsForm *form, const BsDecision *problem, const BsPlaneResults *plane, guint k, guint c)
{
  const BsComponent *component = &problem->classes.densities[k]->components[c];
  gboolean round = problem->tie == BS_TIE_ROUND;
  gsize d = problem->n_features;
  double correlation = component->covariance[plane->pair[0] * d + plane->pair[1]];

  for (guint axis = 0; axis < (round ? 1 : 2); axis++)
    {
      double sd = sqrt (component->covariance[plane->pair[axis] * (d + 1)]);
      double width = plane->extent[axis].high - plane->extent[axis].low;

      bs_form_slider (form, BS_EDIT (bs_edit_sd, k, BS_PART (c, axis)),
                      round ? _ ("SD") : bs_form_printf (form, _ ("SD %s"), bs_feature_symbol (plane->pair[axis]).text),
                      sd, (BsRange){ fmin (width / 80, sd / 2), fmax (width / 3, 2 * sd) }, BS_SCALE_LOG);
      name_part (form, problem->classes.densities[k], c,
                 round ? "sd" : bs_form_printf (form, "sd.%u", plane->pair[axis] + 1));
      correlation /= sd;
    }
  if (!is_correlated (problem->tie))
    return;

  BsRange range = bs_plane_correlation_range (component, d, plane->pair);
  double margin = (range.high - range.low) / 200;
  /* Translators: short for "Correlation". */
  bs_form_slider (form, BS_EDIT (bs_edit_correlation, k, c), _ ("Corr."), correlation,
                  (BsRange){ range.low + margin, range.high - margin }, BS_SCALE_LINEAR);
  name_part (form, problem->classes.densities[k], c, "correlation");
}

static void
add_shape (BsForm *form, const BsScene *scene, guint k, guint c)
{
  const BsDecision *problem = bs_scene_decision (scene);
  const BsPlaneResults *plane = bs_decision_solution (scene->solution)->plane;
  const BsDensity *density = problem->classes.densities[k];

  if (density->n_components > 1)
    add_component_choice (form, density, k, c);
  for (guint axis = 0; axis < 2; axis++)
    {
      BsRange extent = plane->extent[axis];

      bs_form_slider (form, BS_EDIT (bs_edit_mean, k, BS_PART (c, axis)),
                      bs_form_printf (form, _ ("Mean %s"), bs_feature_symbol (plane->pair[axis]).text),
                      density->components[c].mean[plane->pair[axis]], extent, BS_SCALE_LINEAR);
      name_part (form, density, c, bs_form_printf (form, "mean.%u", plane->pair[axis] + 1));
    }
  if (scene->view.options[BS_OPTION_MATRICES] != 0 && !form->unfolded)
    add_matrix (form, problem, plane->pair, k, c);
  else
    add_spreads (form, problem, plane, k, c);
}

void
bs_plane_class_controls (const BsScene *scene, guint k, BsForm *form)
{
  const BsDensity *density = bs_scene_decision (scene)->classes.densities[k];

  for (guint c = 0; c < density->n_components; c++)
    if (form->unfolded || c == bs_plane_open_component (&scene->view, density))
      add_shape (form, scene, k, c);
  bs_form_button (form, BS_EDIT (add_component, k, 0), _ ("Add Component"))->disabled =
      density->n_components == BS_MAX_COMPONENTS;
}
