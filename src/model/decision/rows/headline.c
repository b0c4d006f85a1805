/* The headline of a problem with rows, in which what the rows say leads. */
#include "model/decision/rows/rows.h"
#include "model/decision/rows/words.h"
#include "model/pin.h"

static void
add_wrong_rows (BsHeadline *out, const BsDecision *problem, const BsCounted *counted)
{
  guint n_rows = bs_decision_count_rows (&problem->parent), n_wrong = n_rows;

  for (guint k = 0; k < problem->classes.n; k++)
    n_wrong -= counted->counts[k][k] + counted->rejected[k];

  g_autofree char *words = g_strdup_printf (
      bs_data_priors_are_shares (problem) ? _ ("%1$u of %2$u wrong") : _ ("%1$u of %2$u wrong, weighted by the priors"),
      n_wrong, n_rows);
  bs_headline_add (out, NULL, isnan (counted->error) ? "…" : words);
}

/* Like is compared with like, or else the label says what the pinned figure is. */
static void
add_pinned (BsHeadline *out, const BsScene *scene, guint pin, gboolean cost)
{
  const BsDecisionSolution *ghost = bs_decision_solution (bs_scene_pinned (scene, pin));
  gboolean validates = bs_data_validates (bs_decision_solution (scene->solution)->data);

  if (!bs_data_is_countable (ghost))
    return;

  const BsDataResults *pinned = ghost->data;
  gboolean validated = validates && !isnan (pinned->parts[BS_PART_VALIDATED].counted.error);
  BsShownNumber shown = bs_data_shown_estimate (
      ghost, bs_counted_loss (&pinned->parts[validated ? BS_PART_VALIDATED : BS_PART_TRAINING].counted, cost), cost,
      scene->view.digits);
  g_autofree char *label = g_strdup_printf (validated != validates ? _ ("%s, on the rows")
                                            : cost                 ? _ ("%s cost")
                                                                   : "%s",
                                            bs_scene_pin_name (scene, pin));
  if (!isnan (shown.value))
    bs_headline_add (out, label, shown.digits.text);
}

/* Of the same rows as bs_data_lead. */
static BsDigits
format_rate (const BsDecisionSolution *self, BsMeasure measure, int digits)
{
  BsEstimate measures[BS_N_MEASURES];

  bs_data_measure (self, bs_data_validates (self->data) ? BS_PART_VALIDATED : BS_PART_TRAINING, measures);
  return bs_data_format_measure (self, measure, measures[measure].value, digits - 1);
}

static void
lead_with_rates (BsHeadline *out, const BsDecisionSolution *self, gboolean cost, int digits)
{
  out->answer = g_strdup_printf (
      bs_data_validates (self->data) ? _ ("Cross-validated sensitivity = %1$s, specificity = %2$s")
                                     : _ ("Sensitivity on the rows = %1$s, specificity = %2$s"),
      format_rate (self, BS_MEASURE_SENSITIVITY, digits).text, format_rate (self, BS_MEASURE_SPECIFICITY, digits).text);
  bs_headline_add (out, cost ? _ ("cost") : _ ("error"),
                   bs_data_shown_estimate (self, bs_data_lead (self->data)->risk, cost, digits).digits.text);
}

static void
lead_with_risk (BsHeadline *out, const BsDecisionSolution *self, gboolean cost, int digits)
{
  const BsDecision *problem = bs_decision (self->parent.problem);
  const BsCounted *lead = bs_data_lead (self->data);

  out->answer = g_strdup_printf ("%s = %s", bs_data_lead_label (self),
                                 bs_data_shown_estimate (self, lead->risk, cost, digits).digits.text);
  if (bs_data_validates (self->data))
    {
      g_autofree char *interval = bs_data_interval_words (self, cost, digits);

      bs_headline_add (out, _ ("95% interval"), interval);
    }
  else
    add_wrong_rows (out, problem, lead);
  if (cost)
    bs_headline_add (out, _ ("error"), bs_data_shown_estimate (self, lead->error, FALSE, digits).digits.text);
  if (bs_decision_rejects (self))
    bs_headline_add (out, _ ("rejected"), bs_data_shown_estimate (self, lead->reject_rate, FALSE, digits).digits.text);
  if (!bs_data_rule_is_cut (problem))
    return;
  bs_headline_add (out, _ ("sensitivity"), format_rate (self, BS_MEASURE_SENSITIVITY, digits).text);
  bs_headline_add (out, _ ("specificity"), format_rate (self, BS_MEASURE_SPECIFICITY, digits).text);
}

void
bs_data_headline (const BsScene *scene, BsHeadline *out)
{
  const BsDecisionSolution *self = bs_decision_solution (scene->solution);
  const BsDecision *problem = bs_scene_decision (scene);
  gboolean cost = bs_decision_has_costs (problem);
  int digits = scene->view.digits;

  if (bs_rule_is_cut_for_rate (problem->rule.kind))
    lead_with_rates (out, self, cost, digits);
  else
    lead_with_risk (out, self, cost, digits);
  if (self->data->parts[BS_PART_TEST].applies)
    {
      g_autofree char *tested = bs_data_test_words (self, digits);

      bs_headline_add (out, cost ? _ ("cost on the test rows") : _ ("error on the test rows"), tested);
    }
  for (guint i = 0; i < bs_scene_count_pins (scene); i++)
    add_pinned (out, scene, i, cost);
  bs_headline_add (out, cost ? _ ("the model's cost") : _ ("the model's error"),
                   bs_data_shown_model (self, cost, digits).digits.text);
  out->caution = g_strdup (bs_data_caution (self));
}
