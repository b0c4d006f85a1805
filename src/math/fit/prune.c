#include "math/fit/prune.h"

#include "math/numeric/sort.h"

/* In standard errors. Three rows that are all on its side are enough for a region. */
#define CLEAR_SAVING 1.5

typedef struct
{
  const BsClasses *classes;
  BsRows *const *sorted;
  const double *thinning;
} Rows;

static double
count_up_to (const BsRows *sorted, double x)
{
  return sorted ? (double) bs_count_below (sorted->values, sorted->n_rows, nextafter (x, INFINITY)) : 0;
}

static double
cost_of (const BsClasses *classes, int action, guint truth)
{
  return action >= 0 ? classes->loss[action][truth] : classes->reject_costs[truth];
}

/* What region i's action saves on its rows over `rival`, in standard errors. NAN if it
 * holds none. */
static double
saving (const Rows *rows, const BsRegions *regions, guint i, int rival)
{
  double sum = 0, variance = 0, total = 0;

  for (guint k = 0; k < rows->classes->n; k++)
    {
      const BsRows *sorted = rows->sorted[k];
      double count = count_up_to (sorted, regions->edges[i + 1]) - count_up_to (sorted, regions->edges[i]);
      double each = count ? rows->classes->priors[k] / (double) sorted->n_rows
                                * (cost_of (rows->classes, rival, k) - cost_of (rows->classes, regions->actions[i], k))
                          : 0;

      total += count;
      sum += count * each;
      variance += count * each * each * (1 - rows->thinning[k]);
    }
  return total == 0 ? NAN : variance > 0 ? sum / sqrt (variance) : 0;
}

/* How well the rows support region i, and which neighbour would take it over. ∞ if it is not in doubt. */
static double
support (const Rows *rows, const BsRegions *regions, guint i, guint *heir)
{
  guint below = i ? i - 1 : 1, above = i + 1 < regions->n ? i + 1 : below, n_alike = 0;
  int action = regions->actions[i];
  double over_below = saving (rows, regions, i, regions->actions[below]);
  double over_above = saving (rows, regions, i, regions->actions[above]);

  *heir = over_above < over_below ? above : below;
  for (guint other = 0; other < regions->n; other++)
    n_alike += regions->actions[other] == action;
  /* A gap between two classes is just the place to reject. */
  if (action < 0 && regions->actions[below] != regions->actions[above])
    return INFINITY;
  /* The first and the last region hold the ends of the rows, even if the subsample misses them. */
  if (isnan (over_below))
    return n_alike == 1 && (i == 0 || i + 1 == regions->n) ? INFINITY : -INFINITY;
  return n_alike > 1 ? fmin (over_below, over_above) : INFINITY;
}

BsRegions *
bs_regions_prune (const BsRegions *regions, const BsClasses *classes, BsRows *const *sorted, const double *thinning)
{
  Rows rows = { classes, sorted, thinning };
  BsRegions *kept = bs_regions_ref ((BsRegions *) regions);

  while (kept->n > 2)
    {
      double least = CLEAR_SAVING;
      guint weakest = 0, taker = 0, heir;

      for (guint i = 0; i < kept->n; i++)
        {
          double own = support (&rows, kept, i, &heir);

          if (own < least)
            {
              least = own;
              weakest = i;
              taker = heir;
            }
        }
      if (weakest == taker)
        break;

      g_autoptr (BsRegions) before = kept;
      kept = bs_regions_with_action (before, weakest, before->actions[taker]);
    }
  return kept;
}
