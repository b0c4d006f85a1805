/* Each panel of a decision against closed forms. The classes are N(0, 1) and N(2, 1), with priors 0.7 and 0.3. */
#include "support/marks.h"

#define CLASSES                                                                                                        \
  "'format': 1, 'kind': 'decision', 'classes': ["                                                                      \
  "{'name': 'a', 'prior': 0.7, 'density': {'family': 'normal', 'mean': 0, 'sd': 1}},"                                  \
  "{'name': 'b', 'prior': 0.3, 'density': {'family': 'normal', 'mean': 2, 'sd': 1}}]"
#define PLAIN "{" CLASSES "}"
#define MISS_COST 4
#define COSTLY "{" CLASSES ", 'loss': [[0, 4], [1, 0]]}"
#define EXACT 1e-12

static double
likelihood_a (double x)
{
  return normal_pdf (x, 0, 1);
}

static double
likelihood_b (double x)
{
  return normal_pdf (x, 2, 1);
}

static double
joint_a (double x)
{
  return 0.7 * likelihood_a (x);
}

static double
joint_b (double x)
{
  return 0.3 * likelihood_b (x);
}

static double
log_ratio (double x)
{
  return 2 * x - 2;
}

static double
posterior_a (double x)
{
  return 1 / (1 + 3.0 / 7 * exp (log_ratio (x)));
}

static double
posterior_b (double x)
{
  return 1 - posterior_a (x);
}

static double
error_at (double x)
{
  return fmin (posterior_a (x), posterior_b (x));
}

static double
risk_of_a (double x)
{
  return MISS_COST * posterior_b (x);
}

static double
boundary (double prior_b, double miss_cost)
{
  return 1 + log ((1 - prior_b) / (prior_b * miss_cost)) / 2;
}

static double
false_alarms (double cut)
{
  return normal_cdf (-cut, 0, 1);
}

static double
misses (double cut)
{
  return normal_cdf (cut, 2, 1);
}

static double
risk_of_cut (double cut, double prior_b, double miss_cost)
{
  return (1 - prior_b) * false_alarms (cut) + prior_b * miss_cost * misses (cut);
}

static void
test_curves (void)
{
  g_autoptr (BsCanvas) canvas = build_all_panels (PLAIN);

  assert_curve (canvas, (Place){ "likelihood", BS_LAYER_CURVES, "class 0" }, likelihood_a, EXACT);
  assert_curve (canvas, (Place){ "likelihood", BS_LAYER_CURVES, "class 1" }, likelihood_b, EXACT);
  assert_curve (canvas, (Place){ "joint", BS_LAYER_CURVES, "class 0" }, joint_a, EXACT);
  assert_curve (canvas, (Place){ "joint", BS_LAYER_CURVES, "class 1" }, joint_b, EXACT);
  assert_curve (canvas, (Place){ "posterior", BS_LAYER_CURVES, "class 0" }, posterior_a, EXACT);
  assert_curve (canvas, (Place){ "posterior", BS_LAYER_CURVES, "class 1" }, posterior_b, EXACT);
  assert_curve (canvas, (Place){ "error", BS_LAYER_ERRORS, "error" }, error_at, EXACT);
  assert_curve (canvas, (Place){ "ratio", BS_LAYER_CURVES, "ratio" }, log_ratio, EXACT);
}

static void
test_risks (void)
{
  g_autoptr (BsCanvas) canvas = build_all_panels (COSTLY);
  const BsMark *threshold =
      require_mark (canvas, (Place){ "ratio", BS_LAYER_BOUNDARIES, "threshold" }, BS_MARK_LINE, 0);

  assert_curve (canvas, (Place){ "risk", BS_LAYER_CURVES, "class 0" }, risk_of_a, EXACT);
  assert_curve (canvas, (Place){ "risk", BS_LAYER_CURVES, "class 1" }, posterior_a, EXACT);
  assert_close (threshold->data[0].y, log (7.0 / 3 / MISS_COST), EXACT);
}

static void
test_regions_and_error_areas (void)
{
  g_autoptr (BsCanvas) canvas = build_all_panels (COSTLY);
  double cut = boundary (0.3, MISS_COST);
  const BsMark *line = require_mark (canvas, (Place){ "joint", BS_LAYER_BOUNDARIES, "boundary 1" }, BS_MARK_LINE, 0);
  const BsMark *left = require_mark (canvas, (Place){ "joint", BS_LAYER_REGIONS, "action 0" }, BS_MARK_AREA, 0);
  const BsMark *right = require_mark (canvas, (Place){ "joint", BS_LAYER_REGIONS, "action 1" }, BS_MARK_AREA, 0);
  const BsMark *alarm = require_mark (canvas, (Place){ "joint", BS_LAYER_ERRORS, "class 0 as 1" }, BS_MARK_AREA, 0);
  const BsMark *miss = require_mark (canvas, (Place){ "joint", BS_LAYER_ERRORS, "class 1 as 0" }, BS_MARK_AREA, 0);

  /* Lines and edges are moved to whole pixels. */
  assert_near (line->data[0].x, cut, 0, 0.02);
  assert_near (width_of (left).high, cut, 0, 0.02);
  assert_near (width_of (right).low, cut, 0, 0.02);
  assert_close (area_of (alarm), 0.7 * false_alarms (cut), 0.02);
  assert_close (area_of (miss), 0.3 * misses (cut), 0.02);
}

static void
test_roc (void)
{
  g_autoptr (BsCanvas) canvas = build_all_panels (PLAIN);
  const BsMark *curve = require_mark (canvas, (Place){ "roc", BS_LAYER_CURVES, "roc" }, BS_MARK_LINE, 0);
  double cut = boundary (0.3, 1);

  g_assert_cmpuint (curve->n_data, >, 20);
  for (const BsPoint *at = curve->data; at < curve->data + curve->n_data; at++)
    assert_near (at->y, 1 - misses (gsl_cdf_ugaussian_Qinv (at->x)), 0, 1e-6);
  assert_point (canvas, (Place){ "roc", BS_LAYER_ESTIMATES, "operating point" }, 0, false_alarms (cut),
                1 - misses (cut), 1e-9);
}

static double
bayes_risk (double prior_b)
{
  return risk_of_cut (boundary (prior_b, MISS_COST), prior_b, MISS_COST);
}

static double
risk_of_kept_rule (double prior_b)
{
  return risk_of_cut (boundary (0.3, MISS_COST), prior_b, MISS_COST);
}

static void
test_prior_sweep (void)
{
  g_autoptr (BsCanvas) canvas = build_all_panels (COSTLY);
  double worst = 0.5;

  for (int i = 1; i < 1000; i++)
    if (bayes_risk (i / 1e3) > bayes_risk (worst))
      worst = i / 1e3;
  g_assert_cmpfloat (fabs (worst - 0.5), >, 0.1);
  assert_curve (canvas, (Place){ "prior-sweep", BS_LAYER_CURVES, "bayes rule" }, bayes_risk, 1e-4);
  assert_curve (canvas, (Place){ "prior-sweep", BS_LAYER_CURVES, "rule kept" }, risk_of_kept_rule, EXACT);
  assert_point (canvas, (Place){ "prior-sweep", BS_LAYER_ESTIMATES, "now" }, 0, 0.3, bayes_risk (0.3), 1e-9);
  assert_point (canvas, (Place){ "prior-sweep", BS_LAYER_ESTIMATES, "minimax" }, 0, worst, bayes_risk (worst), 5e-3);
}

static double
bayes_error (double decades)
{
  return risk_of_cut (boundary (0.3, 1), 0.3, 1);
}

static double
two_standard_errors (double decades)
{
  return 2 * sqrt (bayes_error (0) * (1 - bayes_error (0)) / pow (10, decades));
}

static void
test_simulation (void)
{
  g_autoptr (BsCanvas) canvas = build_all_panels (PLAIN);
  const BsMark *counted = require_mark (canvas, (Place){ "simulation", BS_LAYER_CURVES, "counted" }, BS_MARK_LINE, 0);
  BsPoint last = counted->data[counted->n_data - 1];

  assert_curve (canvas, (Place){ "simulation", BS_LAYER_GUIDES, "exact" }, bayes_error, 0.01);
  assert_band (canvas, (Place){ "simulation", BS_LAYER_INTERVALS, "funnel" }, bayes_error, two_standard_errors, EXACT);
  assert_near (last.y, bayes_error (0), 0, 2 * two_standard_errors (last.x));
  for (const BsPoint *at = counted->data; at < counted->data + counted->n_data; at++)
    assert_near (remainder (at->y * pow (10, at->x), 1), 0, 0, 1e-9);
}

/* With a shared covariance S, the boundary is the line (S⁻¹Δ)·(x − midpoint) = ln of the priors' ratio. */
static void
test_plane (void)
{
  g_autoptr (BsCanvas) canvas = build_all_panels (
      "{'format': 1, 'kind': 'decision', 'classes': ["
      "{'name': 'a', 'prior': 0.6, 'density': {'family': 'normal', 'mean': [0, 0], 'covariance': [[4, 1], [1, 1]]}},"
      "{'name': 'b', 'prior': 0.4, 'density': {'family': 'normal', 'mean': [2, 3], 'covariance': [[4, 1], [1, 1]]}}]}");
  const BsMark *line = require_mark (canvas, (Place){ "regions", BS_LAYER_BOUNDARIES, "boundaries" }, BS_MARK_LINE, 0);
  const BsMark *side = require_mark (canvas, (Place){ "marginal-up", BS_LAYER_CURVES, "class 1" }, BS_MARK_LINE, 0);
  const BsMark *top = require_mark (canvas, (Place){ "marginal-across", BS_LAYER_CURVES, "class 1" }, BS_MARK_LINE, 0);
  Place ellipses = { "regions", BS_LAYER_CURVES, "class 1 component 0" };

  for (const BsPoint *at = line->data; at < line->data + line->n_data; at++)
    assert_near (-(at->x - 1) / 3 + 10 * (at->y - 1.5) / 3, log (1.5), 0, 1e-6);
  assert_point (canvas, ellipses, 0, 2, 3, 1e-9);
  for (guint sds = 1; sds <= 2; sds++)
    {
      const BsMark *ellipse = require_mark (canvas, ellipses, BS_MARK_LINE, sds - 1);

      for (const BsPoint *at = ellipse->data; at < ellipse->data + ellipse->n_data; at++)
        assert_close ((pow (at->x - 2, 2) - 2 * (at->x - 2) * (at->y - 3) + 4 * pow (at->y - 3, 2)) / 3, sds * sds,
                      1e-9);
    }
  for (const BsPoint *at = top->data; at < top->data + top->n_data; at++)
    assert_near (at->y, 0.4 * normal_pdf (at->x, 2, 2), 0, EXACT);
  for (const BsPoint *at = side->data; at < side->data + side->n_data; at++)
    assert_near (at->x, 0.4 * normal_pdf (at->y, 3, 1), 0, EXACT);
}

/* Of 1,000 cases, 100 are ill and 90 of those test positive. So do 180 of the 900 who are well. */
static void
test_frequencies (void)
{
  g_autoptr (BsCanvas) canvas = build_all_panels (
      "{'format': 1, 'kind': 'decision', 'outcomes': ['negative', 'positive'], 'view': {'probe': 1}, 'classes': ["
      "{'name': 'well', 'prior': 0.9, 'density': {'family': 'categorical', 'probabilities': [0.8, 0.2]}},"
      "{'name': 'ill', 'prior': 0.1, 'density': {'family': 'categorical', 'probabilities': [0.1, 0.9]}}]}");
  const char *keys[] = { "class 0 with", "class 0 without", "class 1 with", "class 1 without" };
  const double shares[] = { 0.18, 0.72, 0.09, 0.01 };
  double dots[4], total = 0;

  for (guint i = 0; i < 4; i++)
    total += dots[i] = find_mark (canvas, "frequencies", BS_LAYER_ROWS, keys[i], BS_MARK_POINTS, 0)->n_points;
  for (guint i = 0; i < 4; i++)
    assert_close (dots[i] / total, shares[i], EXACT);
}

/* The area under the rows' ROC is the Mann-Whitney count: 13 of 16 pairs. */
static void
test_rows_roc (void)
{
  g_autoptr (BsCanvas) canvas = build_all_panels (
      "{'format': 1, 'kind': 'decision', 'classes': ["
      "{'name': 'a', 'prior': 0.7, 'density': {'family': 'normal', 'mean': 0, 'sd': 1}, 'samples': [-1, 0, 0.9, 1.6]},"
      "{'name': 'b', 'prior': 0.3, 'density': {'family': 'normal', 'mean': 2, 'sd': 1}, 'samples': [0.5, 1.2, 2, "
      "3]}]}");
  const BsMark *roc = require_mark (canvas, (Place){ "roc", BS_LAYER_ROWS, "roc" }, BS_MARK_LINE, 0);
  double area = 0;

  for (guint i = 1; i < roc->n_data; i++)
    area += fabs (roc->data[i].x - roc->data[i - 1].x) * (roc->data[i].y + roc->data[i - 1].y) / 2;
  assert_close (area, 13.0 / 16, EXACT);
}

/* A histogram has the area of the curve that it lies under. */
static void
test_histograms (void)
{
  g_autoptr (BsDocument) document = document_from_example ("fitted-fish");
  g_autoptr (BsCanvas) canvas = bs_canvas_new ();
  Place place = { "likelihood", BS_LAYER_ROWS, "histogram 1" };

  use_control (document, "bs_edit_prior", 1, 0, (BsInput){ 0.2 }, NULL);
  show_all_panels (document);
  build_document (document, canvas);
  assert_close (area_of (require_mark (canvas, place, BS_MARK_AREA, 0)), 1, 1e-9);
  place.panel = "joint";
  assert_close (area_of (require_mark (canvas, place, BS_MARK_AREA, 0)), 0.2, 1e-9);
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/decision-marks/curves", test_curves);
  g_test_add_func ("/decision-marks/risks", test_risks);
  g_test_add_func ("/decision-marks/regions-and-error-areas", test_regions_and_error_areas);
  g_test_add_func ("/decision-marks/roc", test_roc);
  g_test_add_func ("/decision-marks/prior-sweep", test_prior_sweep);
  g_test_add_func ("/decision-marks/simulation", test_simulation);
  g_test_add_func ("/decision-marks/plane", test_plane);
  g_test_add_func ("/decision-marks/frequencies", test_frequencies);
  g_test_add_func ("/decision-marks/rows-roc", test_rows_roc);
  g_test_add_func ("/decision-marks/histograms", test_histograms);
  return g_test_run ();
}
