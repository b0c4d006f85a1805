#include "model/regression/truth.h"

#include <gsl/gsl_randist.h>

#define GOLDEN_SECTION 0.6180339887498949

const char *const bs_truth_keys[] = { "line", "parabola", "sine", "bump", NULL };

const char *
bs_truth_label (BsTruthCurve curve)
{
  static const char *const formulas[] = { NULL, "1 + 2x", "(2x − 1)²", "sin 2πx", "1 / (1 + (10x − 5)²)" };

  return curve == BS_TRUTH_NONE ? _ ("No curve") : formulas[curve];
}

double
bs_truth_value (BsTruthCurve curve, double x)
{
  switch (curve)
    {
    case BS_TRUTH_LINE:
      return 1 + 2 * x;
    case BS_TRUTH_PARABOLA:
      return (2 * x - 1) * (2 * x - 1);
    case BS_TRUTH_SINE:
      return sin (2 * G_PI * x);
    case BS_TRUTH_BUMP:
      return 1 / (1 + (10 * x - 5) * (10 * x - 5));
    default:
      return NAN;
    }
}

/* Steps of the golden section spread any number of points evenly. Short numbers can be checked by hand. */
void
bs_truth_draw (const BsTruth *self, gsize n, BsRows **x, BsRows **y)
{
  gsl_rng *random = gsl_rng_alloc (gsl_rng_mt19937);
  double grid = pow (10, CLAMP (4 - floor (log10 (self->noise_sd)), 0, 17));

  gsl_rng_set (random, self->seed + 1UL);
  *x = bs_rows_new (n, 1, NULL);
  *y = bs_rows_new (n, 1, NULL);

  double start = gsl_rng_uniform (random);
  for (gsize i = 0; i < n; i++)
    {
      double turns = start + GOLDEN_SECTION * (double) i, places = i < 100 ? 1e3 : 1e7;
      double at = round ((turns - floor (turns)) * places) / places;
      double value = bs_truth_value (self->curve, at) + gsl_ran_gaussian_ziggurat (random, self->noise_sd);

      (*x)->values[i] = at;
      (*y)->values[i] = round (CLAMP (value, -BS_MAX_NUMBER, BS_MAX_NUMBER) * grid) / grid;
    }
  gsl_rng_free (random);
}
