/* A triangular family, written as docs/methods/families.md says. Nothing in src/ knows of it. */
#include "math/decide/bounds.h"
#include "math/decide/line/problems.h"
#include "math/decide/roc.h"
#include "math/estimate/posterior.h"
#include "math/families/family.h"
#include "math/fit/ranking.h"
#include "math/fit/training.h"

enum
{
  LOW,
  MODE,
  HIGH,
};

static gboolean
prepare (BsDensity *self, GError **error)
{
  const double *values = self->values;

  if (!(values[LOW] < values[MODE] && values[MODE] < values[HIGH]))
    return bs_fail (error, "The mode must lie between the ends");
  self->support = (BsRange){ values[LOW], values[HIGH] };
  self->end_orders[0] = self->end_orders[1] = 2;
  self->kinks = &values[MODE];
  self->n_kinks = 1;
  return TRUE;
}

/* The end of the support on this side of the mode. */
static double
foot (const BsDensity *self, double x, gboolean above)
{
  return self->values[x > self->values[MODE] || (x == self->values[MODE] && above) ? HIGH : LOW];
}

static double
log_pdf (const BsDensity *self, double x)
{
  double end = foot (self, x, FALSE);

  return log (2 / (self->values[HIGH] - self->values[LOW]) * ((x - end) / (self->values[MODE] - end)));
}

static double
log_slope (const BsDensity *self, double x, gboolean above)
{
  double end = foot (self, x, above);

  return end == self->values[HIGH] ? -1 / (end - x) : 1 / (x - end);
}

static double
cdf (const BsDensity *self, double x, gboolean upper)
{
  double tail = fabs (x - foot (self, x, FALSE)) * exp (log_pdf (self, x)) / 2;

  return upper == (x > self->values[MODE]) ? tail : 1 - tail;
}

static void
centre_spread (const BsDensity *self, double *centre, double *spread)
{
  double left = self->values[MODE] - self->values[LOW], right = self->values[HIGH] - self->values[MODE];

  *centre = self->values[MODE] + (right - left) / 3;
  *spread = sqrt ((left * left + left * right + right * right) / 18);
}

static void
like (double centre, double spread, double *values)
{
  values[LOW] = centre - sqrt (6) * spread;
  values[MODE] = centre;
  values[HIGH] = centre + sqrt (6) * spread;
}

static const BsFamilyMethods methods = {
  .support = { -INFINITY, INFINITY },
  .prepare = prepare,
  .log_pdf = log_pdf,
  .log_slope = log_slope,
  .cdf = cdf,
  .centre_spread = centre_spread,
  .like = like,
};

static const BsFamily triangular = {
  .key = "triangular",
  .label = "Triangular",
  .n_parameters = 3,
  .parameters = {
    { "low", "Low", BS_ROLE_LOCATION },
    { "mode", "Mode", BS_ROLE_LOCATION },
    { "high", "High", BS_ROLE_LOCATION },
  },
  .methods = &methods,
};

static BsDensity *
triangle (double low, double mode, double high)
{
  return bs_density_new (&triangular, 1, (double[]){ low, mode, high }, 3, NULL, NULL);
}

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
  const double corners[][3] = { { 0, 0.7, 1 }, { 0.1, 0.6, 0.9 }, { 0.3, 0.31, 0.32 }, { 0, 0.999, 1 } };
  g_autoptr (BsSummary) head = bs_summary_new (&bs_likelihood_bernoulli, 0, (double[]){ 1 }, 1, NULL);

  for (guint i = 0; i < G_N_ELEMENTS (corners); i++)
    {
      double low = corners[i][0], mode = corners[i][1], high = corners[i][2], mean = (low + mode + high) / 3;
      double mean_square = (low * (low + mode) + mode * (mode + high) + high * (high + low)) / 6;
      g_autoptr (BsDensity) prior = triangle (low, mode, high);
      g_autoptr (BsPosterior) posterior = bs_posterior_new (head, prior, NULL);

      g_assert_cmpfloat (posterior->map, ==, mode);
      assert_close (posterior->mean, mean_square / mean, 1e-11);
      assert_near (posterior->log_evidence, log (mean), 0, 1e-11);
    }
}

static void
test_no_estimator (void)
{
  g_auto (BsTraining) training = normal_training (2, 100, 1, 1);
  g_autoptr (GError) error = NULL;
  BsDensity *densities[2];

  g_assert_false (bs_family_can_fit (&triangular));
  g_assert_false (bs_fit (&training, &(BsFitSettings){ &triangular }, densities, NULL, &error));
  g_assert_error (error, BS_ERROR, BS_ERROR_INPUT);
  g_assert_null (bs_folds_new (&training, &(BsFitSettings){ &triangular }, NULL, NULL));
  g_assert_null (bs_better_family (&training, &triangular, 0, NULL));
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/new-family/regions", test_regions);
  g_test_add_func ("/new-family/kink", test_kink);
  g_test_add_func ("/new-family/prior", test_prior);
  g_test_add_func ("/new-family/no-estimator", test_no_estimator);
  return g_test_run ();
}
