#include "math/regress/least-squares.h"
#include "support/close.h"

static BsCurveFit *
fit_rows (gsize n, guint n_columns, const double *x, const double *y, const double *sd, guint degree,
          gboolean intercept, BsAssumptions assumptions)
{
  g_autoptr (BsRows) rows = bs_rows_new (n, n_columns, x);
  g_autoptr (BsDesign) design = bs_design_new (rows, y, sd, degree, intercept, NULL, NULL);

  return bs_curve_fit_new (design, &assumptions);
}

static BsCurveFit *
fit_polynomial (gsize n, const double *x, const double *y, guint degree, BsAssumptions assumptions)
{
  return fit_rows (n, 1, x, y, NULL, degree, TRUE, assumptions);
}

/* Here Sxx = 5, Sxy = 4 and Syy = 5, so the slope is 0.8 and RSS is 1.8. */
static const double line_x[] = { 0, 1, 2, 3 }, line_y[] = { 1, 3, 2, 4 };

static void
test_line (void)
{
  g_autoptr (BsCurveFit) fit = fit_polynomial (4, line_x, line_y, 1, (BsAssumptions){ 0 });
  const BsFittedCurve *curve = fit->least_squares;
  BsPrediction at = bs_fitted_curve_predict (curve, &(double){ 4 });
  double covariance[4], matrix[4], right[2];

  assert_close (curve->coefficients[0], 1.3, 1e-15);
  assert_close (curve->coefficients[1], 0.8, 1e-15);
  assert_close (fit->rss, 1.8, 1e-15);
  assert_close (fit->log_likelihood, -2 * log (2 * G_PI * 0.45) - 2, 1e-15);
  assert_close (curve->standard_errors[1], sqrt (0.9 / 5), 1e-15);
  assert_close (curve->band_factor, 0.95 * sqrt (2 / (1 - 0.95 * 0.95)), 1e-12);
  assert_close (at.value, 4.5, 1e-15);
  assert_close (at.sd, sqrt (0.9 * 1.5), 1e-15);
  assert_close (at.predictive_sd, sqrt (0.9 * 2.5), 1e-15);
  assert_close (fit->map->noise_sd, sqrt (0.9), 1e-14);
  assert_close (fit->map->coefficients[1], 0.8, 1e-15);

  bs_fitted_curve_covariance (curve, covariance);
  bs_design_normal_equations (fit->design, matrix, right);
  for (guint i = 0; i < 4; i++)
    {
      assert_close (matrix[i], ((double[]){ 4, 6, 6, 14 })[i], 0);
      assert_close (covariance[i], 0.9 / 20 * ((double[]){ 14, -6, -6, 4 })[i], 1e-15);
    }
  assert_close (right[0], 10, 0);
  assert_close (right[1], 19, 0);

  BsMisfit trial = bs_curve_fit_try (fit, (double[]){ 1, 1 }, 2);
  assert_close (trial.sum_of_squares, 2, 1e-15);
  assert_close (trial.negative_log_likelihood, -fit->log_likelihood + 0.2 / 0.9, 1e-14);
}

static void
test_ridge (void)
{
  g_autoptr (BsCurveFit) fit = fit_polynomial (4, line_x, line_y, 1, (BsAssumptions){ 2, 1 });

  assert_close (fit->lambda, 4, 0);
  assert_close (fit->map->coefficients[1], 4.0 / 9, 1e-15);
  assert_close (fit->map->coefficients[0], 2.5 - 1.5 * 4 / 9, 1e-15);
  assert_close (fit->map->standard_errors[1], 2.0 / 3, 1e-15);
  /* The centred y has variance 9 along x and 4 in two more directions; the flat intercept gives 1/√n. */
  assert_close (fit->log_evidence, -1.5 * log (2 * G_PI) - log (3 * 4 * 2) - 3.2 / 18 - 1.8 / 8, 1e-15);
}

/* From the normal equations in 300 digits (mpmath), with estimated noise and a prior SD of 1. */
typedef struct
{
  double first, last, noise, log_evidence, map_intercept, map_slope, map_last, fourth_value, fourth_sd;
} Reference;

static void
check_reference (const double *x, guint degree, Reference want)
{
  double y[30];

  for (guint i = 0; i < 30; i++)
    y[i] = 7 * i * i % 11;
  g_autoptr (BsCurveFit) fit = fit_polynomial (30, x, y, degree, (BsAssumptions){ .prior_sd = 1 });
  BsPrediction at = bs_fitted_curve_predict (fit->map, &x[3]);

  assert_close (fit->least_squares->coefficients[0], want.first, 1e-14);
  assert_close (fit->least_squares->coefficients[degree], want.last, 1e-14);
  assert_close (fit->map->noise_sd, want.noise, 1e-11);
  assert_close (fit->log_evidence, want.log_evidence, 1e-14);
  assert_close (fit->map->coefficients[0], want.map_intercept, 1e-10);
  assert_close (fit->map->coefficients[1], want.map_slope, 1e-10);
  assert_close (fit->map->coefficients[degree], want.map_last, 1e-10);
  assert_close (at.value, want.fourth_value, 1e-10);
  assert_close (at.predictive_sd, want.fourth_sd, 1e-10);
}

static void
test_ill_conditioned (void)
{
  double x[30];

  for (guint i = 0; i < 30; i++)
    x[i] = 1990 + i;
  check_reference (x, 14,
                   (Reference){ 3.334625626642892e+33, 1.968491536622536e-13, 3.454109360472373, -525.2130311980773,
                                -4524149810422638.0, 2.109937964855973e-17, -4.502616887996876e-28, 7.130465174126711,
                                3.907869572486396 });
  for (guint i = 0; i < 30; i++)
    x[i] = i < 29 ? i / 32.0 : 1e6;
  check_reference (x, 7,
                   (Reference){ 0.9514067441777327, 0.001454655417530949, 3.320990642990176, -172.7715405271712,
                                5.835741102476142, 0.1913086858370634, -1.414307919865607e-7, 5.855288315314077,
                                3.401091739356242 });
}

/* Alternating binomial coefficients are orthogonal to every polynomial of lower degree, so they change no coefficient.
 */
static void
test_large_residuals (void)
{
  double x[21], y[21], binomial = 1;

  for (int i = 0; i <= 20; i++)
    {
      x[i] = i;
      y[i] = 1000 * binomial;
      for (int k = 0; k <= 10; k++)
        y[i] += pow (i, k);
      binomial = -binomial * (20 - i) / (i + 1);
    }
  g_autoptr (BsCurveFit) fit = fit_polynomial (21, x, y, 10, (BsAssumptions){ 0 });
  for (guint k = 0; k <= 10; k++)
    assert_close (fit->least_squares->coefficients[k], 1, 1e-14);
  assert_close (fit->rss, 1e6 * 137846528820, 1e-14);
}

static void
test_centred_form (void)
{
  double x[9], y[9];

  for (guint i = 0; i < 9; i++)
    {
      x[i] = 2000 + i;
      y[i] = x[i] * (x[i] - 2003) * (x[i] - 2005);
    }
  for (int intercept = 0; intercept < 2; intercept++)
    {
      g_autoptr (BsCurveFit) fit = fit_rows (9, 1, x, y, NULL, 4, intercept, (BsAssumptions){ 0 });

      /* With u = x − 2004, y = (u + 2004)(u² − 1). */
      assert_close (fit->least_squares->centre, 2004, 0);
      for (guint k = 0; k <= 4; k++)
        assert_close (fit->least_squares->centred[k], ((double[]){ -2004, -1, 2004, 1, 0 })[k], 1e-15);
      assert_close (bs_fitted_curve_value (fit->least_squares, &(double){ 2030 }), 2030 * 27 * 25, 1e-15);
      assert_close (fit->rss, 0, 0);
      g_assert_true (isnan (fit->log_likelihood));
      g_assert_cmpint (fit->map_status, ==, BS_MAP_NEEDS_NOISE);
    }
}

/* A row with next to no noise pins the line, wherever it comes. */
static void
test_weights (void)
{
  g_autoptr (BsCurveFit) pinned =
      fit_rows (4, 1, line_x, line_y, (double[]){ 1, 1, 1e-60, 1 }, 1, TRUE, (BsAssumptions){ 0 });

  assert_close (pinned->least_squares->coefficients[1], 0.5, 1e-15);
  assert_close (pinned->least_squares->coefficients[0], 1, 1e-15);
  assert_close (pinned->least_squares->standard_errors[1], 1 / sqrt (6), 1e-15);
  assert_close (pinned->rss, 4.5, 1e-15);
  assert_close (pinned->log_likelihood, -2 * log (2 * G_PI) - log (1e-60) - 2.25, 1e-15);
  g_assert_true (isnan (bs_fitted_curve_predict (pinned->least_squares, line_x).predictive_sd));

  /* However unequal their weights, a line goes through two rows. */
  g_autoptr (BsCurveFit) exact =
      fit_rows (2, 1, line_x, line_y, (double[]){ 1e-90, 1e90 }, 1, TRUE, (BsAssumptions){ 0 });
  assert_close (exact->least_squares->coefficients[1], 2, 1e-15);
}

static void
test_undetermined (void)
{
  g_autoptr (BsCurveFit) constant =
      fit_polynomial (3, (double[]){ 0.3, 0.1 + 0.2, 0.3 }, line_y, 1, (BsAssumptions){ 0 });
  g_assert_null (constant->least_squares);
  g_assert_cmpint (constant->map_status, ==, BS_MAP_UNDETERMINED);
  assert_close (constant->rss, 2, 1e-14);

  /* The third column is the difference of the others, but for their rounding. */
  const double columns[] = { 1000.1, 1000.0, 0.1,    1007.4, 1007.1, 0.3,    1003.9, 1003.2,
                             0.7,    1001.5, 1001.3, 0.2,    1005.2, 1004.3, 0.9 };
  g_autoptr (BsCurveFit) dependent =
      fit_rows (5, 3, columns, (double[]){ 1, 3, 2, 4, 0 }, NULL, 1, TRUE, (BsAssumptions){ 0 });
  g_assert_cmpuint (dependent->rank, ==, 3);

  /* Two points see only the sum of the two slopes, so the prior splits it evenly. */
  g_autoptr (BsCurveFit) few = fit_polynomial (2, line_x, (double[]){ 0, 5 }, 2, (BsAssumptions){ .prior_sd = 1 });
  g_assert_null (few->least_squares);
  assert_close (few->map->noise_sd, sqrt (11.5), 1e-12);
  assert_close (few->map->coefficients[1], 0.2, 1e-12);
  assert_close (few->map->coefficients[2], 0.2, 1e-12);
  g_autoptr (BsCurveFit) loose = fit_polynomial (2, line_x, (double[]){ 0, 5 }, 2, (BsAssumptions){ .prior_sd = 10 });
  g_assert_cmpint (loose->map_status, ==, BS_MAP_NEEDS_NOISE);

  g_autoptr (BsCurveFit) empty = fit_polynomial (0, line_x, line_y, 1, (BsAssumptions){ 1, 2, 3 });
  assert_close (bs_fitted_curve_predict (empty->map, &(double){ 2 }).sd, 5, 1e-15);
  assert_near (empty->log_evidence, 0, 0, 1e-15);
}

/* Two rows give only the rise a·θ₁ + b·θ₂, with a variance of 2, so priors of SD 1 share it as a to b. */
static void
test_unequal_columns (void)
{
  for (int power = -90; power <= 90; power += 15)
    {
      double a = 0.7 * pow (10, power), b = 0.3 / a, variance = a * a + b * b + 2;
      g_autoptr (BsCurveFit) fit =
          fit_rows (2, 2, (double[]){ 0, 0, a, b }, line_y, NULL, 1, TRUE, (BsAssumptions){ 1, 1 });

      assert_close (fit->map->coefficients[1], 2 * a / variance, 1e-14);
      assert_close (fit->map->coefficients[2], 2 * b / variance, 1e-14);
      assert_close (fit->map->standard_errors[1], sqrt (b * b + 2) / sqrt (variance), 1e-14);
    }
}

/* Far from 0, one row leaves all to the highest power. */
static void
test_far_row (void)
{
  for (int power = 30; power <= 90; power += 30)
    {
      double x = pow (10, power);
      g_autoptr (BsCurveFit) fit = fit_rows (1, 1, &x, &(double){ 3 }, NULL, 7, FALSE, (BsAssumptions){ 1, 1 });

      assert_close (bs_fitted_curve_value (fit->map, &(double){ 2 * x }), 3 * 128, 1e-14);
    }
}

/* At the MAP, each column's product with the residuals balances its prior. */
static void
test_columns (void)
{
  g_autoptr (GRand) random = g_rand_new_with_seed (5);
  double x[300][32], y[300], sd[300];

  for (guint i = 0; i < 300; i++)
    {
      for (guint j = 0; j < 32; j++)
        x[i][j] = g_rand_double (random) * (j + 1) + j;
      y[i] = x[i][3] + g_rand_double (random);
      sd[i] = g_rand_double_range (random, 0.5, 2);
    }
  for (int intercept = 0; intercept < 2; intercept++)
    {
      g_autoptr (BsCurveFit) fit =
          fit_rows (300, 32, (double *) x, y, sd, 1, intercept, (BsAssumptions){ .prior_sd = 0.5 });

      for (guint j = 0; j < 32; j++)
        {
          double pull = 0;

          for (guint i = 0; i < 300; i++)
            pull += x[i][j] * (y[i] - bs_fitted_curve_value (fit->map, x[i])) / (sd[i] * sd[i]);
          assert_near (fit->map->coefficients[j + intercept] / 0.25, pull, 0, 1e-10);
        }
    }
}

static void
test_evidence_by_degree (void)
{
  double x[40], y[40], evidence[9];
  BsAssumptions assumptions = { .prior_sd = 3 };
  guint best = 0;

  for (guint i = 0; i < 40; i++)
    {
      x[i] = i / 10.0 - 2;
      y[i] = x[i] * x[i] * x[i] - x[i] + 0.05 * (7 * i * i % 11);
    }
  g_autoptr (BsCurveFit) highest = fit_polynomial (40, x, y, 8, assumptions);
  bs_design_evidence_by_degree (highest->design, &assumptions, evidence);
  for (guint degree = 0; degree <= 8; degree++)
    {
      g_autoptr (BsCurveFit) fit = fit_polynomial (40, x, y, degree, assumptions);

      assert_close (evidence[degree], fit->log_evidence, 1e-13);
      best = evidence[degree] > evidence[best] ? degree : best;
    }
  g_assert_cmpuint (best, ==, 3);
}

static void
check_refused (const double *y, const double *sd, guint degree, BsProgress *progress, const char *words)
{
  g_autoptr (BsRows) rows = bs_rows_new (4, 1, line_x);
  g_autoptr (GError) error = NULL;

  g_assert_null (bs_design_new (rows, y, sd, degree, FALSE, progress, &error));
  g_assert_nonnull (strstr (error->message, words));
}

static void
test_refusals (void)
{
  g_autoptr (GCancellable) cancellable = g_cancellable_new ();

  check_refused (line_y, NULL, 21, NULL, "limit of 20");
  check_refused (line_y, NULL, 0, NULL, "nothing to fit");
  check_refused (line_y, line_x, 1, NULL, "Row 1 of “sd”");
  check_refused ((double[]){ 1, 2, NAN, 4 }, NULL, 1, NULL, "Row 3 of “y”");
  g_cancellable_cancel (cancellable);
  check_refused (line_y, line_y, 1, &(BsProgress){ cancellable }, "cancelled");
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/least-squares/line", test_line);
  g_test_add_func ("/least-squares/ridge", test_ridge);
  g_test_add_func ("/least-squares/ill-conditioned", test_ill_conditioned);
  g_test_add_func ("/least-squares/large-residuals", test_large_residuals);
  g_test_add_func ("/least-squares/centred-form", test_centred_form);
  g_test_add_func ("/least-squares/weights", test_weights);
  g_test_add_func ("/least-squares/undetermined", test_undetermined);
  g_test_add_func ("/least-squares/unequal-columns", test_unequal_columns);
  g_test_add_func ("/least-squares/far-row", test_far_row);
  g_test_add_func ("/least-squares/columns", test_columns);
  g_test_add_func ("/least-squares/evidence-by-degree", test_evidence_by_degree);
  g_test_add_func ("/least-squares/refusals", test_refusals);
  return g_test_run ();
}
