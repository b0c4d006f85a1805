/* The prediction at one x, with its uncertainty. */
#include "model/regression/words.h"

gboolean
bs_regression_parse_point (const BsProblem *problem, const char *text, double *x, GError **error)
{
  return bs_parse_numbers (text, bs_regression (problem)->x->n_columns, x, error);
}

void
bs_regression_probe_point (const BsScene *scene, double *x)
{
  for (guint j = 0; j < bs_scene_regression (scene)->x->n_columns; j++)
    {
      BsRange extent = bs_regression_solution (scene->solution)->x_extents[j];
      double width = extent.high - extent.low;

      x[j] = scene->view.probe[j];
      if (isnan (x[j]))
        x[j] = width > 0 ? bs_round_to (extent.low + 0.68 * width, width / 12) : extent.low;
    }
}

void
bs_regression_find_probe (const BsScene *scene, double *x, char **label, char **text)
{
  const BsRegression *self = bs_scene_regression (scene);
  GString *point = g_string_new (NULL);

  bs_regression_probe_point (scene, x);
  for (guint j = 0; j < self->x->n_columns; j++)
    g_string_append_printf (point, "%s%s", j ? "; " : "", bs_format (x[j], 15).text);
  *text = g_string_free (point, FALSE);
  *label = self->x->n_columns == 1 ? g_strdup_printf (_ ("At %s"), bs_name_shown (self->features[0]))
                                   : g_strdup (_ ("At the point"));
}

static void
add_prediction (BsReport *report, const char *name, int colour, BsPrediction at, double span, gboolean predicts)
{
  bs_report_cell (report, colour, name);
  bs_report_value (report, at.value, bs_format_position (at.value, span, report->digits).text);
  bs_report_number (report, at.sd);
  if (predicts)
    bs_report_number (report, at.predictive_sd);
}

void
bs_regression_work_probe (const BsScene *scene, const double *x, BsReport *report)
{
  const BsRegressionSolution *self = bs_regression_solution (scene->solution);
  const BsFittedCurve *curve = bs_regression_curve (self), *map = bs_regression_map (self);
  const char *titles[] = { "", _ ("fitted"), _ ("its SD"), _ ("predictive SD") };
  gboolean predicts = !bs_scene_regression (scene)->sd;
  double span = bs_regression_span (self->y_extent);

  if (!curve || scene->solution->pending)
    {
      bs_report_heading (report, "%s", scene->solution->pending ? _ ("Fitting…") : _ ("No prediction"));
      return;
    }

  BsPrediction at = bs_fitted_curve_predict (curve, x);
  double reach = curve->band_factor * (predicts ? at.predictive_sd : at.sd);
  bs_report_heading (report, _ ("Expect %s"), bs_format_position (at.value, span, report->digits).text);
  if (isfinite (at.value + reach))
    bs_report_text (report, predicts ? _ ("a new point: %1$s to %2$s (95%%)") : _ ("the curve: %1$s to %2$s (95%%)"),
                    bs_format_position (at.value - reach, span, report->digits).text,
                    bs_format_position (at.value + reach, span, report->digits).text);

  bs_report_titled_table (report, 3 + predicts, titles);
  if (self->fit->least_squares)
    add_prediction (report, _ ("least squares"), BS_COLOUR_LIKELIHOOD,
                    bs_fitted_curve_predict (self->fit->least_squares, x), span, predicts);
  if (map)
    add_prediction (report, _ ("MAP"), BS_COLOUR_POSTERIOR, at, span, predicts);
}
