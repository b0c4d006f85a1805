/* The factors in the sidebar: which combination is shown, and a table of each one's probabilities. */
#include "model/decision/edits.h"
#include "model/decision/factors.h"
#include "model/decision/plane/equation.h"
#include "model/decision/words.h"
#include "model/view.h"

#define MAX_LISTED_OUTCOMES 40
#define MAX_TABLE_CLASSES 3
/* In a new factor, the chance of its second outcome in every other class. */
#define NEW_CHANCE 0.75

/* The factors of a problem that is not yet shared, to be changed. */
static BsFactors *
own_factors (BsDecision *self)
{
  g_autoptr (BsFactors) shared = self->inputs.factors;

  return self->inputs.factors = bs_factors_copy (shared);
}

void
bs_factors_add_class (BsDecision *self, guint k)
{
  BsFactors *factors = self->inputs.factors ? own_factors (self) : NULL;

  for (guint f = 0; f < bs_factors_count (factors); f++)
    factors->tables[f][k] = bs_density_ref (factors->tables[f][k - 1]);
}

void
bs_factors_remove_class (BsDecision *self, guint k)
{
  BsFactors *factors = self->inputs.factors ? own_factors (self) : NULL;

  for (guint f = 0; f < bs_factors_count (factors); f++)
    {
      bs_density_unref (factors->tables[f][k]);
      bs_remove_item (factors->tables[f], sizeof (gpointer), BS_MAX_CLASSES, k);
    }
}

/* i is a factor and a class, and j an outcome. */
static gboolean
edit_chance (BsChange *change, GError **error)
{
  guint f = change->i / BS_MAX_CLASSES, k = change->i % BS_MAX_CLASSES;
  BsDensity **table = &own_factors (bs_change_problem (change))->tables[f][k];

  /* Its set of shares is apart from those of the classes' densities. */
  change->i += BS_MAX_CLASSES;

  BsDensity *edited = bs_density_with_input (*table, change, error);
  if (!edited)
    return FALSE;
  bs_density_unref (*table);
  *table = edited;
  return TRUE;
}

/* i is a factor, or −1 for the one categorical feature before them. */
static gboolean
edit_factor_name (BsChange *change, GError **error)
{
  BsDecision *self = bs_change_problem (change);

  return bs_decision_name_input (self, self->n_features + change->i, change->input.text, error);
}

static gboolean
choose_outcome (BsChange *change, GError **error)
{
  const BsDecision *self = bs_decision (change->base);

  change->view.probe[self->n_features + change->i] =
      change->input.value < g_strv_length (self->factor_outcomes[change->i]) ? change->input.value : BS_UNKNOWN;
  return TRUE;
}

/* Yes-or-no factors that were typed in need only a row each. */
static gboolean
has_short_table (const BsDecision *self)
{
  gboolean binary = self->inputs.factors && self->classes.n <= MAX_TABLE_CLASSES && !bs_decision_is_fitted (self);

  for (guint f = 0; f < bs_decision_n_factors (self); f++)
    binary &= g_strv_length (self->factor_outcomes[f]) == 2;
  return binary;
}

gboolean
bs_factors_list_all (const BsDecision *self, const BsForm *form)
{
  return has_short_table (self) && self->outcomes && g_strv_length (self->outcomes) == 2 && !form->unfolded;
}

gboolean
bs_decision_can_add_factor (const BsDecision *self)
{
  return bs_decision_n_inputs (self) < BS_MAX_FEATURES && !bs_decision_is_fitted (self);
}

gboolean
bs_edit_add_factor (BsChange *change, GError **error)
{
  BsDecision *self = bs_change_problem (change);

  if (!bs_decision_can_add_factor (self))
    return bs_fail (error, _ ("only a problem without rows can have a factor added, up to %d"), BS_MAX_FEATURES);

  BsFactors *factors = own_factors (self);
  guint f = factors->n++;
  for (guint k = 0; k < self->classes.n; k++)
    {
      double chance = k % 2 ? NEW_CHANCE : 1 - NEW_CHANCE;

      factors->tables[f][k] =
          bs_density_new (&bs_family_categorical, 1, (double[]){ 1 - chance, chance }, 2, NULL, NULL);
    }
  self->factor_outcomes[f] = g_strdupv ((char *[]){ (char *) "0", (char *) "1", NULL });
  for (guint number = self->n_features + f; !self->factor_names[f]; number++)
    bs_decision_name_input (self, self->n_features + f, bs_feature_symbol (number).text, NULL);
  bs_decision_set_rule (self, BS_RULE_BAYES, NULL);
  change->view.probe[self->n_features + f] = NAN;
  change->view.options[BS_OPTION_OPEN_FACTORS] = !has_short_table (self);
  return TRUE;
}

static gboolean
remove_factor (BsChange *change, GError **error)
{
  BsDecision *self = bs_change_problem (change);
  BsFactors *factors = own_factors (self);
  guint f = change->i, n = factors->n--;

  for (guint k = 0; k < self->classes.n; k++)
    bs_density_unref (factors->tables[f][k]);
  g_free (self->factor_names[f]);
  g_strfreev (self->factor_outcomes[f]);
  bs_remove_item (factors->tables, sizeof *factors->tables, n, f);
  bs_remove_item (self->factor_names, sizeof (gpointer), n, f);
  bs_remove_item (self->factor_outcomes, sizeof (gpointer), n, f);
  if (!factors->n)
    g_clear_pointer (&self->inputs.factors, bs_factors_unref);
  bs_view_reset_probe (&change->view);
  return TRUE;
}

/* Of input i's outcome in class k. */
static void
add_cell (BsForm *form, const BsDecision *self, guint i, guint k, guint outcome)
{
  BsEdit edit = i < self->n_features ? BS_EDIT (bs_edit_parameter, k, outcome)
                                     : BS_EDIT (edit_chance, (i - self->n_features) * BS_MAX_CLASSES + k, outcome);
  const char *name = bs_form_printf (form, "P(%s = %s | %s)", bs_feature_name (self, i),
                                     bs_name_shown (bs_input_outcomes (self, i)[outcome]), bs_class_name (self, k));
  BsControl *cell = bs_form_number (form, edit, name, bs_input_density (self, i, k)->values[outcome]);

  cell->beside = cell->bare = cell->is_share = TRUE;
  bs_form_name (form, NULL, "%s.p.%s.%s", self->names[k], bs_input_name (self, i),
                bs_input_outcomes (self, i)[outcome]);
}

/* A row a feature, with nothing between the cells for Tab to stop at. */
static void
add_short_table (BsForm *form, const BsDecision *self, guint first)
{
  bs_form_label (form, "");
  for (guint k = 0; k < self->classes.n; k++)
    bs_form_column (form, bs_class_name (self, k));
  for (guint i = first; i < bs_decision_n_inputs (self); i++)
    {
      bs_form_label (form, bs_form_printf (form, "P(%s = %s | ω)", bs_feature_name (self, i),
                                           bs_name_shown (bs_input_outcomes (self, i)[1])));
      for (guint k = 0; k < self->classes.n; k++)
        add_cell (form, self, i, k, 1);
    }
}

/* A row an outcome and a column a class, or only the open class where they are many. */
static void
add_table (BsForm *form, const BsScene *scene, int f)
{
  const BsDecision *self = bs_scene_decision (scene);
  gboolean all = form->unfolded || self->classes.n <= MAX_TABLE_CLASSES;
  guint first = all ? 0 : (guint) CLAMP (scene->view.options[BS_OPTION_OPEN_CLASS], 0, self->classes.n - 1.0);
  guint end = all ? self->classes.n : first + 1;
  guint input = self->n_features + f;
  GStrv outcomes = bs_input_outcomes (self, input);

  bs_form_card (form, "factor", input, bs_feature_name (self, input), BS_INK);
  bs_form_text (form, BS_EDIT (edit_factor_name, f, 0), _ ("Name"), bs_input_name (self, input))->bare = TRUE;
  if (!bs_decision_is_fitted (self) && f >= 0)
    bs_form_icon_button (form, BS_EDIT (remove_factor, f, 0), _ ("Remove this factor"), "list-remove-symbolic");
  bs_form_label (form, "");
  for (guint k = first; k < end; k++)
    bs_form_column (form, bs_class_name (self, k));
  for (guint i = 0; outcomes[i] && i < MAX_LISTED_OUTCOMES; i++)
    {
      bs_form_text (form, BS_EDIT (bs_edit_outcome_name, input, i), _ ("Name of the outcome"), outcomes[i])->bare =
          TRUE;
      for (guint k = first; k < end; k++)
        add_cell (form, self, input, k, i);
    }
}

static void
add_choices (BsForm *form, const BsScene *scene)
{
  const BsDecision *self = bs_scene_decision (scene);

  bs_form_heading (form, _ ("The plot is for"));
  bs_form_card (form, "factors", 0, NULL, BS_INK);
  for (guint f = 0; f < bs_decision_n_factors (self); f++)
    {
      guint n_outcomes = g_strv_length (self->factor_outcomes[f]);
      BsControl *choice = bs_form_choice (
          form, BS_EDIT (choose_outcome, f, 0), bs_name_shown (self->factor_names[f]),
          (guint) fmin (bs_decision_probe_value (self, &scene->view, self->n_features + f), n_outcomes));

      for (guint i = 0; i <= n_outcomes; i++)
        bs_form_add_choice (form, choice,
                            i < n_outcomes ? bs_name_shown (self->factor_outcomes[f][i]) : _ ("(unknown)"));
    }
}

static void
add_typed_card (BsForm *form, const BsScene *scene)
{
  const BsDecision *self = bs_scene_decision (scene);
  gboolean brief = has_short_table (self) && scene->view.options[BS_OPTION_OPEN_FACTORS] == 0 && !form->unfolded;

  bs_form_heading (form, _ ("Independent features"));
  if (brief)
    bs_form_icon_button (form, BS_EDIT (remove_factor, bs_decision_n_factors (self) - 1, 0),
                         _ ("Remove the last feature"), "list-remove-symbolic");
  bs_form_icon_button (form, BS_EDIT (bs_edit_add_factor, 0, 0), _ ("Add a yes-or-no feature"), "list-add-symbolic")
      ->disabled = !bs_decision_can_add_factor (self);
  bs_form_card (form, "typed factors", 0, NULL, BS_INK);
  if (brief)
    add_short_table (form, self, bs_factors_list_all (self, form) ? 0 : self->n_features);
  bs_form_note (form, _ ("For a missing feature, type ? in its place under the plot."));
}

void
bs_factors_controls (const BsScene *scene, BsForm *form)
{
  const BsDecision *self = bs_scene_decision (scene);

  if (!bs_patterns_apply (self))
    add_choices (form, scene);
  if (!bs_decision_is_fitted (self))
    add_typed_card (form, scene);
  if (bs_form_disclosure (form, &scene->view, BS_OPTION_OPEN_FACTORS,
                          has_short_table (self) ? _ ("Names and outcomes") : _ ("P(outcome | class)"), ""))
    for (int f = bs_factors_list_all (self, form) ? -1 : 0; f < (int) bs_decision_n_factors (self); f++)
      add_table (form, scene, f);
}
