#include "model/decision/factors.h"
#include "model/decision/plane/plane.h"
#include "model/decision/rows/rows.h"
#include "model/decision/words.h"
#include "model/pin.h"

const char *
bs_rule_label (BsRuleKind kind)
{
  static const char *const labels[] = {
    [BS_RULE_BAYES] = N_ ("Bayes"),
    [BS_RULE_PRIOR] = N_ ("Priors only"),
    [BS_RULE_LIKELIHOOD] = N_ ("Likelihood only"),
    [BS_RULE_MINIMAX] = N_ ("Minimax"),
    [BS_RULE_NEYMAN_PEARSON] = N_ ("Neyman-Pearson"),
    [BS_RULE_BEST_CUT] = N_ ("Best cut"),
    [BS_RULE_YOUDEN] = N_ ("Youden's cut"),
    [BS_RULE_SENSITIVITY] = N_ ("Cut for a sensitivity"),
    [BS_RULE_SPECIFICITY] = N_ ("Cut for a specificity"),
    [BS_RULE_REGIONS] = N_ ("Your own"),
  };

  return _ (labels[kind]);
}

static char *
rule_title (const BsRule *rule)
{
  static const char *const titles[] = {
    [BS_RULE_MINIMAX] = N_ ("Minimax rule"),
    [BS_RULE_NEYMAN_PEARSON] = N_ ("Neyman-Pearson rule"),
    [BS_RULE_REGIONS] = N_ ("Your own rule"),
  };

  if (bs_rule_is_cut_for_rate (rule->kind))
    return g_strdup_printf (rule->kind == BS_RULE_SENSITIVITY ? _ ("Sensitivity at least %s on the rows")
                                                              : _ ("Specificity at least %s on the rows"),
                            bs_format_percent (rule->rate, BS_MAX_DIGITS).text);
  return g_strdup (titles[rule->kind] ? _ (titles[rule->kind]) : bs_rule_label (rule->kind));
}

BsDigits
bs_decision_format_loss (const BsDecisionSolution *self, double value, double tolerance, gboolean cost, int digits)
{
  if (isnan (value) && self->parent.pending)
    return (BsDigits){ "…" };
  if (tolerance > 0)
    digits = bs_digits_supported (value, tolerance, digits);
  return cost ? bs_format (value, digits) : bs_format_percent (value, digits);
}

static BsDigits
format_result (const BsDecisionSolution *self, double value, gboolean cost, int digits)
{
  return bs_decision_format_loss (self, value, bs_shown_tolerance (&self->performance), cost, digits);
}

static BsDigits
format_avoidable (const BsDecisionSolution *self, int digits)
{
  double loss = self->performance.risk - self->bayes_risk;

  /* Rounding must not show a rule beating the Bayes rule. */
  if (loss < 1e-13 * fabs (self->bayes_risk))
    loss = 0;
  return format_result (self, loss, bs_decision_has_costs (bs_decision (self->parent.problem)), digits);
}

char *
bs_decision_avoidable_words (const BsDecisionSolution *self, int digits)
{
  const BsDecision *problem = bs_decision (self->parent.problem);

  return g_strdup_printf ("%s: %s%s", bs_decision_has_costs (problem) ? _ ("avoidable cost") : _ ("avoidable"),
                          format_avoidable (self, digits).text, bs_model_mark (problem));
}

const char *
bs_model_mark (const BsDecision *self)
{
  /* Translators: follows a figure that comes from fitted densities, and was not counted on rows. Keep the space. */
  return bs_decision_is_fitted (self) ? _ (" (model)") : "";
}

static void
add_result (BsHeadline *out, const char *label, const BsDecisionSolution *of, double value, gboolean cost, int digits)
{
  bs_headline_add (out, label, format_result (of, value, cost, digits).text);
}

static void
lead_with_model (const BsScene *scene, BsHeadline *out)
{
  const BsDecisionSolution *self = bs_decision_solution (scene->solution);
  const BsDecision *problem = bs_scene_decision (scene);
  const BsPerformance *result = &self->performance;
  gboolean costs = bs_decision_has_costs (problem);
  int digits = scene->view.digits;
  BsDigits answer = format_result (self, result->risk, costs, digits);

  out->answer = g_strdup_printf ("%s %s %s%s", costs ? _ ("Expected cost") : _ ("P(error)"),
                                 result->estimated ? "≈" : "=", answer.text, bs_model_mark (problem));
  if (costs)
    add_result (out, _ ("P(error)"), self, result->error, FALSE, digits);
  if (bs_decision_rejects (self))
    add_result (out, _ ("rejected"), self, result->reject_rate, FALSE, digits);
  if (problem->rule.kind != BS_RULE_BAYES)
    {
      add_result (out, costs ? _ ("Bayes rule's cost") : _ ("Bayes rule"), self, self->bayes_risk, costs, digits);
      bs_headline_add (out, costs ? _ ("avoidable cost") : _ ("avoidable"), format_avoidable (self, digits).text);
    }
  for (guint i = 0; i < bs_scene_count_pins (scene); i++)
    {
      const BsDecisionSolution *pinned = bs_decision_solution (bs_scene_pinned (scene, i));
      /* Translators: the name of a pin, such as "pinned". */
      g_autofree char *label = g_strdup_printf (costs ? _ ("%s cost") : "%s", bs_scene_pin_name (scene, i));

      if (!isnan (pinned->performance.risk))
        add_result (out, label, pinned, costs ? pinned->performance.risk : pinned->performance.error, costs, digits);
    }
}

static char *
describe_rule (const BsScene *scene)
{
  const BsDecisionSolution *self = bs_decision_solution (scene->solution);
  const BsDecision *problem = bs_scene_decision (scene);
  g_autofree char *rule = self->stands_in           ? g_strdup ("…")
                          : problem->of_patterns    ? bs_patterns_rule_words (self)
                          : problem->n_features > 1 ? bs_plane_rule_words (scene)
                                                    : bs_decision_rule_words (self, FALSE, scene->view.digits);
  g_autofree char *title = rule_title (&problem->rule);
  GString *words = g_string_new (NULL);

  if (problem->rule.kind != BS_RULE_BAYES)
    g_string_printf (words, "%s" BS_HEADLINE_SEPARATOR, title);
  g_string_append (words, rule);
  if (self->tie.rival != BS_NO_DECISION)
    g_string_append_printf (g_string_append (words, BS_HEADLINE_SEPARATOR), _ ("ties go to %s"),
                            bs_class_name (problem, self->tie.action));
  return g_string_free (words, FALSE);
}

void
bs_decision_headline (const BsScene *scene, BsHeadline *out)
{
  const BsDecisionSolution *self = bs_decision_solution (scene->solution);
  const BsDecision *problem = bs_scene_decision (scene);
  gboolean costs = bs_decision_has_costs (problem);
  BsScene shown = bs_factors_shown_scene (scene);
  g_autofree char *rule = describe_rule (&shown);

  out->detail = bs_factors_rule_words (scene, rule);
  if (bs_data_is_countable (self))
    bs_data_headline (scene, out);
  else
    lead_with_model (scene, out);
  add_result (out, costs ? _ ("cost on priors alone") : _ ("on priors alone"), self,
              bs_classes_prior_risk (&problem->classes), costs, scene->view.digits);
}
