#include "math/decide/bounds.h"
#include "math/decide/line/problems.h"
#include "math/decide/roc.h"

/* The standard normal's 95% point. */
#define Z95 1.6448536269514722

static void
test_rules (void)
{
  const struct
  {
    BsRuleKind kind;
    Spec first, second;
    double edge, false_alarm, miss; /* The edge is the last at which the positive class takes over. */
  } cases[] = {
    { BS_RULE_LIKELIHOOD, NORMAL (0, 1), NORMAL (2, 1), 1, normal_tail (1), normal_tail (1) },
    { BS_RULE_PRIOR, NORMAL (0, 1), NORMAL (2, 1), NAN, 0, 1 },
    { BS_RULE_MINIMAX, SPEC ("exponential", 2), SPEC ("exponential", 1), log ((1 + sqrt (5)) / 2), (3 - sqrt (5)) / 2,
      (3 - sqrt (5)) / 2 },
    { BS_RULE_MINIMAX, NORMAL (0, 1), NORMAL (300, 2), 100, 0, 0 },
    { BS_RULE_MINIMAX, SPEC ("uniform", 0, 2), SPEC ("uniform", 1, 3), 1.5, 0.25, 0.25 },
    { BS_RULE_NEYMAN_PEARSON, NORMAL (0, 1), NORMAL (2, 1), Z95, 0.05, normal_tail (2 - Z95) },
    { BS_RULE_NEYMAN_PEARSON, NORMAL (0, 1), NORMAL (100, 1), Z95, 0.05, 0 },
    { BS_RULE_NEYMAN_PEARSON, NORMAL (0, 1), NORMAL (0, 1), Z95, 0.05, 0.95 },
    { BS_RULE_NEYMAN_PEARSON, SPEC ("laplace", 0, 1), SPEC ("laplace", 1, 1), log (10), 0.05, 1 - G_E / 20 },
    { BS_RULE_NEYMAN_PEARSON, SPEC ("uniform", 0, 1), SPEC ("uniform", 2, 3), 2, 0, 0 },
  };

  for (guint i = 0; i < G_N_ELEMENTS (cases); i++)
    {
      g_autoptr (Problem) problem = problem_pair (0.8, cases[i].first, cases[i].second);
      BsPerformance performance;
      g_autoptr (BsDecider) decider = solve (problem, cases[i].kind, 0.05, &performance);
      guint last = decider->regions->n - 1;

      g_test_message ("Case %u", i);
      last -= decider->regions->actions[last] == BS_NO_DECISION;
      if (!isnan (cases[i].edge))
        assert_close (decider->regions->edges[last], cases[i].edge, 1e-11);
      assert_close (performance.confusion[1][0], cases[i].false_alarm, 1e-11);
      assert_close (performance.confusion[0][1], cases[i].miss, 1e-11);
      g_assert_cmpint (bs_decider_decide (decider, &(double){ 0 }), ==, 0);
    }
}

static void
test_costs_in_rules (void)
{
  g_autoptr (Problem) problem = problem_pair (0.8, NORMAL (0, 1), NORMAL (2, 1));
  BsPerformance performance;
  BsDecider *decider;

  problem->loss[0][1] = 9;
  decider = solve (problem, BS_RULE_BAYES, 0, &performance);
  assert_close (decider->log_threshold, log (4.0 / 9), 1e-14);
  bs_decider_free (decider);

  bs_classes_set_reject_cost (problem, 0.01);
  bs_decider_free (solve (problem, BS_RULE_PRIOR, 0, &performance));
  assert_close (performance.risk, 0.8, 1e-15);
  bs_decider_free (solve (problem, BS_RULE_LIKELIHOOD, 0, &performance));
  assert_close (performance.error, normal_tail (1), 1e-14);
  bs_decider_free (solve (problem, BS_RULE_MINIMAX, 0, &performance));
  assert_close (performance.confusion[1][0], 9 * performance.confusion[0][1], 1e-12);
  g_assert_cmpfloat (performance.reject_rate, ==, 0);

  problem->loss[0][1] = problem->loss[1][0] = -1;
  bs_decider_free (solve (problem, BS_RULE_MINIMAX, 0, &performance));
  assert_close (performance.risk, -normal_tail (-1), 1e-12);
}

/* The corners of this curve are (0, 0), (0.1, 0.6), (0.4, 0.9) and (1, 1). */
static void
test_coin (void)
{
  g_autoptr (Problem) problem =
      problem_pair (0.5, SPEC ("categorical", 0.6, 0.3, 0.1), SPEC ("categorical", 0.1, 0.3, 0.6));
  BsPerformance performance;
  g_autoptr (BsDecider) exact = solve (problem, BS_RULE_NEYMAN_PEARSON, 0.4, &performance);
  g_autoptr (BsDecider) minimax = solve (problem, BS_RULE_MINIMAX, 0, &performance);
  g_autoptr (BsDecider) between = solve (problem, BS_RULE_NEYMAN_PEARSON, 0.3, &performance);
  BsRates rates = bs_rates_from_performance (&performance, problem, 1);

  g_assert_cmpint (bs_decider_decide (exact, &(double){ 1 }), ==, 1);
  g_assert_cmpfloat (exact->coin_gain, ==, 0);
  assert_close (minimax->coin_gain, 0.15, 1e-12);
  assert_close (between->coin_gain, 0.2, 1e-12);
  assert_close (rates.sensitivity, 0.6, 1e-14);
  assert_close (rates.specificity, 0.9, 1e-14);
  assert_close (rates.ppv, 6.0 / 7, 1e-14);
  assert_close (rates.npv, 9.0 / 13, 1e-14);
}

static void
test_area_and_overlap (void)
{
  const struct
  {
    Spec first, second;
    double area, overlap; /* ∫ √(p q). NAN is not checked. */
  } cases[] = {
    { NORMAL (0, 1), NORMAL (2, 1), normal_tail (-G_SQRT2), exp (-0.5) },
    { NORMAL (0, 1), NORMAL (0, 4), atan (4) / G_PI_2, sqrt (8.0 / 17) },
    { SPEC ("lognormal", 0, 5), SPEC ("lognormal", 0, 20), atan (4) / G_PI_2, sqrt (8.0 / 17) },
    { SPEC ("exponential", 3), SPEC ("exponential", 1), 0.75, sqrt (3) / 2 },
    { SPEC ("gamma", 0.5, 1), SPEC ("gamma", 0.5, 16), atan (4) / G_PI_2, sqrt (8.0 / 17) },
    { SPEC ("beta", 1, 0.5), SPEC ("beta", 1, 1.5), 0.75, sqrt (3) / 2 },
    { SPEC ("beta", 1, 0.01), SPEC ("beta", 1, 0.03), 0.75, sqrt (3) / 2 },
    { SPEC ("beta", 0.001, 1), SPEC ("beta", 0.003, 1), 0.75, sqrt (3) / 2 },
    { SPEC ("binomial", 4, 1), SPEC ("binomial", 4, 0.5), 31.0 / 32, 0.25 },
    { SPEC ("laplace", 0, 1), SPEC ("laplace", 1, 1), 1 - 0.75 / G_E, 1.5 * exp (-0.5) },
    { SPEC ("uniform", 0, 2), SPEC ("uniform", 1, 3), 0.875, 0.5 },
    { SPEC ("uniform", 0, 1), SPEC ("uniform", 2, 3), 1, 0 },
    { SPEC ("cauchy", 0, 1), SPEC ("student_t", 1, 0, 1), 0.5, 1 },
    { SPEC ("student_t", 0.01, 3, 1), SPEC ("student_t", 0.01, 3, 1), 0.5, 1 },
    { SPEC ("categorical", 0.6, 0.3, 0.1), SPEC ("categorical", 0.1, 0.3, 0.6), 0.825, 0.3 + 2 * sqrt (0.06) },
    { SPEC ("binomial", 1, 0.2), SPEC ("binomial", 1, 0.8), 0.8, 0.8 },
    { SPEC ("poisson", 4), SPEC ("poisson", 9), NAN, exp (-0.5) },
    { SPEC ("poisson", 1e10), SPEC ("poisson", 100001.0 * 100001), NAN, exp (-0.5) },
  };

  for (guint i = 0; i < G_N_ELEMENTS (cases); i++)
    {
      g_autoptr (Problem) problem = problem_pair (0.8, cases[i].first, cases[i].second);

      g_test_message ("Case %u", i);
      if (!isnan (cases[i].area))
        assert_close (bs_roc_area (problem, i % 2, NULL), cases[i].area, 1e-9);
      assert_close (bs_bounds_compute (problem).bhattacharyya, 0.4 * cases[i].overlap, 1e-9);
    }
}

/* Poisson ratios rise with the count, so the area is P(Y > X) + P(Y = X)/2. */
static void
test_area_of_many_counts (void)
{
  g_autoptr (Problem) problem = problem_pair (0.5, SPEC ("poisson", 1e6), SPEC ("poisson", 1001000));
  double below = 0, area = 0;

  for (int k = 990000; k < 1011000; k++)
    {
      double here = exp (bs_density_log_pdf (problem->densities[0], k));

      area += exp (bs_density_log_pdf (problem->densities[1], k)) * (below + here / 2);
      below += here;
    }
  assert_close (bs_roc_area (problem, 1, NULL), area, 1e-9);
}

/* Two normals in the plane whose Mahalanobis distance is 2, all of it along the first feature. */
static Problem *
plane_new (void)
{
  Problem *plane = problem_new ();

  for (guint j = 0; j < 2; j++)
    {
      plane->priors[j] = j == 0 ? 0.8 : 0.2;
      plane->densities[plane->n++] =
          bs_density_new (&bs_family_normal, 2, (double[]){ 2.0 * j, j, 1, 0.5, 0.5, 3 }, 6, NULL, NULL);
    }
  return plane;
}

static void
test_plane (void)
{
  g_autoptr (Problem) plane = plane_new ();
  BsPerformance performance;
  g_autoptr (BsDecider) decider = solve (plane, BS_RULE_NEYMAN_PEARSON, 0.05, &performance);

  assert_close (performance.confusion[1][0], 0.05, 1e-9);
  assert_close (performance.confusion[0][1], normal_tail (2 - Z95), 1e-9);
  g_assert_cmpint (bs_decider_decide (decider, (double[]){ Z95 - 1e-6, 5 }), ==, 0);
  g_assert_cmpint (bs_decider_decide (decider, (double[]){ Z95 + 1e-6, 5 }), ==, 1);
  assert_close (bs_classes_log_ratio (plane, 1, (double[]){ 1e17, -1e17 }), 2e17, 1e-12);
  assert_close (bs_roc_area (plane, 1, NULL), normal_tail (-G_SQRT2), 1e-9);
  bs_decider_free (solve (plane, BS_RULE_PRIOR, 0, &performance));
  assert_close (performance.error, 0.2, 1e-15);
}

/* A beta with one shape of 1 is an exponential in the log of the distance from its pole. With rates r and 2 r, the
 * Bayes error is 3/8 and the minimax error (3 − √5)/2, however near to the pole the boundary lies. */
static void
test_shared_poles (void)
{
  const double shapes[] = { 1e-30, 1e-4, 0.0015, 0.01, 0.02, 0.03, 0.1, 0.4 };

  for (guint i = 0; i < 2 * G_N_ELEMENTS (shapes); i++)
    {
      double r = shapes[i / 2];
      g_autoptr (Problem) problem = i % 2 ? problem_pair (0.5, SPEC ("beta", 1, r), SPEC ("beta", 1, 2 * r))
                                          : problem_pair (0.5, SPEC ("beta", r, 1), SPEC ("beta", 2 * r, 1));
      BsPerformance performance;

      g_test_message ("Case %u", i);
      bs_decider_free (solve (problem, BS_RULE_BAYES, 0, &performance));
      assert_near (performance.error, 0.375, 0, performance.tolerance);
      assert_close (performance.error, 0.375, 1e-12);
      assert_close (performance.confusion[0][1], 0.25, 1e-7);
      bs_decider_free (solve (problem, BS_RULE_MINIMAX, 0, &performance));
      assert_close (performance.error, (3 - sqrt (5)) / 2, 1e-7);
    }
}

/* As df goes to 0, log |x| becomes an exponential of rate df. */
static void
test_shared_tails (void)
{
  g_autoptr (Problem) problem = problem_pair (0.5, SPEC ("student_t", 1e-12, 0, 1), SPEC ("student_t", 2e-12, 0, 1));
  BsPerformance performance;

  bs_decider_free (solve (problem, BS_RULE_BAYES, 0, &performance));
  assert_close (performance.error, 0.375, 1e-9);
  assert_close (bs_roc_area (problem, 1, NULL), 2.0 / 3, 1e-9);
  assert_close (bs_bounds_compute (problem).bhattacharyya, G_SQRT2 / 3, 1e-9);
}

/* Unit normals `distance` apart in three features, each written as a mixture, so that they have to be sampled. */
static Problem *
mixtures_new (double distance)
{
  Problem *problem = problem_new ();

  for (guint j = 0; j < 2; j++)
    {
      double values[2][13] = { { 0.3, distance * j, 0, 0, 1, 0, 0, 0, 1, 0, 0, 0, 1 } };

      memcpy (values[1], values[0], sizeof values[0]);
      values[1][0] = 0.7;
      problem->priors[j] = j == 0 ? 0.8 : 0.2;
      problem->densities[problem->n++] = bs_density_new (&bs_family_mixture, 3, (double *) values, 26, NULL, NULL);
    }
  return problem;
}

static void
test_sampled (void)
{
  g_autoptr (Problem) problem = mixtures_new (2);
  BsBounds bounds = bs_bounds_estimate (problem);
  double s = (1 - G_LN2) / 2;
  BsPerformance performance;

  bs_decider_free (solve (problem, BS_RULE_NEYMAN_PEARSON, 0.05, &performance));
  assert_near (performance.error, 0.8 * 0.05 + 0.2 * normal_tail (2 - Z95), 0, performance.tolerance);
  g_assert_cmpfloat (performance.tolerance, <, 1e-4);
  assert_near (bounds.bhattacharyya, 0.4 * exp (-0.5) + 1.5e-4, 0, 1.5e-4);
  assert_near (bounds.chernoff, 0.2 * exp (s * log (4) - 2 * s * (1 - s)) + 1.5e-4, 0, 1.5e-4);
}

static void
test_plane_extremes (void)
{
  g_autoptr (Problem) plane = plane_new ();
  BsPerformance performance;
  g_autoptr (BsDecider) never = solve (plane, BS_RULE_NEYMAN_PEARSON, 0, &performance);

  g_assert_cmpfloat (performance.confusion[1][1], ==, 0);
  g_assert_cmpint (bs_decider_decide (never, (double[]){ 1e4, 0 }), ==, 0);

  /* Minimax never risks a miss when the worst that a false alarm can cost is no worse than a detection. */
  plane->loss[1][1] = 1;
  plane->loss[0][1] = 2;
  bs_decider_free (solve (plane, BS_RULE_MINIMAX, 0, &performance));
  g_assert_cmpfloat (performance.confusion[0][0], ==, 0);
  bs_classes_reset_costs (plane);

  /* Identical classes are tied everywhere, so the plane is split. */
  bs_density_unref (plane->densities[1]);
  plane->densities[1] = bs_density_ref (plane->densities[0]);
  bs_decider_free (solve (plane, BS_RULE_NEYMAN_PEARSON, 0.05, &performance));
  assert_close (performance.confusion[1][1], 0.05, 1e-9);
  plane->loss[0][1] = 3;
  bs_decider_free (solve (plane, BS_RULE_MINIMAX, 0, &performance));
  assert_close (performance.confusion[1][0], 0.75, 1e-9);
  assert_close (performance.risk, 0.75, 1e-9);
}

/* For unit normals 2 apart the log bound is s log 4 + log 0.2 − 2 s (1 − s), in any coordinates. */
static void
test_chernoff (void)
{
  g_autoptr (Problem) logs = problem_pair (0.8, SPEC ("lognormal", 0, 1), SPEC ("lognormal", 2, 1));
  g_autoptr (Problem) plane = plane_new ();
  double s = (1 - G_LN2) / 2, bound = 0.2 * exp (s * log (4) - 2 * s * (1 - s));

  assert_close (bs_bounds_compute (logs).chernoff, bound, 1e-11);
  assert_close (bs_bounds_compute (plane).chernoff, bound, 1e-11);
  assert_close (bs_bounds_compute (plane).exponent, s, 1e-6);
}

static void
test_curve (void)
{
  g_autoptr (Problem) problem = problem_pair (0.5, SPEC ("exponential", 3), SPEC ("exponential", 1));
  g_autoptr (GArray) curve = bs_roc_curve (problem, 1);
  const BsRocPoint *point = (const BsRocPoint *) curve->data;

  for (guint i = 1; i < curve->len; i++)
    {
      double middle = (point[i - 1].sensitivity + point[i].sensitivity) / 2;

      assert_close (point[i].sensitivity, cbrt (point[i].false_alarm), 1e-9);
      assert_near ((point[i - 1].false_alarm + point[i].false_alarm) / 2, pow (middle, 3), 0, 4e-4);
      if (i + 1 < curve->len)
        assert_near (point[i].log_threshold, -log (3 * pow (point[i].sensitivity, 2)), 0, 1e-8);
    }
  g_assert_cmpfloat (point[curve->len - 1].false_alarm, ==, 1);
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/two-classes/rules", test_rules);
  g_test_add_func ("/two-classes/costs-in-rules", test_costs_in_rules);
  g_test_add_func ("/two-classes/coin", test_coin);
  g_test_add_func ("/two-classes/area-and-overlap", test_area_and_overlap);
  g_test_add_func ("/two-classes/area-of-many-counts", test_area_of_many_counts);
  g_test_add_func ("/two-classes/chernoff", test_chernoff);
  g_test_add_func ("/two-classes/plane", test_plane);
  g_test_add_func ("/two-classes/plane-extremes", test_plane_extremes);
  g_test_add_func ("/two-classes/sampled", test_sampled);
  g_test_add_func ("/two-classes/shared-poles", test_shared_poles);
  g_test_add_func ("/two-classes/shared-tails", test_shared_tails);
  g_test_add_func ("/two-classes/curve", test_curve);
  return g_test_run ();
}
