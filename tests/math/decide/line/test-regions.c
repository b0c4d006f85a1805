#include "math/decide/line/normals.h"
#include "problems.h"

#define LAPLACE(at, scale) SPEC ("laplace", at, scale)
#define UNIFORM(low, high) SPEC ("uniform", low, high)

/* `actions` has a letter a region: a class, r to reject, or a dot for no decision. */
static void
assert_regions (const BsRegions *regions, const char *actions, const double *edges)
{
  g_autoptr (GString) found = g_string_new (NULL);

  for (guint i = 0; i < regions->n; i++)
    g_string_append_c (found, ".rABCD"[regions->actions[i] - BS_NO_DECISION]);
  g_assert_cmpstr (found->str, ==, actions);
  for (guint i = 1; i < regions->n; i++)
    assert_near (regions->edges[i], edges[i - 1], 1e-10, edges[i - 1] == 0 ? 1e-14 : 0);
}

static void
test_closed_forms (void)
{
  double e = G_E, thin = 1e-12 * sqrt (2 * log (1e12)), valley = 10 + G_LN2 / 20, root = sqrt (4 + 6 * G_LN2);
  double graze = sqrt (8.0 / 3 * log (2 * 0.3334 / 0.6666)), pole = 1 / (G_PI * 4);
  double needle = 1e-100 * log (G_PI * 1e200), count = floor (5e4 / log1p (5e-5)) + 0.5;
  const struct
  {
    double prior;
    Spec first, second;
    const char *actions;
    double edges[4], error; /* An error of NAN is not checked. */
  } cases[] = {
    { 0.5, NORMAL (0, 1), NORMAL (2, 1), "AB", { 1 }, normal_tail (1) },
    { 0.5, NORMAL (0, 1), NORMAL (74, 1), "AB", { 37 }, normal_tail (37) },
    { 0.5, NORMAL (0, 1), NORMAL (2, 2), "BAB", { (-2 - 2 * root) / 3, (-2 + 2 * root) / 3 }, NAN },
    { 0.5, NORMAL (0, 1), NORMAL (2, 1 + 0x1p-40), "BAB", { -0x1p41, 1 }, normal_tail (1) },
    { 0.5, NORMAL (0, 1e-100), NORMAL (2e-100, 1e-100), "AB", { 1e-100 }, normal_tail (1) },
    { 0.5, NORMAL (-1e100, 1e100), NORMAL (1e100, 1e100), "AB", { 0 }, normal_tail (1) },
    { 0.5,
      NORMAL (0, 1e-12),
      NORMAL (0, 1),
      "BAB",
      { -thin, thin },
      normal_tail (thin * 1e12) + thin / sqrt (2 * G_PI) },
    { 1.0 / 3, NORMAL (0, 1), NORMAL (0, 2), "B", { 0 }, 1.0 / 3 },
    { 0.5, NORMAL (0, 1), NORMAL (0, 1), "B", { 0 }, 0.5 },
    { 1, NORMAL (0, 1), NORMAL (2, 3), "A", { 0 }, 0 },
    { 0.5,
      SPEC ("mixture", 0.5, -20, 1, 0.5, 20, 1),
      NORMAL (0, 1),
      "ABA",
      { -valley, valley },
      normal_tail (valley) + normal_tail (20 - valley) / 2 },
    { 0.3334, SPEC ("lognormal", 0, 1), SPEC ("lognormal", 0, 2), ".BAB", { 0, exp (-graze), exp (graze) }, NAN },
    { 0.5, SPEC ("cauchy", 3, 1), SPEC ("cauchy", 5, 1), "AB", { 4 }, 0.25 },
    { 0.5, SPEC ("cauchy", 5, 1), SPEC ("cauchy", 3, 1), "BA", { 4 }, 0.25 },
    { 0.5, SPEC ("student_t", 1, 0, 1), SPEC ("cauchy", 0, 1), "B", { 0 }, 0.5 },
    { e / (1 + e), LAPLACE (0, 1), LAPLACE (1, 1), "AB", { 1 }, 1 / (1 + e) },
    { 1 / (1 + e), LAPLACE (1, 1), LAPLACE (0, 1), "B", { 0 }, 1 / (1 + e) },
    { 0.5,
      LAPLACE (0, 1e-100),
      SPEC ("cauchy", 1e100, 1e100),
      "BAB",
      { -needle, needle },
      (needle * 1e100 + 1) / (2 * G_PI) * 1e-200 },
    { 0.5, UNIFORM (0, 1), UNIFORM (2, 3), ".A.B.", { 0, 1, 2, 3 }, 0 },
    { 0.5, UNIFORM (0, 2), UNIFORM (1, 3), ".AB.", { 0, 1, 3 }, 0.25 },
    { 1, UNIFORM (0, 2), UNIFORM (1, 3), ".AB.", { 0, 2, 3 }, 0 },
    { 1.0 / 3,
      SPEC ("gamma", 0.5, 1),
      SPEC ("exponential", 1),
      ".AB",
      { 0, pole },
      erfc (sqrt (pole)) / 3 - 2 * expm1 (-pole) / 3 },
    { 0.5, SPEC ("poisson", 1e9), SPEC ("poisson", 1e9 + 5e4), ".AB", { -0.5, count }, NAN },
    { 0.5, SPEC ("binomial", 4, 0.3), SPEC ("binomial", 4, 0.7), ".AB.", { -0.5, 1.5, 4.5 }, 0.216 },
    { 0.5,
      SPEC ("categorical", 0.5, 1e-20, 0.5),
      SPEC ("categorical", 0, 1, 0),
      ".ABA.",
      { -0.5, 0.5, 1.5, 2.5 },
      5e-21 },
  };

  for (guint i = 0; i < G_N_ELEMENTS (cases); i++)
    {
      g_autoptr (Problem) problem = problem_pair (cases[i].prior, cases[i].first, cases[i].second);
      BsPerformance performance;
      g_autoptr (BsDecider) decider = solve (problem, BS_RULE_BAYES, 0, &performance);

      g_test_message ("Case %u", i);
      assert_regions (decider->regions, cases[i].actions, cases[i].edges);
      if (!isnan (cases[i].error))
        assert_close (performance.error, cases[i].error, 1e-10);
    }
}

static void
test_reject (void)
{
  g_autoptr (Problem) problem = problem_pair (0.5, NORMAL (-1, 1), NORMAL (1, 1));
  g_autoptr (Problem) far = problem_pair (0.5, NORMAL (0, 1), NORMAL (2, 1 + 0x1p-40));
  const double costs[] = { 0.25, 1e-200, 0.5, -1 };
  const char *actions[] = { "ArB", "ArB", "AB", "r" };
  g_autoptr (BsRegions) far_regions = NULL;

  problem->can_reject = far->can_reject = TRUE;
  for (guint i = 0; i < G_N_ELEMENTS (costs); i++)
    {
      g_autoptr (BsRegions) regions = NULL;
      double edge = log (1 / costs[i] - 1) / 2;

      bs_classes_set_reject_cost (problem, costs[i]);
      regions = solve_regions (problem);
      assert_regions (regions, actions[i], (double[]){ -edge, edge });
    }

  bs_classes_set_reject_cost (far, 2);
  far_regions = solve_regions (far);
  assert_regions (far_regions, "BAB", (double[]){ -0x1p41, 1 });
}

/* The middle class touches the other two only where they cross. */
static void
test_three_meet (void)
{
  for (guint split = 0; split < 2; split++)
    {
      g_autoptr (Problem) problem = problem_new ();
      g_autoptr (BsRegions) regions = NULL;
      double side = 1 / (2 + exp (-0.5));

      problem_add (problem, side, NORMAL (2, 1));
      problem_add (problem, side, NORMAL (4, 1));
      problem_add (problem, side * exp (-0.5), split ? SPEC ("mixture", 0.5, 3, 1, 0.5, 3, 1) : NORMAL (3, 1));
      regions = solve_regions (problem);
      assert_regions (regions, "AB", (double[]){ 3 });
    }
}

static void
test_narrower_than_doubles (void)
{
  const Spec needles[] = { NORMAL (1, 1e-100), LAPLACE (1, 1e-100), SPEC ("mixture", 0.5, 1, 1e-100, 0.5, 2, 1e-50) };

  for (guint i = 0; i < G_N_ELEMENTS (needles); i++)
    {
      g_autoptr (Problem) problem = problem_pair (0.5, needles[i], NORMAL (0, 1));
      BsPerformance performance;

      bs_decider_free (solve (problem, BS_RULE_BAYES, 0, &performance));
      g_assert_cmpfloat (performance.error, <, 1e-15);
      g_assert_cmpfloat (performance.error, <=, performance.tolerance);
    }
}

/* A kernel estimate is a mixture, and its valley keeps its digits too. */
static void
test_kernels (void)
{
  g_autoptr (Problem) problem = problem_pair (0.5, SPEC ("mixture", 0.5, -12, 1, 0.5, 12, 1), NORMAL (0, 1));
  g_autoptr (BsRows) samples = bs_rows_new (2, 1, (double[]){ -12, 12 });
  BsPerformance mixture, kernels;

  bs_decider_free (solve (problem, BS_RULE_BAYES, 0, &mixture));
  bs_density_unref (problem->densities[0]);
  problem->densities[0] = bs_density_new (&bs_family_kde, 1, &(double){ 1 }, 1, samples, NULL);
  bs_decider_free (solve (problem, BS_RULE_BAYES, 0, &kernels));
  assert_close (kernels.error, mixture.error, 1e-10);
  assert_close (bs_classes_log_ratio (problem, 0, &(double){ 1e17 }), 12e17, 1e-12);
  assert_close (bs_classes_log_ratio (problem, 0, &(double){ -1e3 }), 12e3 - 72 - G_LN2, 1e-13);
}

static void
test_thin_mass (void)
{
  g_autoptr (Problem) problem = problem_pair (0.5, SPEC ("exponential", 1), SPEC ("cauchy", 0, 1e12));

  assert_close (bs_density_mass (problem->densities[0], 1, 1 + 0x1p-40), -expm1 (-0x1p-40) / G_E, 1e-12);
  assert_close (bs_density_mass (problem->densities[1], -0.5, 0.5), 1e-12 / G_PI, 1e-12);
}

static void
test_posterior (void)
{
  const struct
  {
    Spec first, second;
    double x, log_ratio;
  } cases[] = {
    { NORMAL (0, 1), NORMAL (2, 1), 0.5, -1 },
    { NORMAL (0, 1), NORMAL (1e-17, 1), 1e17, 1 },
    { NORMAL (0, 1e-50), NORMAL (1e-200, 1e-50), -1e100, -1 },
    { SPEC ("mixture", 0.5, 0, 1, 0.5, -1, 1), NORMAL (0, 1), 1e17, G_LN2 },
    { LAPLACE (0, 1), LAPLACE (3, 1), 1e17, 3 },
    { SPEC ("exponential", 2), SPEC ("gamma", 2, 2), 1e17, log (2e17) },
    { SPEC ("gamma", 0.5, 1), SPEC ("gamma", 0.5, 4), 0, G_LN2 },
    { SPEC ("gamma", 0.01, 1), SPEC ("gamma", 0.02, 1), 0, -INFINITY },
    { NORMAL (-1e20, 1), NORMAL (1e20, 1), 1e-20, 2 },
  };

  for (guint i = 0; i < G_N_ELEMENTS (cases); i++)
    {
      g_autoptr (Problem) problem = problem_pair (0.75, cases[i].first, cases[i].second);
      BsClassPosterior at;

      bs_classes_posterior (problem, &cases[i].x, &at);
      assert_close (bs_classes_log_ratio (problem, 1, &cases[i].x), cases[i].log_ratio, 1e-12);
      assert_close (at.posterior[0], 3 / (3 + exp (cases[i].log_ratio)), 1e-12);
      assert_close (at.risks[1], at.posterior[0], 1e-15);
      g_assert_cmpint (at.action, ==, cases[i].log_ratio > log (3));
    }
}

static void
test_points (void)
{
  g_autoptr (Problem) problem = problem_new ();
  const double x[] = { -1, 0, 0.5, 1, 1.5, 2, 3, 3.5 };
  const int actions[] = { BS_NO_DECISION, 0, 0, 0, BS_NO_DECISION, 1, 1, BS_NO_DECISION };
  g_autoptr (BsDecider) decider = NULL;
  BsPerformance performance;

  problem_add (problem, 0.5, UNIFORM (0, 1));
  problem_add (problem, 0.5, UNIFORM (2, 3));
  decider = solve (problem, BS_RULE_BAYES, 0, &performance);
  for (guint i = 0; i < G_N_ELEMENTS (x); i++)
    g_assert_cmpint (bs_decider_decide (decider, &x[i]), ==, actions[i]);
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/regions/closed-forms", test_closed_forms);
  g_test_add_func ("/regions/reject", test_reject);
  g_test_add_func ("/regions/three-meet", test_three_meet);
  g_test_add_func ("/regions/narrower-than-doubles", test_narrower_than_doubles);
  g_test_add_func ("/regions/kernels", test_kernels);
  g_test_add_func ("/regions/thin-mass", test_thin_mass);
  g_test_add_func ("/regions/posterior", test_posterior);
  g_test_add_func ("/regions/points", test_points);
  return g_test_run ();
}
