#include "model/decision/edits.h"
#include "model/decision/factors.h"
#include "model/decision/plane/plane.h"
#include "model/decision/rows/rows.h"
#include "model/decision/words.h"
#include "model/density-form.h"

/* Past these, one class at a time shows its parameters. */
#define MAX_OPEN_CLASSES 5
#define MAX_OPEN_VALUES 40

#define MAX_TABLE_OUTCOMES 40
#define MAX_TABLE_CLASSES 3

/* A kernel density needs rows, and rows tie the problem to their domain. */
static gboolean
is_offered (const BsDecision *self, guint k, const BsFamily *family)
{
  if (family->from_samples)
    return family == self->classes.densities[k]->family;
  return family->domain == bs_decision_domain (self) || !bs_decision_count_rows (&self->parent);
}

static gboolean
choose_family (BsChange *change, GError **error)
{
  const BsFamily *const *family = bs_families;

  for (int skipped = 0;
       !is_offered (bs_decision (change->base), change->i, *family) || skipped++ < change->input.value;)
    family++;
  return bs_change_family (change, *family, error);
}

static gboolean
open_class (BsChange *change, GError **error)
{
  double *open = &change->view.options[BS_OPTION_OPEN_CLASS];

  *open = *open == change->i ? -1 : change->i;
  return TRUE;
}

static void
add_family_choice (BsForm *form, const BsDecision *self, guint k)
{
  BsControl *choice = bs_form_choice (form, BS_EDIT (choose_family, k, 0), _ ("Family"), 0);

  choice->beside = choice->bare = TRUE;
  for (const BsFamily *const *family = bs_families; *family; family++)
    {
      if (*family == self->classes.densities[k]->family)
        choice->value = choice->choices->len;
      if (is_offered (self, k, *family))
        bs_form_add_choice (form, choice, _ ((*family)->label));
    }
}

static gboolean
has_table (const BsDecision *self)
{
  return self->outcomes && self->classes.n <= MAX_TABLE_CLASSES;
}

/* The sliders above are not in the user's units. */
static void
add_scale_note (BsForm *form, const BsScene *scene)
{
  const BsDecision *self = bs_scene_decision (scene);
  guint shown[2] = { 0 };

  if (self->n_features > 1)
    bs_decision_find_pair (self, &scene->view, shown);
  if (self->inputs.scales[shown[0]].kind == BS_TRANSFORM_LINEAR
      && self->inputs.scales[shown[1]].kind == BS_TRANSFORM_LINEAR)
    return;

  g_autofree char *first = bs_decision_scaled_name (self, shown[0]), *second = bs_decision_scaled_name (self, shown[1]);
  bs_form_note (form, self->n_features > 1
                          ? bs_form_printf (form, _ ("The density is of %1$s and %2$s."), first, second)
                          : bs_form_printf (form, _ ("The density is of %s."), first));
}

static void
add_class (BsForm *form, const BsScene *scene, guint k, gboolean folds)
{
  const BsDecision *self = bs_scene_decision (scene);
  const BsDensity *density = self->classes.densities[k];
  gboolean open = !folds || form->unfolded || scene->view.options[BS_OPTION_OPEN_CLASS] == k;

  bs_form_card (form, "class", k, bs_class_name (self, k), (int) k);
  form->owner = self->names[k];
  bs_form_text (form, BS_EDIT (bs_edit_class_name, k, 0), _ ("Name"), self->names[k])->bare = TRUE;
  if (self->n_features == 1 && open)
    add_family_choice (form, self, k);
  if (self->classes.n > 2)
    bs_form_icon_button (form, BS_EDIT (bs_edit_remove_class, k, 0), _ ("Remove this class"), "list-remove-symbolic");
  if (folds)
    bs_form_icon_button (form, BS_EDIT (open_class, k, 0), _ ("Show or hide the parameters"),
                         open ? "pan-down-symbolic" : "pan-end-symbolic");
  bs_form_share (form, BS_EDIT (bs_edit_prior, k, 0), _ ("Prior"), self->classes.priors[k]);
  bs_form_name (form, NULL, "prior");

  if (!open || (has_table (self) && !form->unfolded))
    return;
  if (self->n_features > 1)
    bs_plane_class_controls (scene, k, form);
  else if (!self->outcomes)
    bs_form_density (form, &self->parent, k, bs_decision_solution (scene->solution)->extent,
                     scene->view.options[BS_OPTION_VARIANCES] != 0);
  else
    for (guint i = 0; i < MIN (density->n_values, MAX_TABLE_OUTCOMES); i++)
      {
        bs_form_share (form, BS_EDIT (bs_edit_parameter, k, i), bs_outcome_name (self, i), density->values[i]);
        bs_form_name (form, NULL, "p.%s", self->outcomes[i]);
      }
  add_scale_note (form, scene);
}

/* A row an outcome and, while they fit, a column a class. */
static void
add_outcomes (BsForm *form, const BsDecision *self)
{
  guint n = g_strv_length (self->outcomes), columns = has_table (self) ? self->classes.n : 0;

  bs_form_heading (form, columns ? _ ("P(outcome | class)") : _ ("Outcomes"));
  bs_form_icon_button (form, BS_EDIT (bs_edit_add_outcome, 0, 0), _ ("Add an outcome"), "list-add-symbolic");
  bs_form_card (form, "outcomes", 0, NULL, BS_INK);
  for (guint k = 0; k < columns; k++)
    {
      if (k == 0)
        bs_form_label (form, "");
      bs_form_column (form, bs_class_name (self, k));
    }
  for (guint i = 0; i < MIN (n, MAX_TABLE_OUTCOMES); i++)
    {
      bs_form_text (form, BS_EDIT (bs_edit_outcome_name, 0, i), _ ("Name of the outcome"), self->outcomes[i])->bare =
          TRUE;
      if (n > 2)
        bs_form_icon_button (form, BS_EDIT (bs_edit_remove_outcome, 0, i), _ ("Remove this outcome"),
                             "list-remove-symbolic");
      for (guint k = 0; k < columns; k++)
        {
          const char *name = bs_form_printf (form, "P(%s | %s)", bs_outcome_name (self, i), bs_class_name (self, k));
          BsControl *cell =
              bs_form_number (form, BS_EDIT (bs_edit_parameter, k, i), name, self->classes.densities[k]->values[i]);

          cell->beside = cell->bare = cell->is_share = TRUE;
        }
    }
  if (n > MAX_TABLE_OUTCOMES)
    bs_form_note (form, bs_form_printf (form, _ ("The first %d outcomes are shown. The document holds them all."),
                                        MAX_TABLE_OUTCOMES));
}

void
bs_decision_controls (const BsScene *scene, BsForm *form)
{
  const BsDecision *self = bs_scene_decision (scene);
  guint values = 0;

  if (bs_decision_count_rows (&self->parent))
    bs_data_controls (scene, form);
  if (self->inputs.factors)
    bs_factors_controls (scene, form);
  if (self->n_features > 1)
    bs_plane_controls (scene, form);

  for (guint k = 0; k < self->classes.n; k++)
    values += self->n_features > 1 ? 6 : self->classes.densities[k]->n_values;
  bs_form_heading (form, _ ("Classes"));
  bs_form_icon_button (form, BS_EDIT (bs_edit_add_class, 0, 0), _ ("Add a class"), "list-add-symbolic")->disabled =
      self->classes.n == BS_MAX_CLASSES;
  for (guint k = 0; k < self->classes.n; k++)
    add_class (form, scene, k, !has_table (self) && (self->classes.n > MAX_OPEN_CLASSES || values > MAX_OPEN_VALUES));
  if (!bs_decision_is_fitted (self))
    bs_form_variance_switch (form, scene, BS_OPTION_VARIANCES);
  if (self->outcomes && !bs_factors_list_all (self, form))
    add_outcomes (form, self);

  bs_decision_rule_controls (scene, form);
}
