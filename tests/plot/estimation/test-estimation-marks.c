/* Each panel of an estimation against closed forms. The noise has SD 1 and the prior is N(0, 0.5²), so after n readings
 * with sum s the posterior is N(s / (n + 4), 1 / (n + 4)). */
#include "model/colours.h"
#include "support/marks.h"

#define DOCUMENT                                                                                                       \
  "{'format': 1, 'kind': 'estimation', 'likelihood': {'family': 'normal', 'sd': 1},"                                   \
  "'prior': {'family': 'normal', 'mean': 0, 'sd': 0.5}, 'observations': [1, 3, 0.5, 2.5, 2]}"
#define MLE 1.8
#define MAP 1.0
#define TOLERANCE 1e-8

static const double readings[] = { 1, 3, 0.5, 2.5, 2 }, sums[] = { 0, 1, 4, 4.5, 7, 9 };

static double
prior (double theta)
{
  return normal_pdf (theta, 0, 0.5);
}

static double
scaled_likelihood (double theta)
{
  return normal_pdf (theta, MLE, 1 / sqrt (5));
}

static double
posterior (double theta)
{
  return normal_pdf (theta, MAP, 1.0 / 3);
}

static void
test_posterior (void)
{
  g_autoptr (BsCanvas) canvas = build_all_panels (DOCUMENT);
  const BsMark *area = require_mark (canvas, (Place){ "posterior", BS_LAYER_INTERVALS, "area" }, BS_MARK_AREA, 0);
  const BsMark *map = require_mark (canvas, (Place){ "posterior", BS_LAYER_ESTIMATES, "map" }, BS_MARK_LINE, 0);
  const BsMark *mle = require_mark (canvas, (Place){ "posterior", BS_LAYER_ESTIMATES, "mle" }, BS_MARK_LINE, 0);

  assert_curve (canvas, (Place){ "posterior", BS_LAYER_CURVES, "prior" }, prior, TOLERANCE);
  assert_curve (canvas, (Place){ "posterior", BS_LAYER_CURVES, "likelihood" }, scaled_likelihood, TOLERANCE);
  assert_curve (canvas, (Place){ "posterior", BS_LAYER_CURVES, "posterior" }, posterior, TOLERANCE);
  assert_close (area_of (area), 0.95, 0.005);
  assert_near (width_of (area).low, MAP + gsl_cdf_gaussian_Pinv (0.025, 1.0 / 3), 0, 1e-6);
  assert_near (map->data[0].x, MAP, 0, 0.02);
  assert_near (mle->data[0].x, MLE, 0, 0.02);
}

static double
log_likelihood (double theta)
{
  double sum = 0;

  for (guint i = 0; i < G_N_ELEMENTS (readings); i++)
    sum += log (normal_pdf (readings[i], theta, 1));
  return sum;
}

static double
log_total (double theta)
{
  return log_likelihood (theta) + log (prior (theta));
}

static void
test_logarithms (void)
{
  g_autoptr (BsCanvas) canvas = build_all_panels (DOCUMENT);

  assert_curve (canvas, (Place){ "log", BS_LAYER_CURVES, "likelihood" }, log_likelihood, TOLERANCE);
  assert_curve (canvas, (Place){ "log", BS_LAYER_CURVES, "total" }, log_total, TOLERANCE);
  assert_point (canvas, (Place){ "log", BS_LAYER_ESTIMATES, "mle" }, 0, MLE, log_likelihood (MLE), TOLERANCE);
  assert_point (canvas, (Place){ "log", BS_LAYER_ESTIMATES, "map" }, 0, MAP, log_total (MAP), TOLERANCE);
}

static double
density_by_mle (double x)
{
  return normal_pdf (x, MLE, 1);
}

static double
density_by_map (double x)
{
  return normal_pdf (x, MAP, 1);
}

static double
predictive (double x)
{
  return normal_pdf (x, MAP, sqrt (1 + 1.0 / 9));
}

static void
test_observations (void)
{
  g_autoptr (BsCanvas) canvas = build_all_panels (DOCUMENT);

  assert_curve (canvas, (Place){ "data", BS_LAYER_CURVES, "mle" }, density_by_mle, TOLERANCE);
  assert_curve (canvas, (Place){ "data", BS_LAYER_CURVES, "map" }, density_by_map, TOLERANCE);
  assert_curve (canvas, (Place){ "data", BS_LAYER_CURVES, "predictive" }, predictive, 1e-6);
}

static double
mle_after (double n)
{
  return sums[lround (n)] / round (n);
}

static double
map_after (double n)
{
  return sums[lround (n)] / (round (n) + 4);
}

static double
reach_after (double n)
{
  return gsl_cdf_ugaussian_Qinv (0.025) / sqrt (n + 4);
}

static void
test_trace (void)
{
  g_autoptr (BsCanvas) canvas = build_all_panels (DOCUMENT);

  assert_curve (canvas, (Place){ "trace", BS_LAYER_CURVES, "mle" }, mle_after, TOLERANCE);
  assert_curve (canvas, (Place){ "trace", BS_LAYER_CURVES, "map" }, map_after, TOLERANCE);
  assert_band (canvas, (Place){ "trace", BS_LAYER_INTERVALS, "interval" }, map_after, reach_after, 1e-3);
}

/* A curve is known by its colour, which must be the same in every panel. */
static void
test_colours (void)
{
  g_autoptr (BsCanvas) canvas = build_all_panels (DOCUMENT);
  const char *curves[][3] = { { "posterior", "likelihood", "posterior" },
                              { "log", "likelihood", "total" },
                              { "data", "mle", "map" },
                              { "trace", "mle", "map" } };

  for (guint i = 0; i < G_N_ELEMENTS (curves); i++)
    {
      Place by_mle = { curves[i][0], BS_LAYER_CURVES, curves[i][1] },
            by_map = { curves[i][0], BS_LAYER_CURVES, curves[i][2] };

      g_assert_cmpint (require_mark (canvas, by_mle, BS_MARK_LINE, 0)->pen.colour, ==, BS_COLOUR_LIKELIHOOD);
      g_assert_cmpint (require_mark (canvas, by_map, BS_MARK_LINE, 0)->pen.colour, ==, BS_COLOUR_POSTERIOR);
    }
}

static double
log_likelihood_at (BsPoint parameters)
{
  double sum = 0;

  for (guint i = 0; i < G_N_ELEMENTS (readings); i++)
    sum += log (normal_pdf (readings[i], parameters.x, parameters.y));
  return sum;
}

static void
test_contours (void)
{
  g_autoptr (BsCanvas) canvas =
      build_all_panels ("{'format': 1, 'kind': 'estimation', 'likelihood': {'family': 'normal'},"
                        "'prior': {'family': 'flat'}, 'observations': [1, 3, 0.5, 2.5, 2]}");
  const BsMark *contour = require_mark (canvas, (Place){ "contours", BS_LAYER_CURVES, "contour 10" }, BS_MARK_LINE, 0);
  BsPoint peak = { MLE, sqrt (4.3 / 5) };

  assert_point (canvas, (Place){ "contours", BS_LAYER_ESTIMATES, "mle" }, 0, peak.x, peak.y, TOLERANCE);
  for (guint i = 0; i < contour->n_data; i++)
    assert_close (log_likelihood_at (peak) - log_likelihood_at (contour->data[i]), log (10), TOLERANCE);
  assert_close (width_of (contour).low + width_of (contour).high, 2 * MLE, TOLERANCE);
}

static void
test_likelihood_alone (void)
{
  g_autoptr (GString) json = g_string_new (DOCUMENT);

  g_string_insert (json, 1, "'view': {'likelihood_alone': true, 'panels': ['posterior', 'log', 'data', 'trace']}, ");

  g_autoptr (BsDocument) document = document_from_text (json->str);
  g_autoptr (BsCanvas) canvas = bs_canvas_new ();
  build_document (document, canvas);
  assert_curve (canvas, (Place){ "posterior", BS_LAYER_CURVES, "likelihood" }, scaled_likelihood, TOLERANCE);
  for (guint i = 0; i < canvas->marks->len; i++)
    {
      const BsMark *mark = &g_array_index (canvas->marks, BsMark, i);

      if (mark->pen.colour > BS_COLOUR_LIKELIHOOD || mark->brush.colour > BS_COLOUR_LIKELIHOOD)
        g_error ("“%s” is still in %s", mark->tag.key, mark->panel);
    }
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/estimation-marks/posterior", test_posterior);
  g_test_add_func ("/estimation-marks/logarithms", test_logarithms);
  g_test_add_func ("/estimation-marks/observations", test_observations);
  g_test_add_func ("/estimation-marks/trace", test_trace);
  g_test_add_func ("/estimation-marks/colours", test_colours);
  g_test_add_func ("/estimation-marks/contours", test_contours);
  g_test_add_func ("/estimation-marks/likelihood-alone", test_likelihood_alone);
  return g_test_run ();
}
