#include "math/decide/line/tips.h"

#include <float.h>

#define NEAR_ZERO 1e-200
#define FAR_OUT 1e150
/* Of the least spread: near enough to 1 for a power law to hold, yet many doubles from it. */
#define NEAR_ONE 0x1p-31
/* With a shape above this, the tips at 0 and at infinity hold less than 1e-15 on any scale. */
#define STRONG_SHAPE 0.3

guint
bs_tips_find (const BsClasses *classes, BsTip tips[BS_MAX_TIPS])
{
  guint at_zero = 0, at_one = 0, far_out = 0, n = 0;
  double width = NEAR_ONE;

  for (guint j = 0; j < classes->n; j++)
    {
      const BsDensity *density = classes->densities[j];
      gboolean beta = density->family == &bs_family_beta, strong = density->values[0] < STRONG_SHAPE;

      at_zero += strong && (beta || density->family == &bs_family_gamma);
      at_one += beta && density->values[1] < 1;
      far_out += strong && density->family == &bs_family_student_t;
    }
  for (guint j = 0; j < classes->n && at_one > 1; j++)
    {
      double centre, spread;

      bs_density_centre_spread (classes->densities[j], &centre, &spread);
      width = MIN (width, MAX (NEAR_ONE * spread, DBL_EPSILON));
    }

  if (far_out > 1)
    tips[n++] = (BsTip){ { -INFINITY, -FAR_OUT }, -FAR_OUT, FAR_OUT };
  if (at_zero > 1)
    tips[n++] = (BsTip){ { 0, NEAR_ZERO }, NEAR_ZERO, NEAR_ZERO };
  if (at_one > 1)
    tips[n++] = (BsTip){ { 1 - width, 1 }, 1 - width, 1 - (1 - width) };
  if (far_out > 1)
    tips[n++] = (BsTip){ { FAR_OUT, INFINITY }, FAR_OUT, FAR_OUT };
  return n;
}

BsTipLaw
bs_tip_law (const BsTip *self, const BsDensity *density)
{
  double mass = bs_density_mass (density, self->range.low, self->range.high);
  double rate = exp (bs_density_log_pdf (density, self->mouth) + log (self->distance) - log (mass));

  return (BsTipLaw){ mass, fmin (fmax (rate, BS_MIN_SCALE), BS_MAX_NUMBER) };
}

BsDensity *
bs_tip_law_density (BsTipLaw law)
{
  return law.mass > 0 ? bs_density_new (&bs_family_exponential, 1, &law.rate, 1, NULL, NULL)
                      : bs_density_new (&bs_family_uniform, 1, (double[]){ -2, -1 }, 2, NULL, NULL);
}

static BsRegions *
solve_tip (const BsTip *tip, const BsClasses *classes, const double *log_priors)
{
  BsClasses inside = *classes;
  double log_weights[BS_MAX_CLASSES] = { 0 };
  BsRegions *regions;

  for (guint j = 0; j < classes->n; j++)
    {
      BsTipLaw law = bs_tip_law (tip, classes->densities[j]);

      inside.densities[j] = bs_tip_law_density (law);
      log_weights[j] = log_priors[j] + log (law.mass);
    }
  regions = bs_regions_solve_weighted (&inside, log_weights);
  for (guint j = 0; j < classes->n; j++)
    bs_density_unref (inside.densities[j]);
  return regions;
}

void
bs_tips_solve (BsRegions *regions, const BsClasses *classes, const double *log_priors)
{
  bs_tips_clear (regions);
  regions->n_tips = bs_tips_find (classes, regions->tips);
  for (BsTip *tip = regions->tips; tip < regions->tips + regions->n_tips; tip++)
    tip->regions = solve_tip (tip, classes, log_priors);
}

void
bs_tips_clear (BsRegions *regions)
{
  while (regions->n_tips > 0)
    bs_regions_unref (regions->tips[--regions->n_tips].regions);
}
