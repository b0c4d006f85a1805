/* The noise SD of greatest evidence. Once the coefficients with flat priors are integrated out, a singular value
 * decomposition turns y into independent normals, and the evidence of any noise then costs O(p). */
#include "math/regress/private.h"

#include <float.h>

#define WIDTH (BS_MAX_COEFFICIENTS + 1)

/* There are `count` components of variance signal[i] + noise², and `freedom` more of variance noise² whose squares sum
 * to `rest`. */
typedef struct
{
  guint count;
  long double signal[BS_MAX_COEFFICIENTS], square[BS_MAX_COEFFICIENTS];
  long double freedom, rest;
} Spectrum;

/* Rotates two rows of `width` + 1 numbers until their first `width` are orthogonal. FALSE if they already were. */
static gboolean
orthogonalise (long double *a, long double *b, guint width)
{
  long double aa = 0, bb = 0, ab = 0;

  for (guint k = 0; k < width; k++)
    {
      aa += a[k] * a[k];
      bb += b[k] * b[k];
      ab += a[k] * b[k];
    }
  if (!(fabsl (ab) > 1e-17L * sqrtl (aa) * sqrtl (bb)))
    return FALSE;

  long double cotangent = (bb - aa) / (2 * ab), size = fabsl (cotangent);
  long double tangent = copysignl (1, cotangent) / (size + (size > 1e20L ? size : sqrtl (1 + size * size)));
  long double cosine = 1 / sqrtl (1 + tangent * tangent), sine = cosine * tangent;
  for (guint k = 0; k <= width; k++)
    {
      long double old = a[k];
      a[k] = cosine * old - sine * b[k];
      b[k] = sine * old + cosine * b[k];
    }
  return TRUE;
}

/* The rows in the user's coefficients: first those with flat priors, then the others in units of their prior SDs. */
static BsTriangle *
whiten (const BsDesign *design, const BsAssumptions *assumptions, guint *n_flat)
{
  guint p = design->size;
  BsTriangle *triangle = bs_triangle_new (p);

  *n_flat = 0;
  for (guint j = 0; j < p; j++)
    *n_flat += bs_assumptions_prior_sd (assumptions, design, j) == 0;
  for (guint i = 0; i < p; i++)
    {
      BsQuad row[WIDTH], ordered[WIDTH];

      bs_design_user_row (design, i, row);
      for (guint j = 0, flat = 0, proper = *n_flat; j < p; j++)
        {
          double sd = bs_assumptions_prior_sd (assumptions, design, j);
          ordered[sd > 0 ? proper++ : flat++] = sd > 0 ? row[j] * sd : row[j];
        }
      ordered[p] = row[p];
      bs_triangle_add_row (triangle, ordered);
    }
  return triangle;
}

/* One-sided Jacobi, which finds small singular values to high relative accuracy. */
static Spectrum
decompose (const BsDesign *design, const BsAssumptions *assumptions)
{
  guint n_flat;
  g_autofree BsTriangle *triangle = whiten (design, assumptions, &n_flat);
  guint width = design->size - n_flat;
  long double rows[BS_MAX_COEFFICIENTS][WIDTH];
  Spectrum spectrum = { .freedom = design->n_rows - design->rank,
                        .rest = (long double) bs_triangle_least (design->weighted) };

  for (guint i = n_flat; i < design->size; i++)
    {
      for (guint j = 0; j <= width; j++)
        rows[spectrum.count][j] = (long double) BS_CELL (triangle, i, n_flat + j);
      spectrum.count += BS_CELL (triangle, i, i) != 0;
    }
  for (guint sweep = 0, turns = 1; turns && sweep < 100; sweep++)
    {
      turns = 0;
      for (guint i = 0; i < spectrum.count; i++)
        for (guint j = i + 1; j < spectrum.count; j++)
          turns += orthogonalise (rows[i], rows[j], width);
    }
  for (guint i = 0; i < spectrum.count; i++)
    {
      for (guint j = 0; j < width; j++)
        spectrum.signal[i] += rows[i][j] * rows[i][j];
      spectrum.square[i] = rows[i][width] * rows[i][width];
    }
  return spectrum;
}

/* Twice the log evidence, less a constant. A variance of 0 gives the limit when there is no freedom. */
static long double
score (const Spectrum *self, long double variance)
{
  long double sum = self->freedom > 0 ? -self->freedom * logl (variance) - self->rest / variance : 0;

  for (guint i = 0; i < self->count; i++)
    sum -= logl (self->signal[i] + variance) + self->square[i] / (self->signal[i] + variance);
  return sum;
}

static gboolean
rises (const Spectrum *self, long double variance)
{
  long double slope = (self->rest / variance - self->freedom) / variance;

  for (guint i = 0; i < self->count; i++)
    {
      long double inverse = 1 / (self->signal[i] + variance);
      slope += (self->square[i] * inverse - 1) * inverse;
    }
  return slope > 0;
}

static long double
find_peak (const Spectrum *self, long double low, long double high)
{
  while (high - low > DBL_EPSILON / 8 * high)
    {
      long double middle = (low + high) / 2;
      *(rises (self, middle) ? &low : &high) = middle;
    }
  return low;
}

double
bs_design_best_noise (const BsDesign *self, const BsAssumptions *assumptions)
{
  Spectrum spectrum = decompose (self, assumptions);
  long double total = spectrum.rest, weakest = INFINITY, best = NAN;

  /* An exact fit with rows to spare has ever more evidence as the noise vanishes. */
  if (spectrum.freedom > 0 ? spectrum.rest == 0 : spectrum.count == 0)
    return NAN;
  for (guint i = 0; i < spectrum.count; i++)
    {
      total += spectrum.square[i];
      weakest = fminl (weakest, spectrum.signal[i]);
    }

  /* The evidence can have several peaks. All lie between these bounds, and each is wider than a step. */
  long double variance = spectrum.freedom > 0 ? spectrum.rest / (2 * self->n_rows) : fmaxl (weakest * 1e-12L, LDBL_MIN);
  long double best_score = spectrum.freedom > 0 ? -INFINITY : score (&spectrum, 0);
  for (gboolean rising = rises (&spectrum, variance); variance < 2 * total;)
    {
      long double next = variance * 1.25L;
      gboolean was_rising = rising;

      rising = rises (&spectrum, next);
      if (was_rising && !rising)
        {
          long double peak = find_peak (&spectrum, variance, next), peak_score = score (&spectrum, peak);
          if (peak_score > best_score)
            {
              best = peak;
              best_score = peak_score;
            }
        }
      variance = next;
    }
  return (double) sqrtl (best);
}
