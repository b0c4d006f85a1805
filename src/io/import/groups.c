/* Telling a table with a column for each group from one with a row for each case, by its first rows. Medians are
 * used because codes for missing values may still be among the numbers. */
#include "io/import/import.h"

#include <gsl/gsl_statistics_double.h>

/* Samples of one quantity differ in spread by less than this factor, and their centres by fewer than so many spreads.
 */
#define MAX_SPREAD_RATIO 5
#define MAX_DISTANCE 15
/* Columns that were measured together tend to be correlated by more than this many standard errors. */
#define MAX_CORRELATION 2.5
#define LEAST_VALUES 3

typedef struct
{
  double values[BS_PREVIEW_ROWS]; /* NAN where there is none. */
  guint length;                   /* Up to the last cell that is not missing. */
  gboolean rising;
  double median, spread; /* The median distance from that. */
} Sample;

static gboolean
read_sample (Sample *self, const BsTable *table, guint column)
{
  double numbers[BS_PREVIEW_ROWS];
  guint n = 0;

  *self = (Sample){ .rising = TRUE };
  for (guint row = 0; row < bs_table_get_n_preview_rows (table); row++)
    {
      double x = self->values[row] = bs_table_get_preview_number (table, row, column);

      self->length = bs_table_preview_is_missing (table, row, column) ? self->length : row + 1;
      if (isnan (x))
        continue;
      self->rising &= !n || x >= numbers[n - 1];
      numbers[n++] = x;
    }
  if (n < LEAST_VALUES)
    return FALSE;
  self->median = gsl_stats_median (numbers, 1, n);
  for (guint i = 0; i < n; i++)
    numbers[i] = fabs (numbers[i] - self->median);
  self->spread = gsl_stats_median (numbers, 1, n);
  return TRUE;
}

static gboolean
are_alike (const Sample *a, const Sample *b)
{
  double wider = fmax (a->spread, b->spread);

  return MAX_SPREAD_RATIO * fmin (a->spread, b->spread) > wider && fabs (a->median - b->median) < MAX_DISTANCE * wider;
}

static gboolean
are_unpaired (const Sample *a, const Sample *b)
{
  double x[BS_PREVIEW_ROWS], y[BS_PREVIEW_ROWS];
  guint n = 0;

  if (a->length != b->length)
    return TRUE;
  for (guint row = 0; row < a->length; row++)
    {
      x[n] = a->values[row];
      y[n] = b->values[row];
      n += !isnan (x[n] + y[n]);
    }
  return !a->rising && !b->rising && n >= LEAST_VALUES
         && fabs (gsl_stats_correlation (x, 1, y, 1, n)) * sqrt (n) < MAX_CORRELATION;
}

gboolean
bs_import_are_groups (const BsTable *table, const guint *columns, guint n)
{
  Sample last = { 0 }, next;

  for (guint i = 0; i < n; i++, last = next)
    if (!read_sample (&next, table, columns[i])
        || (i > 0 && !(are_alike (&last, &next) && are_unpaired (&last, &next))))
      return FALSE;
  return n >= 2;
}
