/* Each panel of a regression against closed forms. The x have mean 0 and Σx² = 10, so intercept and slope are
 * independent. Σy = 15, Σxy = 12 and the noise has SD 1. */
#include "support/marks.h"

#define POINTS "'format': 1, 'kind': 'regression', 'x': [-2, -1, 0, 1, 2], 'y': [1, 1, 4, 3, 6], 'noise_sd': 1"
#define PLAIN "{" POINTS "}"
#define PRIORS ", 'prior_sd': 0.5, 'intercept_prior_sd': 1"
#define WITH_PRIOR "{" POINTS PRIORS "}"
#define N 5
#define RSS 3.6
#define TOLERANCE 1e-9

static const double ys[N] = { 1, 1, 4, 3, 6 };

static double
least_squares (double x)
{
  return 15.0 / 5 + 12.0 / 10 * x;
}

/* The prior adds its precision to each denominator. */
static double
map (double x)
{
  return 15.0 / (5 + 1) + 12.0 / (10 + 4) * x;
}

static double
curve_reach (double x)
{
  return gsl_cdf_ugaussian_Qinv (0.025) * sqrt (1.0 / 6 + x * x / 14);
}

static double
point_reach (double x)
{
  return hypot (curve_reach (x), gsl_cdf_ugaussian_Qinv (0.025));
}

static void
test_fit (void)
{
  g_autoptr (BsCanvas) canvas = build_all_panels (WITH_PRIOR);

  assert_curve (canvas, (Place){ "fit", BS_LAYER_CURVES, "least squares" }, least_squares, TOLERANCE);
  assert_curve (canvas, (Place){ "fit", BS_LAYER_CURVES, "map" }, map, TOLERANCE);
  assert_band (canvas, (Place){ "fit", BS_LAYER_INTERVALS, "curve band" }, map, curve_reach, TOLERANCE);
  assert_band (canvas, (Place){ "fit", BS_LAYER_INTERVALS, "point band" }, map, point_reach, TOLERANCE);
  assert_point (canvas, (Place){ "coefficients", BS_LAYER_ESTIMATES, "mle" }, 0, 3, 1.2, TOLERANCE);
  assert_point (canvas, (Place){ "coefficients", BS_LAYER_ESTIMATES, "map" }, 0, 2.5, 12.0 / 14, TOLERANCE);
}

static void
test_points_and_residuals (void)
{
  g_autoptr (BsCanvas) canvas = build_all_panels (PLAIN);

  for (guint i = 0; i < N; i++)
    {
      double x = i - 2.0;

      assert_point (canvas, (Place){ "fit", BS_LAYER_ROWS, "points" }, i, x, ys[i], TOLERANCE);
      assert_point (canvas, (Place){ "residuals", BS_LAYER_ROWS, "points" }, i, x, ys[i] - least_squares (x),
                    TOLERANCE);
    }
}

static double
squares_by_slope (double slope)
{
  return RSS + 10 * pow (slope - 1.2, 2);
}

static double
squares_by_height (double height)
{
  return RSS + N * pow (height - 3, 2);
}

static double
likelihood_by_slope (double slope)
{
  return (squares_by_slope (slope) + N * log (2 * G_PI)) / 2;
}

static void
test_misfit (void)
{
  g_autoptr (BsCanvas) canvas = build_all_panels (PLAIN);
  const struct
  {
    const char *key;
    double (*height) (double);
  } curves[] = { { "squares by slope", squares_by_slope },
                 { "squares by height", squares_by_height },
                 { "likelihood by slope", likelihood_by_slope } };

  for (guint i = 0; i < G_N_ELEMENTS (curves); i++)
    {
      const BsMark *mark = require_mark (canvas, (Place){ "misfit", BS_LAYER_CURVES, curves[i].key }, BS_MARK_LINE, 0);

      for (const BsPoint *at = mark->data; at < mark->data + mark->n_data; at++)
        assert_close (at->y, curves[i].height (at->x), TOLERANCE);
    }
}

/* y is normal with covariance I + 11ᵀ at degree 0, to which the slope adds xxᵀ/4. Σy² = 63. */
static void
test_evidence (void)
{
  g_autoptr (BsCanvas) canvas = build_all_panels (WITH_PRIOR);
  double constant = -(N * log (2 * G_PI) + log (6) + 63 - 15 * 15 / 6.0) / 2;
  Place place = { "evidence", BS_LAYER_CURVES, "evidence" };
  const BsMark *curve = require_mark (canvas, place, BS_MARK_LINE, 0);

  assert_close (curve->data[0].y, constant, TOLERANCE);
  assert_close (curve->data[1].y, constant - (log (14 / 4.0) - 12 * 12 / 14.0) / 2, TOLERANCE);
  g_assert_cmpfloat (curve->data[1].x, ==, 1);
}

/* The intercept and the slope. */
static BsPoint
line_of (const BsMark *mark)
{
  BsPoint first = mark->data[0], last = mark->data[mark->n_data - 1];
  double slope = (last.y - first.y) / (last.x - first.x);

  return (BsPoint){ first.y - slope * first.x, slope };
}

/* Measured in the posterior's SDs, the intercepts and slopes of the drawn lines are standard normals. They are the same
 * ones before any point, when the posterior is the prior. */
static void
test_draws (void)
{
  g_autoptr (BsCanvas) after = build_all_panels ("{" POINTS PRIORS ", 'view': {'draws': true}}");
  g_autoptr (BsCanvas) before = build_all_panels ("{" POINTS PRIORS ", 'view': {'draws': true, 'step': 0}}");
  Place draws = { "fit", BS_LAYER_INTERVALS, "draws" };
  double squares = 0;

  for (guint k = 0; k < 8; k++)
    {
      BsPoint prior = line_of (require_mark (before, draws, BS_MARK_LINE, k));
      BsPoint posterior = line_of (require_mark (after, draws, BS_MARK_LINE, k));

      assert_close ((posterior.x - 2.5) * sqrt (6), prior.x, TOLERANCE);
      assert_close ((posterior.y - 12.0 / 14) * sqrt (14), prior.y / 0.5, TOLERANCE);
      squares += pow (prior.x, 2) + pow (prior.y / 0.5, 2);
    }
  g_assert_true (gsl_cdf_chisq_P (squares, 16) > 0.05 && gsl_cdf_chisq_Q (squares, 16) > 0.05);
  assert_point (before, (Place){ "fit", BS_LAYER_ROWS, "points to come" }, 2, 0, 4, TOLERANCE);
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/regression-marks/fit", test_fit);
  g_test_add_func ("/regression-marks/points-and-residuals", test_points_and_residuals);
  g_test_add_func ("/regression-marks/misfit", test_misfit);
  g_test_add_func ("/regression-marks/evidence", test_evidence);
  g_test_add_func ("/regression-marks/draws", test_draws);
  return g_test_run ();
}
