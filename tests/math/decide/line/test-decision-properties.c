#include "math/decide/bounds.h"
#include "math/decide/roc.h"
#include "math/decide/simulation.h"
#include "problems.h"

#include <gsl/gsl_integration.h>
#include <gsl/gsl_sort_double.h>

/* The least risk at x times the evidence, straight from the densities. */
static double
least_risk_density (double x, void *data)
{
  const Problem *problem = data;
  double joint[BS_MAX_CLASSES], reject = 0, least = INFINITY;

  for (guint j = 0; j < problem->n; j++)
    {
      joint[j] = problem->priors[j] * exp (bs_density_log_pdf (problem->densities[j], x));
      reject += problem->reject_costs[j] * joint[j];
    }
  for (guint i = 0; i < problem->n; i++)
    {
      double risk = 0;

      for (guint j = 0; j < problem->n; j++)
        risk += problem->loss[i][j] * joint[j];
      least = MIN (least, risk);
    }
  return problem->can_reject ? MIN (least, reject) : least;
}

/* Knows nothing of the regions: it is told only the classes' quantiles, and finds the kinks by halving. */
static double
integrate_risk (Problem *problem)
{
  gsl_integration_cquad_workspace *workspace = gsl_integration_cquad_workspace_alloc (200);
  gsl_function function = { least_risk_density, problem };
  double cuts[8 * 50], sum = 0, part;
  guint n = 0;

  for (guint j = 0; j < problem->n; j++)
    for (guint i = 0; i < 50; i++)
      cuts[n++] = bs_density_quantile (problem->densities[j], 0.5 * pow (0.33, i >> 1), i % 2 == 0);
  gsl_sort (cuts, 1, n);
  for (guint i = 1; i < n; i++)
    if (cuts[i] > cuts[i - 1])
      {
        gsl_integration_cquad (&function, cuts[i - 1], cuts[i], 1e-12, 0, workspace, &part, NULL, NULL);
        sum += part;
      }
  gsl_integration_cquad_workspace_free (workspace);
  return sum;
}

static void
test_integration (void)
{
  g_autoptr (GRand) random = g_rand_new_with_seed (1);

  for (guint run = 0; run < 60; run++)
    {
      g_autoptr (Problem) problem = problem_random (random, 2 + run % 7);
      BsPerformance performance;

      bs_decider_free (solve (problem, BS_RULE_BAYES, 0, &performance));
      assert_near (performance.risk, integrate_risk (problem), 0, 1e-9);
    }
}

static void
assert_regions_match_points (const Problem *problem, GRand *random, guint n_points)
{
  g_autoptr (BsRegions) regions = solve_regions (problem);

  for (guint i = 0; i < n_points; i++)
    {
      double x, total = 0;
      BsClassPosterior at;

      bs_density_draw (problem->densities[i % problem->n], random, &x);
      bs_classes_posterior (problem, &x, &at);
      for (guint j = 0; j < problem->n; j++)
        total += at.posterior[j];
      assert_close (total, 1, 1e-14);
      g_assert_cmpint (bs_regions_action_at (regions, x), ==, at.action);
    }
}

static void
test_posteriors (void)
{
  g_autoptr (GRand) random = g_rand_new_with_seed (2);
  g_autoptr (Problem) crowd = problem_new ();

  for (guint run = 0; run < 100; run++)
    {
      g_autoptr (Problem) problem = problem_random (random, 2 + run % 7);

      assert_regions_match_points (problem, random, 200);
    }

  for (guint j = 0; j < BS_MAX_CLASSES; j++)
    problem_add (crowd, 1.0 / BS_MAX_CLASSES,
                 SPEC ("mixture", 0.5, g_rand_double_range (random, 0, 30), 0.5, 0.5,
                       g_rand_double_range (random, 0, 30), 0.01));
  assert_regions_match_points (crowd, random, 5000);
}

static void
test_no_rule_is_better (void)
{
  g_autoptr (GRand) random = g_rand_new_with_seed (3);

  for (guint run = 0; run < 60; run++)
    {
      g_autoptr (Problem) problem = problem_random (random, 2);
      g_autoptr (GArray) curve = bs_roc_curve (problem, 1);
      BsPerformance best, other;

      bs_decider_free (solve (problem, BS_RULE_BAYES, 0, &best));
      for (BsRuleKind kind = BS_RULE_PRIOR; kind < BS_RULE_REGIONS; kind++)
        {
          bs_decider_free (solve (problem, kind, 0.1, &other));
          g_assert_cmpfloat (other.risk, >=, best.risk - 1e-13);
        }
      for (int i = 0; i < 40; i++)
        {
          g_autoptr (BsRegions) regions =
              bs_regions_new (2, &(double){ g_rand_double_range (random, -3, 7) }, (int[]){ i % 2, 1 - i % 2 });
          g_autoptr (BsDecider) own = bs_decider_new (problem, &(BsRule){ BS_RULE_REGIONS, 1, 0, regions }, NULL);

          bs_decider_performance (own, &other, NULL);
          g_assert_cmpfloat (other.risk, >=, best.risk - 1e-13);
        }
      assert_near (bs_roc_bayes_risk (curve, problem, 1, problem->priors[1]), best.risk, 0, 3e-4);

      bs_classes_reset_costs (problem);
      bs_decider_free (solve (problem, BS_RULE_BAYES, 0, &best));
      g_assert_cmpfloat (best.error, <=, bs_bounds_compute (problem).chernoff * (1 + 1e-9));
      g_assert_cmpfloat (best.error, <=, bs_classes_prior_error (problem) * (1 + 1e-13));
    }
}

/* Depending on the seed: normals alone, with a mixture, or with other families. */
static double
moved_error (guint32 seed, double shift, double scale, gboolean reversed)
{
  g_autoptr (GRand) random = g_rand_new_with_seed (seed);
  g_autoptr (Problem) problem = problem_new ();
  BsPerformance performance;
  Spec specs[4];

  for (guint j = 0; j < 4; j++)
    {
      double at = scale * (shift + g_rand_double_range (random, -3, 3)),
             width = scale * g_rand_double_range (random, 0.2, 2);
      Spec choices[] = { NORMAL (at, width), SPEC ("mixture", 0.6, at, width, 0.4, at + 2 * width, width / 4),
                         SPEC ("laplace", at, width), SPEC ("cauchy", at, width) };

      specs[j] = choices[MIN (j, seed % 4)];
    }
  for (guint i = 0; i < 4; i++)
    problem_add (problem, (reversed ? 4 - i : i + 1) / 10.0, specs[reversed ? 3 - i : i]);
  bs_decider_free (solve (problem, BS_RULE_BAYES, 0, &performance));
  return performance.error;
}

static void
test_invariance (void)
{
  for (guint32 seed = 0; seed < 80; seed++)
    {
      double error = moved_error (seed, 0, 1, FALSE);

      assert_close (moved_error (seed, 1000, 1, FALSE), error, 1e-10);
      assert_close (moved_error (seed, 0, 1e-98, FALSE), error, 1e-10);
      assert_close (moved_error (seed, 0, 1e98, FALSE), error, 1e-10);
      assert_close (moved_error (seed, 0, 1, TRUE), error, 1e-12);
    }
}

static void
test_simulation (void)
{
  g_autoptr (GRand) random = g_rand_new_with_seed (4);
  const gsize n = 10000;

  for (guint run = 0; run < 10; run++)
    {
      g_autoptr (Problem) problem = problem_random (random, 2 + run % 4);
      g_autoptr (BsSimulation) whole = bs_simulation_new (run);
      g_autoptr (BsSimulation) parts = bs_simulation_new (run);
      BsPerformance exact;
      g_autoptr (BsDecider) decider = solve (problem, BS_RULE_BAYES, 0, &exact);
      BsDraw draw;

      bs_simulation_run (whole, decider, n, NULL);
      assert_near ((double) whole->errors / n, exact.error, 0, 4 * sqrt (exact.error * (1 - exact.error) / n));
      assert_near (bs_simulation_risk (whole), exact.risk, 0, 4 * 1.65 / sqrt (n));
      bs_simulation_run (parts, decider, 1, &draw);
      bs_simulation_run (parts, decider, n - 1, NULL);
      g_assert_cmpfloat (parts->cost, ==, whole->cost);
    }
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/decision/integration", test_integration);
  g_test_add_func ("/decision/posteriors", test_posteriors);
  g_test_add_func ("/decision/no-rule-is-better", test_no_rule_is_better);
  g_test_add_func ("/decision/invariance", test_invariance);
  g_test_add_func ("/decision/simulation", test_simulation);
  return g_test_run ();
}
