/* The posterior of normal classes against its closed forms, and its ranges against the truth. */
#include "math/fit/fitted.h"
#include "math/fit/uncertainty.h"
#include "support/close.h"

#include <gsl/gsl_cdf.h>
#include <gsl/gsl_randist.h>
#include <gsl/gsl_statistics_double.h>

#define MANY 40000
#define N_TRIALS 1000

static const double first[] = { 4.41, 5.55, 5.51, 4.65, 6.05 }, second[] = { 5.54, 7.02, 7.09, 7.03 };

static void
test_predictive (gconstpointer shared)
{
  g_autoptr (BsRows) a = bs_rows_new (5, 1, first), b = bs_rows_new (4, 1, second);
  BsTraining training = { 2, { a, b }, { "a", "b" } };
  BsFitSettings settings = { &bs_family_normal, .covariance = shared ? BS_COVARIANCE_SHARED : 0, .predictive = TRUE };
  g_autoptr (BsFitted) fitted = bs_fitted_new (&training, &settings, NULL, NULL);
  g_autoptr (BsFolds) folds = bs_folds_new (&training, &settings, NULL, NULL, NULL);
  g_autoptr (BsUncertainty) drawn = bs_uncertainty_new (&training, settings.covariance, MANY, NULL, NULL);
  double squares = gsl_stats_tss (first, 1, 5) + (shared ? gsl_stats_tss (second, 1, 4) : 0), freedom = shared ? 7 : 4;
  const BsDensity *t = fitted->densities[0];

  g_assert_true (t->family == &bs_family_student_t);
  assert_close (t->values[0], freedom, 0);
  assert_close (t->values[1], gsl_stats_mean (first, 1, 5), 1e-14);
  assert_close (t->values[2], sqrt (squares / freedom * 1.2), 1e-14);
  /* Fold 0 lacks the first row of each class. */
  assert_close (folds->fits[0]->densities[0]->values[0], shared ? 5 : 3, 0);

  /* It is what it says: the average of the normals over the posterior. */
  for (int x = 4; x <= 7; x++)
    {
      double sum = 0;

      for (guint draw = 0; draw < MANY; draw++)
        sum += gsl_ran_gaussian_pdf (x - bs_rows_at (drawn->draws[0], draw)[0], bs_rows_at (drawn->draws[0], draw)[1]);
      assert_close (sum / MANY, exp (bs_density_log_pdf (t, x)), 0.03);
    }
}

/* For any direction a, aᵀSa / aᵀΣa is chi-squared, and aᵀμ is Student's, both with one degree of freedom fewer than
 * one feature would leave. */
static void
test_plane (void)
{
  const double values[] = { 1, 2, 2, 2.5, 3, 5, 4, 4.5, 5, 8, 2, 1, 0, 1.5 },
               directions[][2] = { { 1, 0 }, { 0, 1 }, { 1, -1 } };
  g_autoptr (BsRows) rows = bs_rows_new (7, 2, values);
  g_autoptr (BsUncertainty) drawn =
      bs_uncertainty_new (&(BsTraining){ 1, { rows }, { "a" } }, BS_COVARIANCE_FULL, MANY, NULL, NULL);

  for (guint i = 0; i < G_N_ELEMENTS (directions); i++)
    {
      double a = directions[i][0], b = directions[i][1], along[7], n_narrow = 0, n_low = 0;

      for (gsize row = 0; row < 7; row++)
        along[row] = a * values[2 * row] + b * values[2 * row + 1];

      double squares = gsl_stats_tss (along, 1, 7), mean = gsl_stats_mean (along, 1, 7);
      for (guint draw = 0; draw < MANY; draw++)
        {
          const double *v = bs_rows_at (drawn->draws[0], draw);

          n_narrow += squares / (a * a * v[2] + 2 * a * b * v[3] + b * b * v[5]) > 4;
          n_low += (a * v[0] + b * v[1] - mean) / sqrt (squares / 5 / 7) < -1;
        }
      assert_near (n_narrow / MANY, gsl_cdf_chisq_Q (4, 5), 0, 0.008);
      assert_near (n_low / MANY, gsl_cdf_tdist_P (-1, 5), 0, 0.008);
    }
}

static BsDensity *
normal_new (double mean, double sd)
{
  return bs_density_new (&bs_family_normal, 1, (double[]){ mean, sd }, 2, NULL, NULL);
}

static BsRegions *
solve (const BsClasses *classes)
{
  return bs_regions_solve_weighted (classes, (double[]){ log (classes->priors[0]), log (classes->priors[1]) });
}

/* With a shared spread and equal priors the boundary is the middle of the means, which is Student's. A cost of
 * rejecting that is never worth paying, and a third class that never occurs, take the solver off its closed form. */
static void
test_range (gconstpointer scanned)
{
  g_autoptr (BsRows) a = bs_rows_new (5, 1, first), b = bs_rows_new (4, 1, second);
  g_autoptr (BsUncertainty) drawn =
      bs_uncertainty_new (&(BsTraining){ scanned ? 3 : 2, { a, b, b }, { "a", "b", "c" } }, BS_COVARIANCE_SHARED,
                          scanned ? 2000 : MANY, NULL, NULL);
  BsClasses stakes = { drawn->n_classes, .priors = { 0.5, 0.5 } };
  double middle = (gsl_stats_mean (first, 1, 5) + gsl_stats_mean (second, 1, 4)) / 2, freedom = scanned ? 10 : 7;
  double squares = gsl_stats_tss (first, 1, 5) + (stakes.n - 1) * gsl_stats_tss (second, 1, 4);
  double reach = gsl_cdf_tdist_Pinv (0.975, freedom) * sqrt (squares / freedom * (1 / 5. + 1 / 4.)) / 2;
  g_autoptr (BsRegions) regions = bs_regions_new (2, &middle, (int[]){ 0, 1 });

  bs_classes_reset_costs (&stakes);
  if (scanned)
    bs_classes_set_reject_cost (&stakes, 0.9);

  g_autoptr (GArray) ranges = bs_boundary_ranges (drawn, &stakes, regions, NULL);
  BsBoundaryRange found = g_array_index (ranges, BsBoundaryRange, 0);
  g_assert_cmpuint (ranges->len, ==, 1);
  assert_close (middle - found.range.low, reach, scanned ? 0.1 : 0.03);
  assert_close (found.range.high - middle, reach, scanned ? 0.1 : 0.03);
  /* In the other draws the means have changed places. */
  assert_near (
      found.share,
      gsl_cdf_tdist_P ((gsl_stats_mean (second, 1, 4) - middle) / reach * gsl_cdf_tdist_Pinv (0.975, freedom), freedom),
      0, 0.004);
}

typedef struct
{
  guint n_rows;
  double prior, sd;
} Setting;

static gboolean
covers (BsRange range, double truth)
{
  return range.low <= truth && truth <= range.high;
}

/* Tables are drawn from N(0, 1) and N(2.5, sd²), and each is asked about the true boundary between the means. */
static void
test_coverage (gconstpointer data)
{
  const Setting *setting = data;
  g_autoptr (GRand) random = g_rand_new_with_seed (setting->n_rows);
  g_autoptr (BsDensity) low = normal_new (0, 1), high = normal_new (2.5, setting->sd);
  BsClasses truth = { 2, { low, high }, { setting->prior, 1 - setting->prior } };
  double n_boundary = 0, n_density = 0, n_posterior = 0;
  BsClassPosterior at;

  bs_classes_reset_costs (&truth);
  bs_classes_posterior (&truth, &(double){ 1 }, &at);

  g_autoptr (BsRegions) true_regions = solve (&truth);
  double boundary = true_regions->edges[bs_regions_index_at (true_regions, 2.5)];
  for (guint trial = 0; trial < N_TRIALS; trial++)
    {
      g_autoptr (BsRows) a = bs_rows_new (setting->n_rows, 1, NULL), b = bs_rows_new (setting->n_rows, 1, NULL);
      BsClasses fitted = truth;
      BsRange bands[2];

      for (guint row = 0; row < setting->n_rows; row++)
        {
          bs_density_draw (low, random, &a->values[row]);
          bs_density_draw (high, random, &b->values[row]);
        }

      g_autoptr (BsUncertainty) drawn =
          bs_uncertainty_new (&(BsTraining){ 2, { a, b } }, BS_COVARIANCE_FULL, 399, NULL, NULL);
      memcpy (fitted.densities, drawn->mle, sizeof fitted.densities);

      g_autoptr (BsRegions) regions = solve (&fitted);
      g_autoptr (GArray) ranges = bs_boundary_ranges (drawn, &truth, regions, NULL);
      for (guint i = 0; i < ranges->len; i++)
        n_boundary += regions->actions[i] == 0 && covers (g_array_index (ranges, BsBoundaryRange, i).range, boundary);
      bs_uncertainty_bands_at (drawn, drawn->n_draws, NULL, 1, bands);
      n_density += covers (bands[0], exp (at.log_likelihood[0]));
      bs_uncertainty_bands_at (drawn, drawn->n_draws, truth.priors, 1, bands);
      n_posterior += covers (bands[1], at.posterior[1]);
    }
  g_test_message ("covered: boundary %g, density %g, posterior %g of %d", n_boundary, n_density, n_posterior, N_TRIALS);
  assert_near (n_boundary / N_TRIALS, 0.95, 0, 0.025);
  assert_near (n_density / N_TRIALS, 0.95, 0, 0.025);
  assert_near (n_posterior / N_TRIALS, 0.95, 0, 0.025);
}

/* The rows' spreads are so alike that the far boundary is on the other side in about half of the draws. */
static void
test_far_boundary (void)
{
  g_autoptr (BsRows) a = bs_rows_new (5, 1, (double[]){ -2, -1, 0, 1, 2 });
  g_autoptr (BsRows) b = bs_rows_new (5, 1, (double[]){ 17.9, 19, 20, 21, 22.1 });
  g_autoptr (BsUncertainty) drawn =
      bs_uncertainty_new (&(BsTraining){ 2, { a, b } }, BS_COVARIANCE_FULL, MANY, NULL, NULL);
  BsClasses fitted = { 2, { drawn->mle[0], drawn->mle[1] }, { 0.5, 0.5 } };

  bs_classes_reset_costs (&fitted);

  g_autoptr (BsRegions) regions = solve (&fitted);
  g_autoptr (GArray) ranges = bs_boundary_ranges (drawn, &fitted, regions, NULL);
  const BsBoundaryRange *far = &g_array_index (ranges, BsBoundaryRange, 0);
  assert_near (far->share, gsl_cdf_fdist_P (10.82 / 10, 4, 4), 0, 0.01);
  g_assert_cmpfloat (far->range.high, <, 0);
  assert_near (far[1].share, 1, 0, 0.002);
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_data_func ("/uncertainty/predictive/separate", NULL, test_predictive);
  g_test_add_data_func ("/uncertainty/predictive/shared", "", test_predictive);
  g_test_add_func ("/uncertainty/plane", test_plane);
  g_test_add_data_func ("/uncertainty/range/closed", NULL, test_range);
  g_test_add_data_func ("/uncertainty/range/scanned", "", test_range);
  g_test_add_func ("/uncertainty/range/far", test_far_boundary);
  g_test_add_data_func ("/uncertainty/coverage/5", &(Setting){ 5, 0.5, 1 }, test_coverage);
  g_test_add_data_func ("/uncertainty/coverage/10", &(Setting){ 10, 0.7, 1.5 }, test_coverage);
  g_test_add_data_func ("/uncertainty/coverage/50", &(Setting){ 50, 0.3, 0.7 }, test_coverage);
  return g_test_run ();
}
