/* Each draw from the posterior has a Bayes rule of its own. A boundary's counterpart there is the nearest one between
 * the same two actions, and counterparts keep their order: when two spreads change places, the far boundary leaves on
 * one side and another comes in on the other, which is not the same one. */
#include "math/decide/line/normals.h"
#include "math/fit/uncertainty.h"

#define LEAST_DRAWS 100 /* For a range. */
#define QUICK_CLASSES 4

gboolean
bs_boundary_ranges_are_quick (const BsClasses *stakes)
{
  return stakes->n == 2 || (stakes->n <= QUICK_CLASSES && !stakes->can_reject && bs_classes_has_zero_one_loss (stakes));
}

/* NAN if there is none. */
static double
find_counterpart (const BsBoundaryRange *boundary, const BsRegions *drawn)
{
  double nearest = NAN;

  for (guint i = 1; i < drawn->n; i++)
    if (drawn->actions[i - 1] == boundary->below && drawn->actions[i] == boundary->above
        && !(fabs (drawn->edges[i] - boundary->at) > fabs (nearest - boundary->at)))
      nearest = drawn->edges[i];
  return nearest;
}

/* Of two counterparts out of order, the one that lies further from its boundary is dropped. */
static void
match (const BsBoundaryRange *boundaries, guint n, const BsRegions *drawn, double *places)
{
  for (guint i = 0; i < n; i++)
    {
      places[i] = find_counterpart (&boundaries[i], drawn);
      for (guint j = i; j-- > 0;)
        if (places[j] >= places[i])
          places[fabs (places[j] - boundaries[j].at) > fabs (places[i] - boundaries[i].at) ? j : i] = NAN;
    }
}

static void
match_draw (const BsUncertainty *uncertainty, guint draw, const BsClasses *stakes, const double *log_priors,
            BsNormals *solver, const GArray *boundaries, double *places)
{
  BsNormalTerm terms[BS_MAX_CLASSES];
  g_autoptr (BsRegions) scanned = NULL;

  for (guint k = 0; k < stakes->n; k++)
    {
      const double *normal = bs_rows_at (uncertainty->draws[k], draw);

      terms[k] = (BsNormalTerm){ k, log_priors[k], normal[0], normal[1] };
    }

  const BsRegions *regions = bs_normals_solve (solver, terms, stakes->n);
  if (!regions)
    {
      g_auto (BsDrawnClasses) classes;

      regions = scanned = bs_uncertainty_draw (uncertainty, draw, stakes, &classes)
                              ? bs_regions_solve_weighted (&classes, log_priors)
                              : bs_regions_new (1, NULL, &(int){ BS_NO_DECISION });
    }
  match ((const BsBoundaryRange *) boundaries->data, boundaries->len, regions, places);
}

GArray *
bs_boundary_ranges (const BsUncertainty *uncertainty, const BsClasses *stakes, const BsRegions *regions,
                    BsProgress *progress)
{
  g_autoptr (GArray) boundaries = g_array_new (FALSE, FALSE, sizeof (BsBoundaryRange));
  g_autoptr (BsNormals) solver = bs_normals_new (stakes);
  gsize n = regions->n - 1, n_draws = uncertainty->n_draws;
  g_autofree double *places = g_new (double, n *n_draws + 1), *found = g_new (double, n_draws);
  double log_priors[BS_MAX_CLASSES];

  for (guint i = 0; i < n; i++)
    g_array_append_vals (boundaries,
                         &(BsBoundaryRange){ regions->edges[i + 1], regions->actions[i], regions->actions[i + 1] }, 1);
  for (guint k = 0; k < stakes->n; k++)
    log_priors[k] = log (stakes->priors[k]);
  for (guint draw = 0; draw < n_draws && n; draw++)
    {
      if (bs_progress_cancelled (progress))
        return NULL;
      match_draw (uncertainty, draw, stakes, log_priors, solver, boundaries, places + draw * n);
    }
  for (guint i = 0; i < n; i++)
    {
      BsBoundaryRange *boundary = &g_array_index (boundaries, BsBoundaryRange, i);
      gsize count = 0;

      for (gsize draw = 0; draw < n_draws; draw++)
        if (!isnan (places[draw * n + i]))
          found[count++] = places[draw * n + i];
      boundary->share = (double) count / (double) n_draws;
      boundary->range = count < LEAST_DRAWS ? (BsRange){ NAN, NAN } : bs_credible_range (found, count);
    }
  return g_steal_pointer (&boundaries);
}
