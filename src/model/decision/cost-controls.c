/* The costs in the sidebar: a row for each action and a column for each truth. Both are worded, as are the cells' own
 * names, so that nobody can read the grid the wrong way round. */
#include "model/decision/edits.h"
#include "model/decision/words.h"

#define MAX_LISTED_CLASSES 3 /* With more, one column shows at a time. */
#define GRID_CHARS 18        /* The room for the columns' titles, together. */

/* The action after the last class is the rejection. */
static void
add_cell (BsForm *form, const BsDecision *self, guint action, guint truth)
{
  const char *name = bs_class_name (self, truth);
  BsControl *cell;

  if (action < self->classes.n)
    {
      cell = bs_form_number (
          form, BS_EDIT (bs_edit_loss, action, truth),
          bs_form_printf (form, _ ("Cost of deciding %1$s when it is %2$s"), bs_class_name (self, action), name),
          self->classes.loss[action][truth]);
      bs_form_name (form, cell->label, "cost.%s.when.%s", self->names[action], self->names[truth]);
    }
  else
    {
      cell = bs_form_number (form, BS_EDIT (bs_edit_reject_cost_of, truth, 0),
                             bs_form_printf (form, _ ("Cost of rejecting when it is %s"), name),
                             self->classes.reject_costs[truth]);
      bs_form_name (form, cell->label, "reject_cost.when.%s", self->names[truth])->derived = TRUE;
    }
  cell->beside = cell->bare = TRUE;
}

/* The columns from `first` up to `end`. */
static void
add_rows (BsForm *form, const BsDecision *self, guint first, guint end)
{
  for (guint i = 0; i < self->classes.n + self->classes.can_reject; i++)
    {
      g_autofree char *action = bs_decision_action_words (self, i < self->classes.n ? (int) i : BS_REJECT);

      bs_form_label (form, action);
      for (guint j = first; j < end; j++)
        add_cell (form, self, i, j);
    }
}

static gboolean
columns_fit (const BsDecision *self)
{
  for (guint j = 0; j < self->classes.n; j++)
    if (self->classes.n * g_utf8_strlen (self->names[j], -1) > GRID_CHARS)
      return FALSE;
  return TRUE;
}

/* Columns whose titles would be cut short stand one under another. */
static void
add_grid (BsForm *form, const BsScene *scene)
{
  const BsDecision *self = bs_scene_decision (scene);
  guint n = self->classes.n;

  if (n > MAX_LISTED_CLASSES && !form->unfolded)
    {
      guint only = MIN ((guint) scene->view.options[BS_OPTION_COSTS_OF], n - 1);
      BsControl *choice =
          bs_form_choice (form, BS_EDIT (bs_edit_option, BS_OPTION_COSTS_OF, 0), _ ("When it is"), only);

      for (guint j = 0; j < n; j++)
        bs_form_add_choice (form, choice, bs_class_name (self, j));
      add_rows (form, self, only, only + 1);
    }
  else if (columns_fit (self))
    {
      bs_form_label (form, _ ("When it is"));
      for (guint j = 0; j < n; j++)
        bs_form_column (form, bs_class_name (self, j));
      add_rows (form, self, 0, n);
    }
  else
    for (guint j = 0; j < n; j++)
      {
        bs_form_note (form, bs_form_printf (form, _ ("When it is %s:"), bs_class_name (self, j)));
        add_rows (form, self, j, j + 1);
      }
}

/* Above the worst risk of the safest class, rejecting is never worth it. */
static double
dearest_reject (const BsClasses *classes)
{
  double dearest = INFINITY;

  for (guint i = 0; i < classes->n; i++)
    {
      double worst = 0;

      for (guint j = 0; j < classes->n; j++)
        worst = fmax (worst, classes->loss[i][j]);
      dearest = fmin (dearest, worst);
    }
  return dearest > 0 ? dearest : 1;
}

void
bs_decision_cost_controls (const BsScene *scene, BsForm *form)
{
  const BsClasses *classes = &bs_scene_decision (scene)->classes;
  double reject_cost = bs_classes_reject_cost (classes);
  gboolean equal = bs_classes_has_zero_one_loss (classes) && !isnan (reject_cost);

  if (bs_form_disclosure (form, &scene->view, BS_OPTION_OPEN_COSTS, _ ("Costs"),
                          equal ? _ ("All equal") : _ ("Unequal")))
    {
      add_grid (form, scene);
      if (!equal)
        bs_form_button (form, BS_EDIT (bs_edit_equal_costs, 0, 0), _ ("Make Costs Equal"));
    }
  bs_form_switch (form, BS_EDIT (bs_edit_can_reject, 0, 0), _ ("Reject when unsure"), classes->can_reject);
  if (isnan (reject_cost))
    bs_form_note (form, _ ("Its cost depends on the class, as under Costs."));
  else if (classes->can_reject)
    {
      bs_form_slider (form, BS_EDIT (bs_edit_reject_cost, 0, 0), _ ("Its cost"), reject_cost,
                      (BsRange){ 0, dearest_reject (classes) }, BS_SCALE_LINEAR);
      bs_form_name (form, _ ("Cost of rejecting"), "reject_cost");
    }
}
