#include "math/decide/line/singular-tails.h"

#include <float.h>

#define FAR_OUT 1e150
/* Of the least spread: near enough to 1 for a power law to hold, yet many doubles from it. */
#define NEAR_ONE 0x1p-31
/* With an order above this, the tails at 0 and at infinity hold less than 1e-15 on any scale. */
#define STRONG_ORDER 0.3

/* Whether two classes or more follow a power law at `end`, on that side of their support, with an order below this. */
static gboolean
is_shared (const BsClasses *classes, gboolean high, double end, double max_order)
{
  guint count = 0;

  for (guint j = 0; j < classes->n; j++)
    {
      const BsDensity *density = classes->densities[j];
      double order = density->end_orders[high];

      count += (high ? density->support.high : density->support.low) == end && order > 0 && order < max_order;
    }
  return count > 1;
}

guint
bs_singular_tails_find (const BsClasses *classes, BsSingularTail tails[BS_MAX_SINGULAR_TAILS])
{
  gboolean at_one = is_shared (classes, TRUE, 1, 1);
  guint n = 0;
  double width = NEAR_ONE;

  for (guint j = 0; j < classes->n && at_one; j++)
    {
      double centre, spread;

      bs_density_centre_spread (classes->densities[j], &centre, &spread);
      width = MIN (width, MAX (NEAR_ONE * spread, DBL_EPSILON));
    }

  if (is_shared (classes, FALSE, -INFINITY, STRONG_ORDER))
    tails[n++] = (BsSingularTail){ { -INFINITY, -FAR_OUT }, -FAR_OUT, FAR_OUT };
  if (is_shared (classes, FALSE, 0, STRONG_ORDER))
    tails[n++] = (BsSingularTail){ { 0, BS_NEAR_ZERO }, BS_NEAR_ZERO, BS_NEAR_ZERO };
  if (at_one)
    tails[n++] = (BsSingularTail){ { 1 - width, 1 }, 1 - width, 1 - (1 - width) };
  if (is_shared (classes, TRUE, INFINITY, STRONG_ORDER))
    tails[n++] = (BsSingularTail){ { FAR_OUT, INFINITY }, FAR_OUT, FAR_OUT };
  return n;
}

BsTailLaw
bs_tail_law (const BsSingularTail *self, const BsDensity *density)
{
  double mass = bs_density_mass (density, self->range.low, self->range.high);
  double rate = exp (bs_density_log_pdf (density, self->cut_off) + log (self->distance) - log (mass));

  return (BsTailLaw){ mass, fmin (fmax (rate, BS_MIN_SCALE), BS_MAX_NUMBER) };
}

BsDensity *
bs_tail_law_density (BsTailLaw law)
{
  return law.mass > 0 ? bs_density_new (&bs_family_exponential, 1, &law.rate, 1, NULL, NULL)
                      : bs_density_new (&bs_family_uniform, 1, (double[]){ -2, -1 }, 2, NULL, NULL);
}

static BsRegions *
solve_tail (const BsSingularTail *tail, const BsClasses *classes, const double *log_priors)
{
  BsClasses inside = *classes;
  double log_weights[BS_MAX_CLASSES] = { 0 };
  BsRegions *regions;

  for (guint j = 0; j < classes->n; j++)
    {
      BsTailLaw law = bs_tail_law (tail, classes->densities[j]);

      inside.densities[j] = bs_tail_law_density (law);
      log_weights[j] = log_priors[j] + log (law.mass);
    }
  regions = bs_regions_solve_weighted (&inside, log_weights);
  for (guint j = 0; j < classes->n; j++)
    bs_density_unref (inside.densities[j]);
  return regions;
}

void
bs_singular_tails_solve (BsRegions *regions, const BsClasses *classes, const double *log_priors)
{
  bs_singular_tails_clear (regions);
  regions->n_tails = bs_singular_tails_find (classes, regions->tails);
  for (BsSingularTail *tail = regions->tails; tail < regions->tails + regions->n_tails; tail++)
    tail->regions = solve_tail (tail, classes, log_priors);
}

void
bs_singular_tails_clear (BsRegions *regions)
{
  while (regions->n_tails > 0)
    bs_regions_unref (regions->tails[--regions->n_tails].regions);
}
