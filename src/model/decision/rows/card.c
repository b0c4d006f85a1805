/* The sidebar's card on the rows. It lies above the sliders, so no row of it may come or go while one is dragged. */
#include "model/decision/edits.h"
#include "model/decision/rows/rows.h"
#include "model/decision/rows/uncertainty.h"
#include "model/decision/rows/words.h"

#define CARD_DIGITS 3

static gboolean
use_sample_shares (BsChange *change, GError **error)
{
  bs_data_reset_priors (bs_change_problem (change));
  return TRUE;
}

static gboolean
forget_tests (BsChange *change, GError **error)
{
  bs_data_forget_tests (bs_change_problem (change));
  return TRUE;
}

static void
add_measure (BsForm *form, const BsDecisionSolution *self, gboolean cost)
{
  BsShownNumber validated = bs_data_shown_estimate (
      self, bs_counted_loss (&self->data->parts[BS_PART_VALIDATED].counted, cost), cost, CARD_DIGITS);

  bs_form_label (form, cost ? _ ("Cost") : _ ("Error"));
  bs_form_column (form, bs_data_validates (self->data) ? validated.digits.text : "–");
  bs_form_column (form, bs_data_shown_count (self, bs_counted_loss (&self->data->parts[BS_PART_TRAINING].counted, cost),
                                             cost, CARD_DIGITS)
                            .digits.text);
  bs_form_column (form, bs_data_shown_model (self, cost, CARD_DIGITS).digits.text);
}

static const char *
validation_note (BsForm *form, const BsDecisionSolution *self, gboolean costs)
{
  const BsDataResults *data = self->data;
  g_autofree char *range = bs_data_interval_words (self, costs, CARD_DIGITS);

  if (bs_data_validates (data))
    return bs_form_printf (form, costs ? _ ("Cross-validated cost, 95%%: %s") : _ ("Cross-validated (CV), 95%%: %s"),
                           range);
  if (bs_decision (self->parent.problem)->rule.kind == BS_RULE_REGIONS)
    return _ ("Your own rule is not cross-validated.");
  return data->state == BS_FIT_EDITED && data->countable ? _ ("Refit to cross-validate.")
                                                         : _ ("No cross-validation: see Working.");
}

static void
add_rule_in_force (BsForm *form, const BsDecisionSolution *self, gboolean costs)
{
  bs_form_label (form, _ ("This rule"));
  /* Translators: column titles of at most six letters. CV is short for cross-validated. */
  bs_form_column (form, _ ("CV"));
  bs_form_column (form, _ ("Rows"));
  bs_form_column (form, _ ("Model"));
  add_measure (form, self, FALSE);
  if (costs)
    add_measure (form, self, TRUE);
  bs_form_note (form, validation_note (form, self, costs));
  if (!self->data->parts[BS_PART_TEST].applies)
    return;

  g_autofree char *tested = bs_data_test_words (self, CARD_DIGITS);
  bs_form_note (
      form, bs_form_printf (form, costs ? _ ("Cost on the test rows: %s") : _ ("Error on the test rows: %s"), tested));
  bs_form_icon_button (form, BS_EDIT (forget_tests, 0, 0), _ ("Remove the test rows"), "list-remove-symbolic");
}

/* Another rule than the one in force, so it has rows of its own. */
static void
add_best_cut (BsForm *form, const BsView *view, const BsDecisionSolution *self, gboolean costs)
{
  const BsEmpiricalCut *cut = &self->data->cut;
  g_autofree char *range = bs_data_cut_range_words (self, CARD_DIGITS + 1);

  if (!bs_form_disclosure (form, view, BS_OPTION_OPEN_CUT, _ ("Best cut on the rows"),
                           bs_data_shown_cut (self, CARD_DIGITS + 1).digits.text))
    return;
  bs_form_label (form, costs ? _ ("Its cost on the rows") : _ ("Its error on the rows"));
  bs_form_column (form, bs_data_shown_count (self, cut->risk, costs, CARD_DIGITS).digits.text);
  bs_form_note (form, self->data->surveyed && isnan (cut->cut)
                          ? _ ("No cut beats one decision for all.")
                          : bs_form_printf (form, _ ("The cut, 95%% bootstrap: %s"), range));
  bs_form_button (form, BS_EDIT (bs_edit_rule, BS_RULE_BEST_CUT, 0), _ ("Make This Cut the Rule"))->disabled =
      bs_decision (self->parent.problem)->rule.kind == BS_RULE_BEST_CUT;
}

void
bs_data_controls (const BsScene *scene, BsForm *form)
{
  const BsDecisionSolution *self = bs_decision_solution (scene->solution);
  const BsDecision *problem = bs_scene_decision (scene);
  g_autofree char *rows = bs_data_rows_words (problem);

  bs_form_heading (form, bs_form_printf (form, _ ("Data: %s"), rows));
  bs_form_card (form, "data", 0, NULL, BS_INK);
  add_rule_in_force (form, self, bs_decision_has_costs (problem));
  if (bs_data_has_cut (problem))
    add_best_cut (form, &scene->view, self, bs_decision_has_costs (problem));
  bs_uncertainty_controls (scene, form);
  bs_data_fit_controls (scene, form);
  bs_form_action (form, "win.classify", _ ("Classify…"))->beside = TRUE;
  bs_form_action (form, "win.test", _ ("Test on a Table…"));
  bs_form_action (form, "win.replace-data", _ ("Replace Data…"))->beside = TRUE;
  bs_form_note (form, _ ("The priors start at the rows' shares. Type the true prevalence below."));
  bs_form_icon_button (form, BS_EDIT (use_sample_shares, 0, 0), _ ("Set the priors back to the sample's shares"),
                       "edit-undo-symbolic")
      ->disabled = bs_data_priors_are_shares (problem);
}
