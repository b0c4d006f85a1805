/* The scale is that of Box and Cox (1964), among the few that people can read: the one on which normal classes with one
 * spread give the rows, in their own units, the greatest likelihood. */
#include "math/fit/scales.h"

/* The gain in log likelihood that another scale needs over the linear one, and the logit over the log: about what
 * chance gives one time in 20. */
#define CLEAR_GAIN 2.0

gboolean
bs_scale_suits (BsTransformKind kind, BsRange reach)
{
  return reach.low >= bs_transform_domain (kind).low && reach.high <= bs_transform_domain (kind).high;
}

/* Where rows lie on an end of the domain: half of the way to the nearest that does not, to one digit. Else 0. */
static double
find_shift (BsTransformKind kind, const BsTraining *sample, guint column, BsRange reach)
{
  BsRange domain = bs_transform_domain (kind);
  double nearest = INFINITY;

  if (reach.low > domain.low && reach.high < domain.high)
    return 0;
  for (guint k = 0; k < sample->n; k++)
    for (gsize row = 0; row < sample->rows[k]->n_rows; row++)
      {
        double x = bs_rows_at (sample->rows[k], row)[column], gap = fmin (x - domain.low, domain.high - x);

        nearest = gap > 0 ? fmin (nearest, gap) : nearest;
      }

  char digits[G_ASCII_DTOSTR_BUF_SIZE];
  return g_ascii_strtod (g_ascii_formatd (digits, sizeof digits, "%.0e", isinf (nearest) ? 0.5 : nearest / 2), NULL);
}

/* Up to a constant. The slope at a row of 0 is taken at `beside_zero`. */
static double
log_likelihood (BsTransform scale, double beside_zero, const BsTraining *sample, guint column)
{
  double scatter = 0, slopes = 0, count = 0;

  for (guint k = 0; k < sample->n; k++)
    {
      const BsRows *rows = sample->rows[k];
      double origin = rows->n_rows ? bs_transform_apply (scale, rows->values[column]) : 0, sum = 0;

      for (gsize row = 0; row < rows->n_rows; row++)
        {
          double x = bs_rows_at (rows, row)[column], offset = bs_transform_apply (scale, x) - origin;

          sum += offset;
          scatter += offset * offset;
          slopes += bs_transform_log_slope (scale, x == 0 && scale.shift == 0 ? beside_zero : x);
        }
      scatter -= sum * sum / fmax ((double) rows->n_rows, 1);
      count += (double) rows->n_rows;
    }
  return scatter > 0 ? slopes - count / 2 * log (scatter) : NAN;
}

/* Two values lie alike on every scale. */
static gboolean
has_three_values (const BsTraining *sample, guint column, BsRange reach)
{
  for (guint k = 0; k < sample->n; k++)
    for (gsize row = 0; row < sample->rows[k]->n_rows; row++)
      if (bs_rows_at (sample->rows[k], row)[column] > reach.low
          && bs_rows_at (sample->rows[k], row)[column] < reach.high)
        return TRUE;
  return FALSE;
}

BsTransform
bs_scale_for_rows (guint kind, const BsTraining *sample, guint column, BsRange reach)
{
  BsTransform best = { BS_TRANSFORM_LINEAR };

  if (kind != BS_TRANSFORM_AUTO)
    return (BsTransform){ kind, kind >= BS_TRANSFORM_LOG ? find_shift (kind, sample, column, reach) : 0 };
  if (!bs_scale_suits (BS_TRANSFORM_SQRT, reach) || !has_three_values (sample, column, reach))
    return best;

  double beside_zero = find_shift (BS_TRANSFORM_LOG, sample, column, reach);
  double most = log_likelihood (best, 0, sample, column) + CLEAR_GAIN;
  for (BsTransformKind other = BS_TRANSFORM_SQRT; other < BS_N_TRANSFORMS && bs_scale_suits (other, reach); other++)
    {
      BsTransform scale = bs_scale_for_rows (other, sample, column, reach);
      double own = log_likelihood (scale, beside_zero, sample, column);

      /* Near 0 a logit is a log, which also holds values over 1. */
      if (own > most + (best.kind == BS_TRANSFORM_LOG ? CLEAR_GAIN : 0))
        {
          most = own;
          best = scale;
        }
    }
  return best;
}
