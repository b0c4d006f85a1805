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
    { "plane-error-2x10-mixtures", confusion, 2, 2, 10, 1 },
    { "plane-outlines-3-normals", outlines, 2, 3, 1, 21 },
    { "plane-outlines-2x10-mixtures", outlines, 2, 2, 10, 11 },
    { "plane-raster-3-normals", raster, 2, 3, 1, 11 },
    { "plane-raster-2x10-mixtures", raster, 2, 2, 10, 11 },
    { "plane-roc-2-normals", roc, 2, 2, 1, 21 },
    { "space-error-2-normals-32-features", confusion, 32, 2, 1, 11 },
    { "space-roc-2-normals-32-features", roc, 32, 2, 1, 11 },
    { "space-error-3-normals-4-features", confusion, 4, 3, 1, 1 },
  };

  for (guint i = 0; i < G_N_ELEMENTS (jobs); i++)
    {
      g_autoptr (GRand) random = g_rand_new_with_seed (7);
      g_auto (Problem) problem =
          random_problem (random, jobs[i].n_features, jobs[i].n_classes, jobs[i].n_components, jobs[i].costly);
      bench (jobs[i].name, jobs[i].runs, jobs[i].step, &problem);
    }
  return 0;
}
