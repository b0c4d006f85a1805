#include "math/decide/space/outlines.h"
#include "math/decide/space/raster.h"
#include "math/decide/space/space.h"
#include "problems.h"
#include "support/clock.h"

static void
confusion (guint run, gpointer problem)
{
  BsPerformance result;

  bs_space_confusion (problem, ((BsClasses *) problem)->priors, &result, NULL);
}

static void
outlines (guint run, gpointer problem)
{
  bs_outlines_free (bs_outlines_new (problem, &(BsViewport){ { -5.5, 5.5 }, { -4.5, 4.5 }, 1100, 700 }, NULL));
}

static void
raster (guint run, gpointer problem)
{
  bs_raster_free (bs_raster_new (problem, problem, &(BsViewport){ { -5.5, 5.5 }, { -4.5, 4.5 }, 300, 200 }));
}

static void
roc (guint run, gpointer problem)
{
  g_array_unref (bs_space_roc (problem, 1, NULL));
}

static void
auc (guint run, gpointer problem)
{
  bs_space_auc (problem, 1, NULL);
}

static void
neyman_pearson (guint run, gpointer problem)
{
  bs_decider_free (bs_decider_new (problem, &(BsRule){ BS_RULE_NEYMAN_PEARSON, 1, 0.05 }, NULL));
}

/* A mixture against a normal that is far wider in one feature. */
static void
measure_needle (const char *name, double sd)
{
  g_auto (Problem) problem = { 0 };

  add_normal (&problem, 0.5, 0, 0, sd * sd, 0, 1);
  add_class (&problem, 0.5, 2, (double[]){ 0.5, -1, 1, 1, 0.3, 0.3, 0.5, 0.5, 1, 0, 0.4, 0, 0, 1 }, 2);
  bench (name, 1, neyman_pearson, &problem);
}

int
main (void)
{
  static const struct
  {
    const char *name;
    void (*step) (guint run, gpointer problem);
    guint n_features, n_classes, n_components, runs;
    gboolean costly;
  } jobs[] = {
    { "plane-error-3-normals", confusion, 2, 3, 1, 21 },
    { "plane-error-3-normals-costs", confusion, 2, 3, 1, 5, TRUE },
    { "plane-error-10-normals", confusion, 2, 10, 1, 5 },
    { "plane-error-30-normals", confusion, 2, 30, 1, 3 },
    { "plane-error-10-normals-costs", confusion, 2, 10, 1, 1, TRUE },
    { "plane-error-30-normals-costs", confusion, 2, 30, 1, 1, TRUE },
    { "plane-error-2x10-mixtures", confusion, 2, 2, 10, 1 },
    { "plane-outlines-3-normals", outlines, 2, 3, 1, 21 },
    { "plane-outlines-2x10-mixtures", outlines, 2, 2, 10, 11 },
    { "plane-raster-3-normals", raster, 2, 3, 1, 11 },
    { "plane-raster-2x10-mixtures", raster, 2, 2, 10, 11 },
    { "plane-roc-2-normals", roc, 2, 2, 1, 21 },
    { "space-error-2-normals-32-features", confusion, 32, 2, 1, 11 },
    { "space-roc-2-normals-32-features", roc, 32, 2, 1, 11 },
    { "space-error-3-normals-4-features", confusion, 4, 3, 1, 1 },
    { "space-error-8x8-mixtures-8-features", confusion, 8, 8, 8, 1 },
    { "space-error-32x64-mixtures-32-features", confusion, 32, 32, 64, 1 },
    { "space-auc-2x64-mixtures-32-features", auc, 32, 2, 64, 1 },
  };

  for (guint i = 0; i < G_N_ELEMENTS (jobs); i++)
    {
      g_autoptr (GRand) random = g_rand_new_with_seed (7);
      g_auto (Problem) problem =
          random_problem (random, jobs[i].n_features, jobs[i].n_classes, jobs[i].n_components, jobs[i].costly);
      bench (jobs[i].name, jobs[i].runs, jobs[i].step, &problem);
    }
  measure_needle ("plane-neyman-pearson-sd-1e8", 1e8);
  measure_needle ("plane-neyman-pearson-sd-1e17", 1e17);
  return 0;
}
