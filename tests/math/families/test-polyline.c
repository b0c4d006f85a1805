/* Triangles and drawn curves, as classes and as priors, against geometry. */
#include "math/decide/bounds.h"
#include "math/decide/line/problems.h"
#include "math/decide/roc.h"
#include "math/estimate/posterior.h"
#include "math/fit/ranking.h"
#include "math/fit/training.h"

static BsDensity *
triangle (double low, double mode, double high)
{
  return bs_density_new (&bs_family_triangular, 1, (double[]){ low, mode, high }, 3, NULL, NULL);
}

#define CURVE(...)                                                                                                     \
  bs_density_new (&bs_family_piecewise, 1, (double[]){ __VA_ARGS__ }, G_N_ELEMENTS (((double[]){ __VA_ARGS__ })),      \
                  NULL, NULL)

static void
assert_solution (const Problem *problem, guint n, const int *actions, const double *boundaries, double error)
{
  BsPerformance performance;
  g_autoptr (BsDecider) decider = solve (problem, BS_RULE_BAYES, 0, &performance);

  g_assert_cmpmem (decider->regions->actions, decider->regions->n * sizeof (int), actions, n * sizeof (int));
  for (guint i = 1; i < n; i++)
    assert_near (decider->regions->edges[i], boundaries[i - 1], 0, 1e-13);
  assert_close (performance.error, error, 1e-12);
}

/* Between the modes the densities are (3 − x)/3 and (x − 1)/3. */
static void
test_regions (void)
{
  g_autoptr (Problem) problem = problem_new ();

  problem->n = 2;
  problem->priors[0] = problem->priors[1] = 0.5;
  problem->densities[0] = triangle (0, 1, 3);
  problem->densities[1] = triangle (1, 3, 4);
  assert_solution (problem, 4, (int[]){ BS_NO_DECISION, 0, 1, BS_NO_DECISION }, (double[]){ 0, 2, 4 }, 1.0 / 6);
}

/* A uniform just fails to cover the peak. The tail that shows is the triangle, shrunk by `tail` both ways. */
static void
test_kink (void)
{
  const double tail = 1e-5, prior = 1 / (3 - 2 * tail);
  g_autoptr (Problem) problem = problem_new ();

  problem_add (problem, 1 - prior, SPEC ("uniform", 0, 3));
  problem->priors[1] = prior;
  problem->densities[problem->n++] = triangle (0, 1, 3);
  assert_solution (problem, 5, (int[]){ BS_NO_DECISION, 0, 1, 0, BS_NO_DECISION },
                   (double[]){ 0, 1 - tail, 1 + 2 * tail, 3 }, prior * (1 - tail * tail));
  assert_close (bs_roc_area (problem, 1, NULL), 2.0 / 3, 1e-9);
  assert_close (bs_bounds_compute (problem).bhattacharyya, sqrt (prior * (1 - prior)) * 2 * G_SQRT2 / 3, 1e-9);
}

/* After one head the posterior is θ times the prior, so the evidence and the mean follow from the prior's moments. */
static void
test_prior (void)
{
  const double corners[][3] = { { 0, 0.7, 1 },   { 0.1, 0.6, 0.9 }, { 0.3, 0.31, 0.32 },
                                { 0, 0.999, 1 }, { 0, 1, 1 },       { 0.6, 0.6, 1 } };
  g_autoptr (BsSummary) head = bs_summary_new (&bs_likelihood_bernoulli, 0, (double[]){ 1 }, 1);

  for (guint i = 0; i < G_N_ELEMENTS (corners); i++)
    {
      double low = corners[i][0], mode = corners[i][1], high = corners[i][2], mean = (low + mode + high) / 3;
      double mean_square = (low * (low + mode) + mode * (mode + high) + high * (high + low)) / 6;
      g_autoptr (BsDensity) prior = triangle (low, mode, high);
      g_autoptr (BsPosterior) posterior = bs_posterior_new (head, prior);

      g_assert_cmpfloat (posterior->map, ==, mode);
      assert_close (posterior->mean, mean_square / mean, 1e-11);
      assert_near (posterior->log_evidence, log (mean), 0, 1e-11);
    }
}

/* Two blocks with a gap between them, against a uniform. The jumps are the boundaries, to the last bit. */
static void
test_jumps (void)
{
  g_autoptr (Problem) problem = problem_new ();

  problem_add (problem, 0.5, SPEC ("uniform", 0, 4));
  problem->priors[1] = 0.5;
  problem->densities[problem->n++] = CURVE (-1, 0, 0, 0, 0, 2, 1, 2, 1, 0, 3, 0, 3, 1, 4, 1, 4, 0);
  assert_solution (problem, 5, (int[]){ BS_NO_DECISION, 1, 0, 1, BS_NO_DECISION }, (double[]){ 0, 1, 3, 4 }, 0.25);
  assert_close (bs_density_quantile (problem->densities[1], 0.75, FALSE), 3.25, 1e-15);
}

/* The prior is 1/10 on [0, 1) and 9/10 on [1, 2], and the likelihood is N(x, sd²). */
static void
test_prior_with_jump (void)
{
  const double cases[][3] = { { 0.5, 1, 1 }, { 0.9, 0.04, 0.9 }, { 0.9, 0.05, 1 }, { 1.5, 1, 1.5 } };
  g_autoptr (BsDensity) prior = CURVE (0, 1, 1, 1, 1, 9, 2, 9);

  for (guint i = 0; i < G_N_ELEMENTS (cases); i++)
    {
      double x = cases[i][0], sd = cases[i][1];
      g_autoptr (BsSummary) summary = bs_summary_new (&bs_likelihood_normal, sd, &x, 1);
      g_autoptr (BsPosterior) posterior = bs_posterior_new (summary, prior);

      assert_close (posterior->map, cases[i][2], 1e-15);
      assert_close (exp (posterior->log_evidence),
                    0.1 * normal_tail (-x / sd) + 0.8 * normal_tail ((1 - x) / sd) - 0.9 * normal_tail ((2 - x) / sd),
                    1e-11);
    }
}

/* Two equal triangles with nothing between them. After one head the evidence is the prior's mean. */
static void
test_prior_with_gap (void)
{
  g_autoptr (BsSummary) head = bs_summary_new (&bs_likelihood_bernoulli, 0, (double[]){ 1 }, 1);
  g_autoptr (BsDensity) humps = CURVE (0, 0, 0.1, 1, 0.2, 0, 0.7, 0, 0.8, 1, 0.9, 0);
  g_autoptr (BsDensity) outside = CURVE (-2, 1, -1, 0, 2, 0, 3, 1);
  g_autoptr (BsPosterior) posterior = bs_posterior_new (head, humps);

  g_assert_cmpfloat (posterior->map, ==, 0.8);
  assert_close (exp (posterior->log_evidence), 0.45, 1e-11);
  assert_close (bs_posterior_quantile (posterior, 5.0 / 9), 0.8, 0.01);
  g_assert_false (bs_prior_check (outside, &bs_likelihood_bernoulli, NULL));
}

static void
test_no_estimator (void)
{
  g_auto (BsTraining) training = normal_training (2, 100, 1, 1);
  g_autoptr (GError) error = NULL;
  BsDensity *densities[2];

  g_assert_false (bs_family_can_fit (&bs_family_triangular));
  g_assert_false (bs_fit (&training, &(BsFitSettings){ &bs_family_triangular }, densities, NULL, &error));
  g_assert_error (error, BS_ERROR, BS_ERROR_INPUT);
  g_assert_null (bs_folds_new (&training, &(BsFitSettings){ &bs_family_triangular }, NULL, NULL, NULL));
  g_assert_null (bs_better_family (&training, &bs_family_triangular, 0, NULL));
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/polyline/regions", test_regions);
  g_test_add_func ("/polyline/kink", test_kink);
  g_test_add_func ("/polyline/prior", test_prior);
  g_test_add_func ("/polyline/jumps", test_jumps);
  g_test_add_func ("/polyline/prior-with-jump", test_prior_with_jump);
  g_test_add_func ("/polyline/prior-with-gap", test_prior_with_gap);
  g_test_add_func ("/polyline/no-estimator", test_no_estimator);
  return g_test_run ();
}
