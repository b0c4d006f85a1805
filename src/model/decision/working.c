/* A decision problem's results in full. */
#include "model/decision/factors.h"
#include "model/decision/line/frequencies.h"
#include "model/decision/plane/plane.h"
#include "model/decision/rows/rows.h"
#include "model/decision/two-classes.h"

#define MAX_LISTED_REGIONS 200

void
bs_decision_add_rate (BsReport *report, const BsDecisionSolution *self, const char *label, double rate)
{
  BsDigits shown = bs_decision_format_loss (self, rate, bs_shown_tolerance (&self->performance), FALSE, report->digits);

  if (label)
    bs_report_cell (report, BS_INK, label);
  bs_report_value (report, rate, shown.text);
}

static void
add_totals (BsReport *report, const BsDecisionSolution *self, const BsDecision *problem)
{
  const BsPerformance *result = &self->performance;
  gboolean costs = bs_decision_has_costs (problem), bayes = problem->rule.kind == BS_RULE_BAYES;
  gboolean rejects = bs_decision_rejects (self);

  bs_report_heading (report, "%s%s", _ ("Result"), bs_model_mark (problem));
  if (bs_decision_is_fitted (problem))
    bs_report_text (report, "%s", _ ("The model's figures hold only as far as its densities are true."));
  bs_report_table (report, 2);
  bs_decision_add_rate (report, self, _ ("P(error)"), result->error);
  if (rejects)
    bs_decision_add_rate (report, self, _ ("Rejected"), result->reject_rate);
  if (costs)
    bs_report_row (report, _ ("Expected cost"), result->risk);
  if (costs && !bayes)
    bs_report_row (report, _ ("Least possible cost"), self->bayes_risk);
  if (costs || !bayes)
    bs_decision_add_rate (report, self, rejects ? _ ("Least error without rejecting") : _ ("Least possible error"),
                          self->bayes_error);
  if (costs)
    bs_report_row (report, _ ("Least cost on priors alone"), bs_classes_prior_risk (&problem->classes));
  bs_report_cell (report, BS_INK, costs ? _ ("Least error on priors alone") : _ ("Error on priors alone"));
  bs_report_percent (report, bs_classes_prior_error (&problem->classes));
  if (result->estimated)
    bs_report_text (report, _ ("These are seeded estimates. The error is good to ± %s."),
                    bs_format_percent (result->tolerance, 2).text);
}

static void
add_regions (BsReport *report, const BsDecisionSolution *self, const BsDecision *problem)
{
  g_autoptr (BsRegions) regions = bs_decision_regions (self);
  g_autoptr (BsRegions) movable = bs_decision_movable_regions (self);

  if (self->stands_in || regions->n == 1 || regions->n > MAX_LISTED_REGIONS)
    return;
  bs_report_heading (report, "%s", _ ("Regions"));
  bs_report_table (report, 2);
  for (guint i = 0; i < regions->n; i++)
    {
      g_autofree char *action = bs_decision_action_words (problem, regions->actions[i]);
      g_autofree char *when = bs_decision_condition (self, (BsRange){ regions->edges[i], regions->edges[i + 1] },
                                                     regions->actions[i], report->digits);

      if (bs_decision_domain (problem) != BS_DOMAIN_CONTINUOUS && regions->actions[i] == BS_NO_DECISION)
        continue;
      bs_report_cell (report, regions->actions[i] >= 0 ? regions->actions[i] : BS_INK, action);
      if (problem->outcomes)
        bs_report_cell (report, BS_INK, when);
      else
        bs_report_value (
            report, bs_transform_invert (problem->inputs.scales[0], regions->edges[i + 1 < regions->n ? i + 1 : i]),
            when);
    }
  for (guint i = 1; i < movable->n && movable->n <= 5 && bs_decision_domain (problem) == BS_DOMAIN_CONTINUOUS; i++)
    if (movable->edges[i] < self->extent.low || movable->edges[i] > self->extent.high)
      bs_report_text (report, _ ("Boundary %1$u, at %2$s, lies far out in the tails."), i,
                      bs_decision_format_x (self, movable->edges[i], report->digits).text);
}

/* Each row says what is decided and each column what is true, so that it cannot be read the wrong way round. */
static void
add_confusion (BsReport *report, const BsDecisionSolution *self, const BsDecision *problem, gboolean joint)
{
  const BsPerformance *result = &self->performance;
  guint n = problem->classes.n;

  bs_report_heading (report, "%s%s", joint ? _ ("Joint probabilities") : _ ("Confusion matrix"),
                     bs_model_mark (problem));
  bs_report_text (report, "%s",
                  joint ? _ ("P(decision, class): shares of all cases. The mistakes add up to P(error).")
                        : _ ("P(decision | class): shares of each class."));
  bs_report_table (report, n + 1);
  bs_report_cell (report, BS_MUTED, _ ("when it is"));
  for (guint j = 0; j < n; j++)
    bs_report_cell (report, (int) j, bs_class_name (problem, j));
  for (guint i = 0; i < n + bs_decision_rejects (self); i++)
    {
      g_autofree char *action = bs_decision_action_words (problem, i < n ? (int) i : BS_REJECT);

      bs_report_cell (report, BS_INK, action);
      for (guint j = 0; j < n; j++)
        {
          double rate = i < n ? result->confusion[i][j] : result->rejected[j];

          bs_decision_add_rate (report, self, NULL, joint ? problem->classes.priors[j] * rate : rate);
        }
    }
}

/* Of a problem without factors. */
static void
add_rule (const BsScene *scene, BsReport *report)
{
  const BsDecisionSolution *self = bs_decision_solution (scene->solution);
  const BsDecision *problem = bs_scene_decision (scene);

  if (problem->n_features > 1)
    bs_plane_working (scene, report);
  else
    {
      if (!problem->of_patterns)
        add_regions (report, self, problem);
      bs_decision_add_equations (scene, report);
    }
  if (problem->outcomes)
    {
      BsFrequencies crowd;

      bs_frequencies_count (&crowd, scene);

      g_autofree char *words = bs_frequencies_words (&crowd, problem);
      bs_report_heading (report, "%s%s", _ ("Natural frequencies"), bs_model_mark (problem));
      bs_report_text (report, "%s", words);
    }
}

void
bs_decision_working (const BsScene *scene, BsReport *report)
{
  const BsDecisionSolution *self = bs_decision_solution (scene->solution);
  const BsDecision *problem = bs_scene_decision (scene);
  BsScene shown = bs_factors_shown_scene (scene);

  if (self->data)
    bs_data_working (scene, report);
  add_totals (report, self, problem);
  if (!self->given)
    add_rule (scene, report);
  add_confusion (report, self, problem, FALSE);
  add_confusion (report, self, problem, TRUE);
  if (self->given)
    {
      bs_factors_working (scene, report);
      if (!bs_factors_shown_is_impossible (self))
        add_rule (&shown, report);
    }
  else if (problem->classes.n == 2)
    bs_two_classes_working (scene, report);
  bs_decision_add_discriminants (scene, report);
}
