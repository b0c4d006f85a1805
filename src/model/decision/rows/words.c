#include "model/decision/rows/words.h"

#include "model/decision/words.h"

/* Sums of the same risks may differ by rounding. */
#define SAME_RISK 1e-12

static BsShownNumber
show_loss (const BsDecisionSolution *self, double value, double tolerance, gboolean cost, int digits)
{
  return (BsShownNumber){ value, bs_decision_format_loss (self, value, tolerance, cost, digits) };
}

static BsRange
interval_of (const BsCounted *counted, gboolean cost)
{
  return cost ? counted->risk_interval : counted->error_interval;
}

/* A 95% interval is about four standard errors wide, and the last digit shown is the first of one. */
static double
tolerance_of (BsRange interval)
{
  return (interval.high - interval.low) / 4 / 2;
}

BsShownNumber
bs_data_shown_estimate (const BsDecisionSolution *self, double value, gboolean cost, int digits)
{
  return show_loss (self, value, tolerance_of (interval_of (bs_data_lead (self->data), cost)), cost, digits);
}

BsShownNumber
bs_data_shown_count (const BsDecisionSolution *self, double value, gboolean cost, int digits)
{
  return show_loss (self, value, 0, cost, digits);
}

BsShownNumber
bs_data_shown_model (const BsDecisionSolution *self, gboolean cost, int digits)
{
  const BsPerformance *model = &self->performance;

  return show_loss (self, cost ? model->risk : model->error, bs_shown_tolerance (model), cost, digits);
}

char *
bs_data_range_words (BsDigits low, BsDigits high)
{
  /* Translators: the two ends of an interval. */
  return g_strdup_printf (_ ("%1$s to %2$s"), low.text, high.text);
}

static char *
range_words (BsShownNumber low, BsShownNumber high)
{
  return isnan (low.value) ? g_strdup (low.digits.text) : bs_data_range_words (low.digits, high.digits);
}

char *
bs_data_test_words (const BsDecisionSolution *self, int digits)
{
  const BsCounted *tested = &self->data->parts[BS_PART_TEST].counted;
  gboolean cost = bs_decision_has_costs (bs_decision (self->parent.problem));
  BsRange interval = tested->risk_interval;
  g_autofree char *range = range_words (show_loss (self, interval.low, tolerance_of (interval), cost, digits),
                                        show_loss (self, interval.high, tolerance_of (interval), cost, digits));

  return g_strdup_printf ("%s (%s)", show_loss (self, tested->risk, tolerance_of (interval), cost, digits).digits.text,
                          range);
}

BsDigits
bs_data_format_measure (const BsDecisionSolution *self, BsMeasure measure, double value, int digits)
{
  if (isinf (value))
    return (BsDigits){ "∞" };
  return show_loss (self, value, 0, measure > BS_MEASURE_NPV, MAX (digits - 1, BS_MIN_DIGITS)).digits;
}

char *
bs_data_interval_words (const BsDecisionSolution *self, gboolean cost, int digits)
{
  BsRange interval = interval_of (&self->data->parts[BS_PART_VALIDATED].counted, cost);

  return range_words (bs_data_shown_estimate (self, interval.low, cost, digits),
                      bs_data_shown_estimate (self, interval.high, cost, digits));
}

const char *
bs_data_lead_label (const BsDecisionSolution *self)
{
  if (bs_decision_has_costs (bs_decision (self->parent.problem)))
    return bs_data_validates (self->data) ? _ ("Cross-validated cost") : _ ("Cost on the rows");
  return bs_data_validates (self->data) ? _ ("Cross-validated error") : _ ("Error on the rows");
}

static BsShownNumber
show_place (const BsDecisionSolution *self, double x, gboolean known, int digits)
{
  if (isnan (x))
    return (BsShownNumber){ x, known ? bs_format (x, digits) : (BsDigits){ "…" } };
  return (BsShownNumber){ x, bs_decision_format_value (self, x, digits) };
}

BsShownNumber
bs_data_shown_cut (const BsDecisionSolution *self, int digits)
{
  if (self->data->surveyed && isnan (self->data->cut.cut))
    {
      BsShownNumber none = { NAN };

      g_strlcpy (none.digits.text, C_ ("cut", "none"), sizeof none.digits.text);
      return none;
    }
  return show_place (self, self->data->cut.cut, self->data->surveyed, digits);
}

char *
bs_data_cut_range_words (const BsDecisionSolution *self, int digits)
{
  const BsDataResults *data = self->data;
  gboolean known = data->resampled || (data->surveyed && isnan (data->cut.cut));

  return range_words (show_place (self, data->cut_interval.low, known, digits),
                      show_place (self, data->cut_interval.high, known, digits));
}

static const char *
rate_caution (const BsDecisionSolution *self)
{
  const BsRule *rule = &bs_decision (self->parent.problem)->rule;
  BsEstimate measures[BS_N_MEASURES];

  bs_data_measure (self, BS_PART_VALIDATED, measures);
  if (!(measures[rule->kind == BS_RULE_SENSITIVITY ? BS_MEASURE_SENSITIVITY : BS_MEASURE_SPECIFICITY].value
        < rule->rate - SAME_RISK))
    return NULL;
  return _ ("The cut reaches its rate on the rows that it was chosen from, but not on rows held out.");
}

const char *
bs_data_caution (const BsDecisionSolution *self)
{
  const BsDecision *problem = bs_decision (self->parent.problem);
  const BsCounted *lead = bs_data_lead (self->data);
  double blind = bs_classes_prior_risk (&problem->classes), bar = blind - SAME_RISK * fabs (blind);

  if (problem->rule.kind == BS_RULE_PRIOR)
    return NULL;
  if (bs_rule_is_cut_for_rate (problem->rule.kind))
    return rate_caution (self);
  if (lead->risk >= bar)
    return _ ("On these rows, the rule does no better than deciding on the priors alone.");
  if (lead->risk_interval.high >= bar)
    return _ ("On these rows, the rule is not clearly better than deciding on the priors alone.");
  return NULL;
}

char *
bs_data_misfit_words (const BsDataResults *self)
{
  return self->better ? g_strdup_printf (_ ("“%1$s” clearly misfits these rows. “%2$s” fits them better."),
                                         _ (self->settings.family->label), _ (self->better->label))
                      : NULL;
}

char *
bs_data_rows_words (const BsDecision *problem)
{
  guint n = bs_decision_count_rows (&problem->parent), dropped = problem->dropped;

  return dropped ? g_strdup_printf (ngettext ("%1$u row, %2$u dropped", "%1$u rows, %2$u dropped", n), n, dropped)
                 : g_strdup_printf (ngettext ("%u row", "%u rows", n), n);
}

const char *
bs_data_unbiased_divisor (const BsFitSettings *settings)
{
  return settings->covariance == BS_COVARIANCE_SHARED ? "n − K" : "n − 1";
}

char *
bs_data_fit_words (const BsFitSettings *settings)
{
  if (settings->automatic)
    return g_strdup (_ ("Automatic"));

  GString *words = g_string_new (_ (settings->family->label));
  if (settings->family->layout == BS_LAYOUT_COMPONENTS && settings->components)
    g_string_append_printf (words, " (%u)", settings->components);
  if (bs_fit_has_covariance (settings->family) && settings->covariance != BS_COVARIANCE_FULL)
    g_string_append_printf (words, ", %s",
                            settings->covariance == BS_COVARIANCE_SHARED ? _ ("shared") : _ ("diagonal"));
  if (bs_fit_is_predictive (settings))
    g_string_append_printf (words, ", %s", _ ("predictive"));
  else if (bs_fit_has_divisor (settings->family))
    g_string_append_printf (g_string_append (words, ", "), _ ("divisor %s"),
                            settings->unbiased ? bs_data_unbiased_divisor (settings) : "n");
  return g_string_free (words, FALSE);
}

const char *
bs_scale_label (guint kind)
{
  static const char *const labels[] = {
    [BS_TRANSFORM_LINEAR] = N_ ("Linear"), [BS_TRANSFORM_SQRT] = N_ ("Square root"), [BS_TRANSFORM_LOG] = N_ ("Log"),
    [BS_TRANSFORM_LOGIT] = N_ ("Logit"),   [BS_TRANSFORM_AUTO] = N_ ("Automatic"),
  };

  return _ (labels[kind]);
}

char *
bs_data_candidate_words (const BsCandidate *candidate, guint n_features)
{
  int pooled = (int) round (100 * candidate->regularisation.pooling);
  int shrunk = (int) round (100 * candidate->regularisation.shrinkage);
  GString *words = g_string_new (NULL);

  if (candidate->family->layout == BS_LAYOUT_COMPONENTS)
    g_string_append (words, candidate->covariance == BS_COVARIANCE_SHARED ? _ ("mixtures, with humps of one shape")
                                                                          : _ ("mixtures, with humps of any shape"));
  else if (!bs_fit_has_covariance (candidate->family))
    g_string_append (words, _ ("Student’s t, with heavy tails"));
  else if (n_features == 1)
    g_string_append_printf (words, _ ("normals, spreads %d%% pooled"), pooled);
  else
    g_string_append_printf (words, _ ("normals, covariances %1$d%% pooled and %2$d%% shrunk"), pooled, shrunk);
  if (candidate->unscaled)
    g_string_append_printf (words, ", %s", bs_scale_words (BS_TRANSFORM_LINEAR));
  return g_string_free (words, FALSE);
}

/* "log scale", or "linear scale (1), log scale (3)". */
static char *
scales_words (const BsDecision *problem, const BsTransform *scales)
{
  GString *words = g_string_new (NULL);

  for (BsTransformKind kind = 0; kind < BS_N_TRANSFORMS; kind++)
    {
      guint count = 0;

      for (guint i = 0; i < problem->n_features; i++)
        count += scales[i].kind == kind;
      if (count)
        g_string_append_printf (words, "%s%s", words->len ? ", " : "", bs_scale_words (kind));
      if (count && count < problem->n_features)
        g_string_append_printf (words, " (%u)", count);
    }
  return g_string_free (words, FALSE);
}

char *
bs_data_chosen_words (const BsDecision *problem, const BsDataResults *data)
{
  if (!data->settings.automatic)
    return NULL;
  if (problem->outcomes)
    return g_strdup (_ ("Smoothed counts"));
  if (!data->fitted)
    return g_strdup ("…");

  BsCandidate chosen = data->fitted->choice.chosen;
  chosen.unscaled = FALSE;

  g_autofree char *model = bs_data_candidate_words (&chosen, problem->n_features);
  g_autofree char *scales = scales_words (problem, data->fitted->inputs.scales);
  /* Translators: a model, such as "normals, spreads 50% pooled", and its scales, such as "log scale". */
  return g_strdup_printf (_ ("Chosen: %1$s; %2$s"), model, scales);
}
