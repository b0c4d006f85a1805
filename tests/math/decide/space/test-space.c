#include "math/decide/roc.h"
#include "math/decide/space/space.h"
#include "problems.h"
#include "support/close.h"

#include <gsl/gsl_cdf.h>

static BsPerformance
solve (const Problem *problem)
{
  BsPerformance result;

  g_assert_true (bs_space_confusion (problem, problem->priors, &result, NULL));
  bs_performance_total (&result, problem);
  return result;
}

static BsPerformance
solve_by (gboolean (*method) (const BsClasses *, BsPerformance *, BsProgress *), const Problem *problem)
{
  BsPerformance result = { 0 };

  g_assert_true (method (problem, &result, NULL));
  bs_performance_total (&result, problem);
  return result;
}

static void
assert_same (BsPerformance a, BsPerformance b, guint n)
{
  assert_near (a.error, b.error, 1e-9, 1e-300);
  for (int action = BS_REJECT; action < (int) n; action++)
    for (guint j = 0; j < n; j++)
      assert_near (bs_performance_row (&a, action)[j], bs_performance_row (&b, action)[j], 1e-8, 1e-12 * b.error);
}

static void
assert_error (const Problem *problem, double error)
{
  BsPerformance results[] = { solve (problem), solve (problem) };

  if (problem->densities[0]->n_features == 2)
    results[1] = solve_by (bs_plane_confusion, problem);
  for (guint i = 0; i < 2; i++)
    {
      g_assert_false (results[i].estimated);
      assert_near (results[i].error, error, 0, results[i].tolerance);
      g_assert_cmpfloat (results[i].tolerance, <, 2e-9 * error);
    }
}

static const guint dimensions[] = { 2, 3, 8, 32 };

static void
test_shared_covariance (void)
{
  static const double distances[] = { 1e-7, 0.5, 2, 12, 30, 70 };

  for (guint i = 0; i < G_N_ELEMENTS (distances) * G_N_ELEMENTS (dimensions) * 2; i++)
    {
      double distance = distances[i / 8];
      g_auto (Problem) problem = { 0 };
      add_round (&problem, 0.5, dimensions[i / 2 % 4], 0, 1);
      add_round (&problem, 0.5, dimensions[i / 2 % 4], distance, i % 2 && distance > 0.1 ? 1 + 2e-15 : 1);
      assert_error (&problem, gsl_cdf_ugaussian_Q (distance / 2));
      assert_close (bs_space_auc (&problem, 1, NULL), gsl_cdf_ugaussian_P (distance / G_SQRT2), 1e-10);
    }
}

/* The boundary is a sphere, and the squared radius is chi-square. */
static void
test_spheres (void)
{
  static const double variances[] = { 1e-14, 1e-6, 0.999, 4, 1e10 };

  for (guint i = 0; i < G_N_ELEMENTS (variances) * G_N_ELEMENTS (dimensions); i++)
    {
      guint d = dimensions[i % 4];
      double v = variances[i / 4], square = d * log (v) * v / (v - 1), small = MIN (v, 1), large = MAX (v, 1);
      g_auto (Problem) problem = { 0 };
      add_round (&problem, 0.5, d, 0, 1);
      add_round (&problem, 0.5, d, 0, v);
      assert_error (&problem, (gsl_cdf_chisq_Q (square / small, d) + gsl_cdf_chisq_P (square / large, d)) / 2);
      assert_close (bs_space_auc (&problem, 0, NULL), gsl_cdf_fdist_P (large / small, d, d), 1e-9);
    }
}

/* The boundary is the two diagonals, however thin the classes. */
static void
test_crossing_needles (void)
{
  for (int power = 1; power <= 7; power += 2)
    {
      double thin = pow (10, -power);
      g_auto (Problem) problem = { 0 };
      add_normal (&problem, 0.5, 0, 0, 1, 0, thin * thin);
      add_normal (&problem, 0.5, 0, 0, thin * thin, 0, 1);
      assert_error (&problem, 2 / G_PI * atan (thin));
    }
}

static void
test_quadrants (void)
{
  g_auto (Problem) classes = { 0 }, checkerboard = { 0 };
  double q = gsl_cdf_ugaussian_Q (1);

  for (guint j = 0; j < 4; j++)
    add_normal (&classes, 0.25, j % 2 ? 1 : -1, j < 2 ? 1 : -1, 1, 0, 1);
  assert_error (&classes, 1 - (1 - q) * (1 - q));
  add_class (&checkerboard, 0.5, 2, (double[]){ 0.5, 1, 1, 1, 0, 0, 1, 0.5, -1, -1, 1, 0, 0, 1 }, 2);
  add_class (&checkerboard, 0.5, 2, (double[]){ 0.5, 1, -1, 1, 0, 0, 1, 0.5, -1, 1, 1, 0, 0, 1 }, 2);
  assert_error (&checkerboard, 2 * q * (1 - q));
}

/* A class that only just wins, away from both means. */
static void
test_faint_island (void)
{
  g_auto (Problem) problem = { 0 };
  double odds = exp (-log (4) - 1 / (2 * 0.75) + 1e-5);

  add_normal (&problem, 1 / (1 + odds), 0, 0, 1, 0, 1);
  add_normal (&problem, odds / (1 + odds), 0.6, 0.8, 0.25, 0, 0.25);
  BsPerformance plane = solve_by (bs_plane_confusion, &problem);
  /* The island is a disc of squared radius 2e-5/3 about 4/3 of the second mean. */
  assert_close (plane.confusion[1][0], 1e-5 / 3 * exp (-8.0 / 9), 1e-5);
  assert_same (plane, solve (&problem), 2);
}

static void
test_degenerate (void)
{
  g_auto (Problem) problem = { 0 };

  add_normal (&problem, 0.5, 1, 2, 2, 1, 3);
  add_normal (&problem, 0.5, 1, 2, 2, 1, 3);
  g_assert_cmpfloat (solve (&problem).confusion[1][0], ==, 1);
  g_assert_cmpfloat (bs_space_auc (&problem, 1, NULL), ==, 0.5);
  add_normal (&problem, 0, 5, 2, 1, 0, 1);
  for (guint j = 0; j < 3; j++)
    g_assert_cmpfloat (solve (&problem).confusion[1][j], ==, 1);
}

/* Past what doubles resolve, the result says how little it knows. */
static void
test_extremes (void)
{
  g_auto (Problem) point = { 0 }, far = { 0 };

  add_normal (&point, 0.5, 0, 0, 1, 0, 1);
  add_normal (&point, 0.5, 0, 0, 1e-100, 0, 1e-100);
  BsPerformance result = solve (&point);
  assert_near (result.error, (log (1e100) + 1) * 1e-100 / 2, 0, result.tolerance);
  g_assert_cmpfloat (result.tolerance, <, 1e-40);

  add_normal (&far, 0.25, 0, 0, 1, 0, 1);
  add_normal (&far, 0.25, 0, 2, 1, 0, 1);
  add_normal (&far, 0.5, 1e17, 0, 1, 0, 1);
  result = solve (&far);
  assert_near (result.error, gsl_cdf_ugaussian_Q (1) / 2, 0, result.tolerance);
  g_assert_cmpfloat (result.tolerance, <, 1e-4);
}

static void
test_methods_agree (void)
{
  g_autoptr (GRand) random = g_rand_new_with_seed (1);

  for (guint i = 0; i < 100; i++)
    {
      g_auto (Problem) problem = random_problem (random, 2, 2, 1, i % 2);
      assert_same (solve_by (bs_plane_confusion, &problem), solve (&problem), 2);
    }
}

static void
test_affine (void)
{
  g_autoptr (GRand) random = g_rand_new_with_seed (2);

  for (guint i = 0; i < 24; i++)
    {
      g_auto (Problem) problem = random_problem (random, 2, 2 + i % 3, i % 5 == 0 ? 2 : 1, i % 4 == 0);
      g_auto (Problem) image = random_image (random, &problem);
      BsPerformance before = solve (&problem), after = solve (&image);
      assert_same (after, before, problem.n);
      assert_near (after.error, before.error, 0, before.tolerance + after.tolerance);
    }
}

static void
test_simulation (void)
{
  g_autoptr (GRand) random = g_rand_new_with_seed (3);
  static const guint shapes[][3] = { { 2, 4, 1 }, { 2, 3, 2 }, { 6, 2, 1 }, { 4, 3, 2 } };
  const guint n_draws = 10000;

  for (guint i = 0; i < G_N_ELEMENTS (shapes); i++)
    {
      g_auto (Problem) problem = random_problem (random, shapes[i][0], shapes[i][1], shapes[i][2], TRUE);
      BsPerformance result = solve (&problem), counted = { 0 };
      g_assert_cmpint (result.estimated, ==, i == 3);
      for (guint j = 0; j < problem.n; j++)
        {
          for (guint draw = 0; draw < n_draws; draw++)
            {
              double x[BS_MAX_FEATURES];
              BsClassPosterior at;
              bs_density_draw (problem.densities[j], random, x);
              bs_classes_posterior (&problem, x, &at);
              bs_performance_row (&counted, at.action)[j] += 1.0 / n_draws;
            }
          for (int action = BS_REJECT; action < (int) problem.n; action++)
            {
              double p = bs_performance_row (&result, action)[j];
              assert_near (bs_performance_row (&counted, action)[j], p, 0, (4 * sqrt (p * n_draws) + 2) / n_draws);
            }
        }
    }
}

static void
test_estimate_is_covered (void)
{
  g_autoptr (GRand) random = g_rand_new_with_seed (4);

  for (guint i = 0; i < 2; i++)
    {
      g_auto (Problem) problem = random_problem (random, i ? 5 : 2, i ? 2 : 3, 1, i);
      BsPerformance estimate = { 0 };
      g_assert_true (bs_sampled_confusion (&problem, problem.priors, &estimate, NULL));
      bs_performance_total (&estimate, &problem);
      assert_near (estimate.error, solve (&problem).error, 0, estimate.tolerance);
      g_assert_cmpfloat (estimate.tolerance, <, 5e-4);
    }
}

/* A normal split into two equal components takes the sampled path to the same curve. */
static void
test_roc (void)
{
  g_auto (Problem) normals = { 0 }, split = { 0 };

  add_normal (&normals, 0.5, 0, 0, 1, 0, 1);
  add_normal (&normals, 0.5, 0, 0, 4, 0, 4);
  add_normal (&split, 0.5, 0, 0, 1, 0, 1);
  add_class (&split, 0.5, 2, (double[]){ 0.5, 0, 0, 4, 0, 0, 4, 0.5, 0, 0, 4, 0, 0, 4 }, 2);
  for (guint i = 0; i < 4; i++)
    {
      g_autoptr (GArray) curve = bs_space_roc (i < 2 ? &normals : &split, i % 2, NULL);
      const BsRocPoint *p = &g_array_index (curve, BsRocPoint, 0);
      double area = 0;
      for (guint k = 1; k < curve->len; k++)
        {
          if (i % 2)
            assert_near (p[k].false_alarm, pow (p[k].sensitivity, 4), 0, 1e-3);
          area += (p[k].false_alarm - p[k - 1].false_alarm) * (p[k].sensitivity + p[k - 1].sensitivity) / 2;
        }
      assert_near (area, 0.8, 0, 1e-3);
    }
  assert_near (bs_space_auc (&split, 1, NULL), 0.8, 0, bs_space_auc_tolerance (&split));
}

static void
test_cancel (void)
{
  g_autoptr (GRand) random = g_rand_new_with_seed (5);
  g_autoptr (GCancellable) cancellable = g_cancellable_new ();
  BsProgress progress = { cancellable };
  BsPerformance result;

  g_cancellable_cancel (cancellable);
  for (guint d = 2; d <= 3; d++)
    {
      g_auto (Problem) problem = random_problem (random, d, 2, 5, FALSE);
      g_assert_false (bs_space_is_quick (&problem));
      g_assert_false (bs_space_confusion (&problem, problem.priors, &result, &progress));
      g_assert_true (isnan (bs_space_auc (&problem, 1, &progress)));
      g_assert_null (bs_space_roc (&problem, 1, &progress));
    }
}

/* Doubles cannot resolve these classes, so samples have to take over from the integral. */
static void
test_threshold_without_integral (void)
{
  g_auto (Problem) problem = { 0 };
  BsPerformance result;

  add_class (&problem, 0.5, 2, (double[]){ 0.5, -1, 1, 1, 0.3, 0.3, 0.5, 0.5, 1, 0, 0.4, 0, 0, 1 }, 2);
  add_normal (&problem, 0.5, 0, 0, 1e34, 0, 1);
  g_autoptr (BsDecider) decider = bs_decider_new (&problem, &(BsRule){ BS_RULE_NEYMAN_PEARSON, 1, 0.05 }, NULL);
  g_assert_true (bs_decider_performance (decider, &result, NULL));
  g_assert_cmpfloat (decider->threshold_tolerance, >, 0);
  g_assert_cmpfloat (result.tolerance, <, 1e-3);
  assert_near (result.error, 0.5 * 0.05, 0, result.tolerance);
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/space/shared-covariance", test_shared_covariance);
  g_test_add_func ("/space/spheres", test_spheres);
  g_test_add_func ("/space/crossing-needles", test_crossing_needles);
  g_test_add_func ("/space/quadrants", test_quadrants);
  g_test_add_func ("/space/faint-island", test_faint_island);
  g_test_add_func ("/space/degenerate", test_degenerate);
  g_test_add_func ("/space/extremes", test_extremes);
  g_test_add_func ("/space/methods-agree", test_methods_agree);
  g_test_add_func ("/space/affine", test_affine);
  g_test_add_func ("/space/simulation", test_simulation);
  g_test_add_func ("/space/estimate-is-covered", test_estimate_is_covered);
  g_test_add_func ("/space/roc", test_roc);
  g_test_add_func ("/space/cancel", test_cancel);
  g_test_add_func ("/space/threshold-without-integral", test_threshold_without_integral);
  return g_test_run ();
}
