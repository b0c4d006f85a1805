#include "model/decision/edits.h"
#include "model/decision/factors.h"
#include "model/decision/plane/plane.h"
#include "model/decision/rows/results.h"
#include "model/decision/words.h"
#include "model/view.h"

#define MAX_LISTED_REGIONS 40

static gboolean
choose_rule (BsChange *change, GError **error)
{
  BsRuleKind kind = BS_RULE_BAYES;

  for (int skipped = 0;
       !bs_decision_check_rule (bs_decision (change->base), kind, NULL) || skipped++ < change->input.value;)
    kind++;
  change->i = (int) kind;
  return bs_edit_rule (change, error);
}

static gboolean
draw_again (BsChange *change, GError **error)
{
  change->view.options[BS_OPTION_SEED] = fmod (change->view.options[BS_OPTION_SEED] + 1, G_MAXINT32);
  return TRUE;
}

static BsControl *
add_class_choice (BsForm *form, const BsDecision *self, BsEdit edit, const char *label, int chosen)
{
  BsControl *choice = bs_form_choice (form, edit, label, chosen >= 0 ? (guint) chosen : self->classes.n);

  for (guint k = 0; k < self->classes.n; k++)
    bs_form_add_choice (form, choice, bs_class_name (self, k));
  return choice;
}

static void
add_action_choice (BsForm *form, const BsDecision *self, BsEdit edit, const char *label, int action)
{
  BsControl *choice = add_class_choice (form, self, edit, label, action);

  if (self->classes.can_reject || action == BS_REJECT)
    bs_form_add_choice (form, choice, _ ("reject"));
}

static void
add_own_rule (BsForm *form, const BsDecision *self)
{
  const BsRegions *regions = self->rule.regions;

  for (guint i = 0; self->outcomes && self->outcomes[i] && i < MAX_LISTED_REGIONS; i++)
    add_action_choice (form, self, BS_EDIT (bs_edit_outcome_action, i, 0),
                       bs_form_printf (form, _ ("On %s, decide"), bs_outcome_name (self, i)),
                       bs_regions_action_at (regions, i));
  if (self->outcomes || regions->n > MAX_LISTED_REGIONS)
    return;
  for (guint i = 0; i < regions->n; i++)
    {
      if (i)
        {
          bs_form_number (form, BS_EDIT (bs_edit_boundary, i - 1, 0), bs_form_printf (form, _ ("Boundary %u"), i),
                          bs_transform_invert (self->inputs.scales[0], regions->edges[i]));
          bs_form_icon_button (form, BS_EDIT (bs_edit_remove_boundary, i - 1, 0), _ ("Remove this boundary"),
                               "list-remove-symbolic");
        }
      add_action_choice (form, self, BS_EDIT (bs_edit_region_action, i, 0),
                         i                ? _ ("Above it, decide")
                         : regions->n > 1 ? _ ("At the low end, decide")
                                          : _ ("Always decide"),
                         regions->actions[i]);
    }
  bs_form_button (form, BS_EDIT (bs_edit_add_boundary, 0, 0), _ ("Add Boundary"));
}

/* The sidebar has them only under your own rule, but a handle moves them under any. Those far out in the
 * tails are not counted. */
static void
add_boundary_sliders (BsForm *form, const BsScene *scene)
{
  const BsDecisionSolution *solution = bs_decision_solution (scene->solution);
  g_autoptr (BsRegions) regions = bs_decision_movable_regions (solution);
  BsTransform scale = bs_scene_decision (scene)->inputs.scales[0];
  BsRange range = { bs_transform_invert (scale, solution->extent.low),
                    bs_transform_invert (scale, solution->extent.high) };

  for (guint i = 1, n = 0; i < MIN (regions->n, MAX_LISTED_REGIONS); i++)
    if (regions->edges[i] >= solution->extent.low && regions->edges[i] <= solution->extent.high)
      {
        bs_form_slider (form, BS_EDIT (bs_edit_boundary, i - 1, 0), bs_form_printf (form, _ ("Boundary %u"), ++n),
                        bs_transform_invert (scale, regions->edges[i]), range, BS_SCALE_LINEAR);
        bs_form_name (form, NULL, "boundary.%u", n)->derived = bs_scene_decision (scene)->rule.kind != BS_RULE_REGIONS;
      }
}

static void
add_rule (BsForm *form, const BsDecision *self)
{
  BsControl *choice = bs_form_choice (form, BS_EDIT (choose_rule, 0, 0), _ ("Rule"), 0);

  for (BsRuleKind kind = BS_RULE_BAYES; kind <= BS_RULE_REGIONS; kind++)
    {
      if (kind == self->rule.kind)
        choice->value = choice->choices->len;
      if (bs_decision_check_rule (self, kind, NULL))
        bs_form_add_choice (form, choice, bs_rule_label (kind));
    }
  if (self->rule.kind != BS_RULE_BAYES)
    bs_form_button (form, BS_EDIT (bs_edit_rule, BS_RULE_BAYES, 0), _ ("Snap Back to the Bayes Rule"));
  if (bs_rule_has_rate (self->rule.kind))
    {
      bs_form_slider (form, BS_EDIT (bs_edit_rate, self->rule.kind, 0),
                      self->rule.kind == BS_RULE_NEYMAN_PEARSON ? _ ("False alarms") : _ ("At least"), self->rule.rate,
                      (BsRange){ 0, 1 }, BS_SCALE_LINEAR);
      bs_form_name (form, NULL, "%s", bs_rule_rate_key (self->rule.kind));
    }
  if (self->rule.kind == BS_RULE_REGIONS)
    add_own_rule (form, self);
  else if (bs_data_has_cut (self))
    bs_form_number (form, BS_EDIT (bs_edit_cut, 0, 0), _ ("Or cut at"), NAN);
}

static void
add_simulation (BsForm *form, const BsScene *scene)
{
  bs_form_heading (form, _ ("Simulation"));
  bs_form_icon_button (form, BS_EDIT (draw_again, 0, 0), _ ("Draw again, with the next seed"), "view-refresh-symbolic");
  bs_form_card (form, "simulation", 0, NULL, BS_INK);
  bs_form_slider (form, BS_EDIT (bs_edit_option, BS_OPTION_DRAWS, 0), _ ("Draws"),
                  floor (scene->view.options[BS_OPTION_DRAWS]), (BsRange){ 1, BS_MAX_DRAWS }, BS_SCALE_WHOLE_LOG)
      ->playable = TRUE;
  bs_form_name (form, NULL, "draws");
  bs_form_number (form, BS_EDIT (bs_edit_option, BS_OPTION_SEED, 0), _ ("Seed"),
                  floor (scene->view.options[BS_OPTION_SEED]));
}

void
bs_decision_rule_controls (const BsScene *scene, BsForm *form)
{
  const BsDecision *self = bs_scene_decision (scene);

  bs_form_heading (form, _ ("Decision"));
  bs_form_card (form, "decision", 0, NULL, BS_INK);
  if (self->n_features == 1 && !bs_factors_list_all (self, form))
    {
      bs_form_text (form, BS_EDIT (bs_edit_feature_name, 0, 0), _ ("Feature"), self->features[0]);
      bs_plane_add_feature_control (scene, form);
    }
  add_rule (form, self);
  if (form->unfolded && bs_decision_check_rule (self, BS_RULE_REGIONS, NULL)
      && bs_decision_domain (self) == BS_DOMAIN_CONTINUOUS)
    add_boundary_sliders (form, scene);
  bs_decision_cost_controls (scene, form);
  if (self->classes.n == 2)
    add_class_choice (form, self, BS_EDIT (bs_edit_positive, 0, 0), _ ("Positive class"), (int) self->rule.positive);
  if (!self->inputs.factors)
    bs_form_switch (form, BS_EDIT (bs_edit_panel, BS_PANEL_SIMULATION, 0), _ ("Check by simulation"),
                    bs_scene_shows (scene, BS_PANEL_SIMULATION));
  if (bs_scene_shows (scene, BS_PANEL_SIMULATION))
    add_simulation (form, scene);
}
