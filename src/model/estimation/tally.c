/* The histogram of the observations. */
#include "math/families/sort.h"
#include "model/estimation/estimation.h"

#define MOST_SORTED 1000 /* Evenly spaced observations that settle the quartiles. */
#define FENCE 4          /* In interquartile ranges beyond a quartile. */
#define FEW 30           /* So few are all shown, however far out. */

static BsRange
find_body (const BsRows *rows, double *quartile_gap)
{
  gsize n = MIN (rows->n_rows, MOST_SORTED);
  double sorted[MOST_SORTED];
  BsRange fences = { -INFINITY, INFINITY }, body = { INFINITY, -INFINITY };

  for (gsize i = 0; i < n; i++)
    sorted[i] = rows->values[(guint64) i * rows->n_rows / n];
  bs_sort (sorted, n);
  *quartile_gap = sorted[3 * n / 4] - sorted[n / 4];
  if (n > FEW && *quartile_gap > 0)
    fences = (BsRange){ sorted[n / 4] - FENCE * *quartile_gap, sorted[3 * n / 4] + FENCE * *quartile_gap };
  for (gsize i = 0; i < rows->n_rows; i++)
    {
      double x = rows->values[i];

      if (x >= fences.low && x <= fences.high)
        body = (BsRange){ MIN (body.low, x), MAX (body.high, x) };
    }
  return body;
}

/* The bins have Freedman and Diaconis's width, but each count has its own while there are enough. */
static void
choose_bins (BsTally *self, const BsLikelihood *likelihood, const BsRows *rows)
{
  double quartile_gap;
  BsRange body = find_body (rows, &quartile_gap);
  double span = body.high - body.low;
  double n_bins = fmin (fmax (ceil (span * cbrt ((double) rows->n_rows) / (2 * quartile_gap)), 8), BS_TALLY_BINS);

  if (likelihood->domain == BS_DOMAIN_COUNT)
    {
      double width = span < BS_TALLY_BINS ? 1 : ceil ((span + 1) / n_bins);

      n_bins = fmin (ceil ((span + 1) / width), BS_TALLY_BINS);
      body = (BsRange){ body.low - 0.5, fmax (body.low - 0.5 + n_bins * width, body.high) };
    }
  self->n_bins = (guint) n_bins;
  self->range = body;
}

void
bs_tally_fill (BsTally *self, const BsLikelihood *likelihood, const BsRows *rows, gsize count)
{
  *self = (BsTally){ { NAN, NAN } };
  if (rows->n_rows == 0)
    return;
  choose_bins (self, likelihood, rows);

  double per_unit = self->n_bins / (self->range.high - self->range.low), last = self->n_bins - 1;
  for (gsize i = 0; i < count; i++)
    {
      double x = rows->values[i], bin = (x - self->range.low) * per_unit;

      if (x < self->range.low)
        self->below++;
      else if (x > self->range.high)
        self->above++;
      else
        self->counts[(guint) (bin < last ? bin : last)]++;
    }
}
