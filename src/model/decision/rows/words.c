#include "model/decision/rows/words.h"

#include "model/decision/words.h"

/* Sums of the same risks may differ by rounding. */
#define SAME_RISK 1e-12

static BsFigure
make_figure (const BsDecisionSolution *self, double value, double tolerance, gboolean cost, int digits)
{
  return (BsFigure){ value, bs_decision_format_loss (self, value, tolerance, cost, digits) };
}

static BsRange
interval_of (const BsCounted *counted, gboolean cost)
{
  return cost ? counted->risk_interval : counted->error_interval;
}

BsFigure
bs_data_estimate_figure (const BsDecisionSolution *self, double value, gboolean cost, int digits)
{
  BsRange interval = interval_of (bs_data_lead (self->data), cost);

  /* A 95% interval is about four standard errors wide, and the last digit shown is the first of one. */
  return make_figure (self, value, (interval.high - interval.low) / 4 / 2, cost, digits);
}

BsFigure
bs_data_count_figure (const BsDecisionSolution *self, double value, gboolean cost, int digits)
{
  return make_figure (self, value, 0, cost, digits);
}

BsFigure
bs_data_model_figure (const BsDecisionSolution *self, gboolean cost, int digits)
{
  const BsPerformance *model = &self->performance;

  return make_figure (self, cost ? model->risk : model->error, bs_shown_tolerance (model), cost, digits);
}

static char *
range_words (BsFigure low, BsFigure high)
{
  if (isnan (low.value))
    return g_strdup (low.digits.text);
  /* Translators: the two ends of an interval. */
  return g_strdup_printf (_ ("%1$s to %2$s"), low.digits.text, high.digits.text);
}

char *
bs_data_interval_words (const BsDecisionSolution *self, gboolean cost, int digits)
{
  BsRange interval = interval_of (&self->data->validated, cost);

  return range_words (bs_data_estimate_figure (self, interval.low, cost, digits),
                      bs_data_estimate_figure (self, interval.high, cost, digits));
}

const char *
bs_data_lead_label (const BsDecisionSolution *self)
{
  if (bs_decision_has_costs (bs_decision (self->parent.problem)))
    return self->data->validates ? _ ("Cross-validated cost") : _ ("Cost on the rows");
  return self->data->validates ? _ ("Cross-validated error") : _ ("Error on the rows");
}

static BsFigure
place_figure (const BsDecisionSolution *self, double x, gboolean known, int digits)
{
  if (isnan (x))
    return (BsFigure){ x, known ? bs_format (x, digits) : (BsDigits){ "…" } };
  return (BsFigure){ x, bs_decision_format_x (self, x, digits) };
}

BsFigure
bs_data_cut_figure (const BsDecisionSolution *self, int digits)
{
  if (self->data->surveyed && isnan (self->data->cut.cut))
    {
      BsFigure none = { NAN };

      g_strlcpy (none.digits.text, C_ ("cut", "none"), sizeof none.digits.text);
      return none;
    }
  return place_figure (self, self->data->cut.cut, self->data->surveyed, digits);
}

char *
bs_data_cut_range_words (const BsDecisionSolution *self, int digits)
{
  const BsDataResults *data = self->data;
  gboolean known = data->resampled || (data->surveyed && isnan (data->cut.cut));

  return range_words (place_figure (self, data->cut_interval.low, known, digits),
                      place_figure (self, data->cut_interval.high, known, digits));
}

const char *
bs_data_caution (const BsDecisionSolution *self)
{
  const BsDecision *problem = bs_decision (self->parent.problem);
  const BsCounted *lead = bs_data_lead (self->data);
  double blind = bs_classes_prior_risk (&problem->classes), bar = blind - SAME_RISK * fabs (blind);

  if (problem->rule.kind == BS_RULE_PRIOR)
    return NULL;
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
  GString *words = g_string_new (_ (settings->family->label));

  if (settings->family->layout == BS_LAYOUT_COMPONENTS && settings->components)
    g_string_append_printf (words, " (%u)", settings->components);
  if (bs_fit_has_covariance (settings->family) && settings->covariance != BS_COVARIANCE_FULL)
    g_string_append_printf (words, ", %s",
                            settings->covariance == BS_COVARIANCE_SHARED ? _ ("shared") : _ ("diagonal"));
  if (bs_fit_has_divisor (settings->family))
    g_string_append_printf (g_string_append (words, ", "), _ ("divisor %s"),
                            settings->unbiased ? bs_data_unbiased_divisor (settings) : "n");
  return g_string_free (words, FALSE);
}
