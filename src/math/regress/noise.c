/* The noise SD of greatest evidence. Once the coefficients with flat priors are integrated out, a singular value
 * decomposition turns y into independent normals, and the evidence of any noise then costs O(p). */
#include "math/regress/private.h"

#include "math/numeric/root.h"
#include "math/numeric/svd.h"

/* Each peak of the evidence is wider than this factor in the variance. */
#define SCAN_STEP 1.25
/* Of the weakest signal: a variance that is as good as 0. */
#define LEAST_SHARE 1e-12
/* A signal beyond this factor of the sum of squares is as good as infinite, or as 0. */
#define EXTREME 1e200

/* There are `count` components of variance signal[i] + noise², and `freedom` more of variance noise² whose squares sum
 * to `rest`. All are in units of `total`, the whole sum of squares. */
typedef struct
{
  guint count;
  double signal[BS_MAX_COEFFICIENTS], square[BS_MAX_COEFFICIENTS];
  double freedom, rest;
  double variance; /* How far the scan has come. */
  BsWide total;
} Spectrum;

/* The rows in the user's coefficients: first those with flat priors, then the others in units of their prior SDs. */
static BsRFactor *
whiten (const BsDesign *design, const BsAssumptions *assumptions, guint *n_flat)
{
  guint p = design->size;
  BsRFactor *r = bs_r_factor_new (p);

  *n_flat = 0;
  for (guint j = 0; j < p; j++)
    *n_flat += bs_assumptions_prior_sd (assumptions, design, j) == 0;
  for (guint i = 0; i < p; i++)
    {
      BsWide row[BS_MAX_COEFFICIENTS + 1], ordered[BS_MAX_COEFFICIENTS + 1];

      bs_design_user_row (design, i, row);
      for (guint j = 0, flat = 0, proper = *n_flat; j < p; j++)
        {
          double sd = bs_assumptions_prior_sd (assumptions, design, j);
          ordered[sd > 0 ? proper++ : flat++] = sd > 0 ? bs_wide_times (row[j], sd) : row[j];
        }
      ordered[p] = row[p];
      bs_r_factor_add_row (r, ordered);
    }
  return r;
}

static Spectrum
decompose (const BsDesign *design, const BsAssumptions *assumptions)
{
  guint n_flat;
  g_autofree BsRFactor *r = whiten (design, assumptions, &n_flat);
  guint width = design->size - n_flat, count = 0;
  BsWide rest = bs_r_factor_least (design->weighted), values[BS_MAX_COEFFICIENTS], along[BS_MAX_COEFFICIENTS];
  BsSvdMatrix matrix;

  for (guint i = n_flat; i < design->size; i++)
    if (!bs_wide_is_zero (BS_CELL (r, i, i)))
      {
        memcpy (matrix[count], &BS_CELL (r, i, n_flat), width * sizeof (BsWide));
        along[count++] = BS_CELL (r, i, design->size);
      }
  bs_svd (matrix, count, width, values, along);

  Spectrum spectrum = { count, .freedom = (double) (design->n_rows - design->rank),
                        .total = bs_wide_add (rest, bs_wide_dot (along, along, count)) };
  spectrum.rest = bs_wide_ratio (rest, spectrum.total);
  for (guint i = 0; i < count; i++)
    {
      spectrum.signal[i] =
          fmin (fmax (bs_wide_ratio (bs_wide_square (values[i]), spectrum.total), 1 / EXTREME), EXTREME);
      spectrum.square[i] = bs_wide_ratio (bs_wide_square (along[i]), spectrum.total);
    }
  return spectrum;
}

/* Twice the log evidence, less a constant. A variance of 0 gives the limit when there is no freedom. */
static double
score (const Spectrum *self, double variance)
{
  double sum = self->freedom > 0 ? -self->freedom * log (variance) - self->rest / variance : 0;

  for (guint i = 0; i < self->count; i++)
    sum -= log (self->signal[i] + variance) + self->square[i] / (self->signal[i] + variance);
  return sum;
}

/* How fast the score falls with the log of the variance, at a multiple of the scan's. */
static double
fall_at (double factor, gpointer data)
{
  const Spectrum *self = data;
  double variance = factor * self->variance, fall = self->freedom - self->rest / variance;

  for (guint i = 0; i < self->count; i++)
    {
      double inverse = 1 / (self->signal[i] + variance);
      fall += (1 - self->square[i] * inverse) * (variance * inverse);
    }
  return fall;
}

double
bs_design_best_noise (const BsDesign *self, const BsAssumptions *assumptions)
{
  Spectrum spectrum = decompose (self, assumptions);
  double weakest = INFINITY, best = NAN;

  /* An exact fit with rows to spare has ever more evidence as the noise vanishes. */
  if (bs_wide_is_zero (spectrum.total) || (spectrum.freedom > 0 ? spectrum.rest == 0 : spectrum.count == 0))
    return NAN;
  for (guint i = 0; i < spectrum.count; i++)
    weakest = fmin (weakest, spectrum.signal[i]);

  /* The evidence can have several peaks. All lie between these bounds. */
  spectrum.variance = spectrum.freedom > 0 ? spectrum.rest / (2 * (double) self->n_rows) : weakest * LEAST_SHARE;
  double best_score = spectrum.freedom > 0 ? -INFINITY : score (&spectrum, 0);
  for (gboolean rising = fall_at (1, &spectrum) < 0; spectrum.variance < 2; spectrum.variance *= SCAN_STEP)
    {
      gboolean was_rising = rising;

      rising = fall_at (SCAN_STEP, &spectrum) < 0;
      if (!was_rising || rising)
        continue;
      double peak = spectrum.variance * bs_root_find (fall_at, &spectrum, (BsRange){ 1, SCAN_STEP }, 0);
      if (score (&spectrum, peak) > best_score)
        {
          best = peak;
          best_score = score (&spectrum, peak);
        }
    }
  return bs_wide_value (bs_wide_sqrt (bs_wide_times (spectrum.total, best)));
}
