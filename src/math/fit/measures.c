#include "math/fit/measures.h"

/* Added to each cell for an interval that a count of 0 would leave without width or without end (Haldane 1956). */
#define HALF_A_ROW 0.5

BsEstimate
bs_measure_share (double hits, double count)
{
  double added = BS_Z_95 * BS_Z_95, centre = (hits + added / 2) / (count + added);
  double half = BS_Z_95 * sqrt (hits * (count - hits) / count + added / 4) / (count + added);

  return (BsEstimate){ hits / count, { hits == 0 ? 0 : centre - half, hits == count ? 1 : centre + half } };
}

BsEstimate
bs_measure_auc (const BsEmpirical *rows, guint lower)
{
  double auc = lower == rows->lower ? rows->auc : 1 - rows->auc, half = BS_Z_95 * sqrt (rows->auc_variance);
  double n_pairs = MIN (rows->before[0][rows->n_values], rows->before[1][rows->n_values]);

  /* Classes that do not overlap have no variance to go by. They are as sure as that many separate pairs would be. */
  if (rows->auc == 1)
    return bs_measure_share (auc * n_pairs, n_pairs);
  return (BsEstimate){ auc, { CLAMP (auc - half, 0, 1), CLAMP (auc + half, 0, 1) } };
}

/* Of the share `a` of `m` to the share `b` of `n`, with the log interval of Simel, Samsa and Matchar (1991). */
static BsEstimate
measure_ratio (double a, double m, double b, double n)
{
  double ratio = a / m / (b / n), added = a == 0 || b == 0 || (a == m && b == n) ? HALF_A_ROW : 0;

  if (isnan (ratio))
    return (BsEstimate){ NAN, { NAN, NAN } };
  a += added;
  b += added;
  m += 2 * added;
  n += 2 * added;

  double centre = a / m / (b / n), factor = exp (BS_Z_95 * sqrt (1 / a - 1 / m + 1 / b - 1 / n));
  return (BsEstimate){ ratio, { fmin (centre / factor, ratio), fmax (centre * factor, ratio) } };
}

static double
posterior (double prior, double ratio)
{
  return isinf (ratio) ? prior > 0 : prior * ratio / (prior * ratio + 1 - prior);
}

void
bs_measure_counts (const BsCounted *counted, guint positive, double prior, BsEstimate out[BS_N_MEASURES])
{
  guint negative = !positive;
  double totals[2], counts[2][2];

  for (guint j = 0; j < 2; j++)
    {
      for (guint i = 0; i < 2; i++)
        counts[i][j] = isnan (counted->error) ? NAN : (double) counted->counts[i][j];
      totals[j] = counts[0][j] + counts[1][j] + (double) (counted->rejected[j] + counted->undecided[j]);
    }

  BsEstimate plus =
      measure_ratio (counts[positive][positive], totals[positive], counts[positive][negative], totals[negative]);
  BsEstimate minus =
      measure_ratio (counts[negative][positive], totals[positive], counts[negative][negative], totals[negative]);
  out[BS_MEASURE_SENSITIVITY] = bs_measure_share (counts[positive][positive], totals[positive]);
  out[BS_MEASURE_SPECIFICITY] = bs_measure_share (counts[negative][negative], totals[negative]);
  out[BS_MEASURE_LR_POSITIVE] = plus;
  out[BS_MEASURE_LR_NEGATIVE] = minus;
  out[BS_MEASURE_PPV] = (BsEstimate){ posterior (prior, plus.value),
                                      { posterior (prior, plus.interval.low), posterior (prior, plus.interval.high) } };
  out[BS_MEASURE_NPV] =
      (BsEstimate){ posterior (1 - prior, 1 / minus.value),
                    { posterior (1 - prior, 1 / minus.interval.high), posterior (1 - prior, 1 / minus.interval.low) } };
}
