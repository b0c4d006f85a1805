#include "math/decide/bounds.h"
#include "math/decide/roc.h"
#include "problems.h"
#include "support/clock.h"

static void
solve_once (guint run, gpointer problem)
{
  BsPerformance performance;

  bs_decider_free (solve (problem, BS_RULE_BAYES, 0, &performance));
}

static void
summarise (guint run, gpointer problem)
{
  g_array_unref (bs_roc_curve (problem, 1));
  bs_roc_area (problem, 1, NULL);
  bs_bounds_compute (problem);
}

static void
count_million (guint run, gpointer decider)
{
  for (guint i = 0; i < 1000000; i++)
    bs_decider_decide (decider, &(double){ 8 + (i * 7919 % 10007) * 8e-4 });
}

int
main (void)
{
  g_autoptr (GRand) random = g_rand_new_with_seed (1);
  g_autoptr (Problem) normals = problem_pair (0.7, NORMAL (13, 1.1), NORMAL (11, 1));
  g_autoptr (Problem) pair = problem_pair (0.7, SPEC ("gamma", 3, 1), SPEC ("student_t", 4, 6, 1));
  g_autoptr (Problem) mixed = problem_random (random, 8);
  g_autoptr (Problem) crowd = problem_new ();
  BsPerformance performance;
  g_autoptr (BsDecider) decider = solve (normals, BS_RULE_BAYES, 0, &performance);

  for (guint j = 0; j < BS_MAX_CLASSES; j++)
    {
      double values[3 * BS_MAX_COMPONENTS];

      for (guint i = 0; i < G_N_ELEMENTS (values); i++)
        values[i] = g_rand_double_range (random, 0.05, i % 3 == 1 ? 100 : 2);
      crowd->priors[j] = 1.0 / BS_MAX_CLASSES;
      crowd->densities[crowd->n++] = bs_density_new (&bs_family_mixture, 1, values, G_N_ELEMENTS (values), NULL, NULL);
    }

  bench ("solve two normals", 200, solve_once, normals);
  bench ("solve eight mixed classes with costs", 50, solve_once, mixed);
  bench ("solve 32 classes of 64 components", 5, solve_once, crowd);
  bench ("ROC, AUC and bounds of two normals", 50, summarise, normals);
  bench ("ROC, AUC and bounds of gamma and t", 50, summarise, pair);
  bench ("decide a million rows", 5, count_million, decider);
  return 0;
}
