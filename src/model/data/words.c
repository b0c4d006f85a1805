#include "model/data/words.h"

#include "model/data/data.h"
#include "model/decision/words.h"

BsDataFigures
bs_data_figures (const BsDecisionSolution *self, BsDataMeasure measure, int digits)
{
  const BsDataResults *data = self->data;
  const BsCounted *held = &data->validated;
  gboolean validating = bs_data_awaits_validation (data), cut = measure == BS_DATA_CUT;
  gboolean awaited[BS_DATA_N_FIGURES] = { TRUE, data->countable, validating, validating, validating };
  BsDataFigures figures = { { self->performance.error, data->training.error, held->error, held->error_interval.low,
                              held->error_interval.high } };

  if (measure == BS_DATA_COST)
    figures = (BsDataFigures){ { self->performance.risk, data->training.risk, held->risk, held->risk_interval.low,
                                 held->risk_interval.high } };
  if (cut)
    {
      figures = (BsDataFigures){ { data->empirical ? bs_data_model_cut (self) : NAN, data->cut.cut, NAN,
                                   data->cut_interval.low, data->cut_interval.high } };
      awaited[BS_DATA_MODEL] = awaited[BS_DATA_ROWS] = !data->surveyed;
      awaited[BS_DATA_LOW] = awaited[BS_DATA_HIGH] = !data->resampled;
    }
  for (guint i = 0; i < BS_DATA_N_FIGURES; i++)
    {
      double value = figures.values[i];
      int shown = i == BS_DATA_MODEL && self->performance.estimated
                      ? bs_digits_supported (value, self->performance.tolerance, digits)
                      : digits;

      figures.texts[i] = isnan (value) && awaited[i] && self->parent.pending ? (BsDigits){ "…" }
                         : isnan (value) || measure == BS_DATA_COST          ? bs_format (value, shown)
                         : cut                                               ? bs_decision_format_x (self, value, shown)
                                                                             : bs_format_percent (value, shown);
    }
  return figures;
}

char *
bs_data_range_words (const BsDataFigures *figures)
{
  if (isnan (figures->values[BS_DATA_LOW]))
    return g_strdup (figures->texts[BS_DATA_LOW].text);
  /* Translators: the two ends of an interval. */
  return g_strdup_printf (_ ("%1$s to %2$s"), figures->texts[BS_DATA_LOW].text, figures->texts[BS_DATA_HIGH].text);
}

char *
bs_data_rows_words (const BsDecision *problem)
{
  guint n = bs_decision_count_rows (&problem->parent), dropped = problem->fit.n_dropped;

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

  if (settings->family == &bs_family_mixture && settings->components)
    g_string_append_printf (words, " (%u)", settings->components);
  if (bs_fit_has_covariance (settings->family) && settings->covariance != BS_COVARIANCE_FULL)
    g_string_append_printf (words, ", %s",
                            settings->covariance == BS_COVARIANCE_SHARED ? _ ("shared") : _ ("diagonal"));
  if (bs_fit_has_divisor (settings->family))
    g_string_append_printf (g_string_append (words, ", "), _ ("divisor %s"),
                            settings->unbiased ? bs_data_unbiased_divisor (settings) : "n");
  return g_string_free (words, FALSE);
}

char *
bs_data_aside (const BsScene *scene)
{
  const BsDecisionSolution *self = bs_decision_solution (scene->solution);
  gboolean validated = !isnan (self->data->validated.error) || bs_data_awaits_validation (self->data);
  BsDataFigures figures = bs_data_figures (
      self, bs_decision_has_costs (bs_scene_decision (scene)) ? BS_DATA_COST : BS_DATA_ERROR, scene->view.digits);

  if (!self->data->countable)
    return NULL;
  return validated ? g_strdup_printf (_ ("cross-validated: %s"), figures.texts[BS_DATA_HELD_OUT].text)
                   : g_strdup_printf (_ ("on the rows: %s"), figures.texts[BS_DATA_ROWS].text);
}
