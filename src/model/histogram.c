#include "model/histogram.h"

#define FAR_QUARTILE_RANGES 6
#define MAX_BINS 80
#define MAX_SINGLE_COUNTS 200

static BsRange
quartiles (const BsRows *sorted)
{
  return (BsRange){ sorted->values[sorted->n_rows / 4], sorted->values[sorted->n_rows - 1 - sorted->n_rows / 4] };
}

BsRange
bs_rows_body_by_subsample (const BsRows *rows, const BsRows *sorted)
{
  BsRange middle = quartiles (sorted), body = middle;
  double reach = middle.high > middle.low ? FAR_QUARTILE_RANGES * (middle.high - middle.low) : INFINITY;

  for (gsize i = 0; i < rows->n_rows; i++)
    {
      double x = rows->values[i];

      if (x >= middle.low - reach && x <= middle.high + reach)
        body = (BsRange){ MIN (body.low, x), MAX (body.high, x) };
    }
  return body;
}

/* The power of ten that the values were rounded to, or 0 if that is under a hundredth of `width`. */
static double
find_grain (const BsRows *sorted, double width)
{
  for (int power = 2; power >= -2; power--)
    {
      double grain = pow (10, floor (log10 (width)) + power);
      gsize i = 0;

      while (i < sorted->n_rows && fabs (remainder (sorted->values[i], grain)) < 1e-6 * grain)
        i++;
      if (i == sorted->n_rows && grain <= sorted->values[i - 1] - sorted->values[0])
        return grain;
    }
  return 0;
}

/* Freedman and Diaconis's (1981) width, rounded to 1, 2 or 5 times a power of ten. The edges lie half-way between
 * rounded values, so that every bin holds the same number of those. */
static void
choose_width (const BsRows *sorted, gsize n_rows, BsRange body, double *low, double *width)
{
  BsRange middle = quartiles (sorted);
  double wanted = fmax (2 * (middle.high - middle.low) / cbrt ((double) n_rows), (body.high - body.low) / MAX_BINS);
  double unit = pow (10, floor (log10 (wanted))), grain = find_grain (sorted, wanted);

  *width = fmax (unit * (wanted < 1.5 * unit ? 1 : wanted < 3.2 * unit ? 2 : wanted < 7 * unit ? 5 : 10), grain);
  *low = fmin (floor ((body.low + grain / 2) / *width) * *width - grain / 2, body.low);
}

BsBins
bs_bins_choose (const BsRows *sorted, gsize n_rows, BsRange body, BsDomain domain, double most_single)
{
  double low = body.low - 0.5, width = 1;

  if (domain == BS_DOMAIN_CONTINUOUS || (domain == BS_DOMAIN_COUNT && body.high - body.low > most_single))
    {
      if (body.high - body.low < fmax (1e-12 * fabs (body.high), BS_MIN_SCALE))
        return (BsBins){ 0 };
      choose_width (sorted, n_rows, body, &low, &width);
    }
  return (BsBins){ low, width, (guint) ((body.high - low) / width) + 1 };
}

BsHistogram *
bs_histogram_count (BsBins bins, const double *values, gsize n_values)
{
  if (bins.n == 0 || n_values == 0)
    return NULL;

  BsHistogram *self = g_atomic_rc_box_alloc0 (sizeof *self + bins.n * sizeof *self->heights);
  g_autofree guint *counts = g_new0 (guint, bins.n);
  double per_width = 1 / bins.width;

  *self = (BsHistogram){ bins.low, bins.width, bins.n };
  for (gsize i = 0; i < n_values; i++)
    {
      double place = (values[i] - bins.low) * per_width;

      if (place >= 0 && place < bins.n)
        counts[(guint) place]++;
      else
        self->n_outside++;
    }
  for (guint i = 0; i < bins.n; i++)
    self->top = fmax (self->top, self->heights[i] = counts[i] / bins.width / (double) n_values);
  return self;
}

BsHistogram *
bs_histogram_new (const BsRows *rows, const BsRows *sorted, BsDomain domain, guint n_outcomes)
{
  BsRange body = domain == BS_DOMAIN_CATEGORY ? (BsRange){ 0, n_outcomes - 1 } : bs_rows_body (sorted);

  return bs_histogram_count (bs_bins_choose (sorted, rows->n_rows, body, domain, MAX_SINGLE_COUNTS), rows->values,
                             rows->n_rows);
}

BS_DEFINE_SHARED (BsHistogram, bs_histogram, NULL)
