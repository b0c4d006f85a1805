/* Short blocks are summed in doubles about one of their own rows, so equal rows give exactly 0. Blocks are merged in
 * pairs of doubles by the formula of Chan, Golub and LeVeque (1979). */
#include "math/fit/moments.h"

#define BLOCK ((gsize) 64 * BS_N_FOLDS)
#define STAND_IN_SPREAD 0.05

void
bs_moments_init (BsMoments *self, guint n_features)
{
  BsPair *mean = g_new0 (BsPair, (gsize) n_features * (n_features + 1));

  *self = (BsMoments){ n_features, 0, mean, mean + n_features };
}

void
bs_moments_clear (BsMoments *self)
{
  g_clear_pointer (&self->mean, g_free);
}

BS_WITH_FMA void
bs_moments_merge (BsMoments *self, const BsMoments *other)
{
  guint d = self->n_features;

  if (!other->count)
    return;

  BsPair share = bs_pair_divide (bs_pair ((double) other->count), bs_pair ((double) (self->count + other->count)));
  BsPair gaps[BS_MAX_FEATURES];
  for (guint i = 0; i < d; i++)
    {
      gaps[i] = bs_pair_subtract (other->mean[i], self->mean[i]);
      BsPair move = bs_pair_multiply (share, gaps[i]), pull = bs_pair_multiply (move, bs_pair ((double) self->count));

      self->mean[i] = bs_pair_add (self->mean[i], move);
      for (guint j = 0; j <= i; j++)
        self->scatter[i * d + j] = bs_pair_add (
            self->scatter[i * d + j], bs_pair_add (other->scatter[i * d + j], bs_pair_multiply (pull, gaps[j])));
    }
  self->count += other->count;
}

/* Writes one feature's offsets from each fold's first row, padded with zeros, and sets that feature's means.
 * `sums` and `shifts` get the sum and the mean of each fold's offsets. */
static void
centre_feature (const double *x, gsize stride, gsize count, double *offsets, BsMoments *parts, guint feature,
                double *sums, BsPair *shifts)
{
  for (gsize fold = 0; fold < MIN (count, BS_N_FOLDS); fold++)
    {
      double pivot = x[fold * stride], sum = 0;
      gsize row = fold;

      for (; row < count; row += BS_N_FOLDS)
        sum += offsets[row] = x[row * stride] - pivot;
      parts[fold].count = row / BS_N_FOLDS;
      shifts[fold] = bs_pair_divide (bs_pair (sum), bs_pair ((double) parts[fold].count));
      parts[fold].mean[feature] = bs_pair_add (bs_pair (pivot), shifts[fold]);
      sums[fold] = sum;
    }
  memset (offsets + count, 0, (BLOCK - count) * sizeof *offsets);
}

BS_WITH_FMA static void
add_block (const double *x, gsize count, double *offsets, BsMoments *parts, BsMoments *folds)
{
  guint d = folds->n_features, n_folds = MIN (count, BS_N_FOLDS);
  double sums[BS_MAX_FEATURES][BS_N_FOLDS];
  BsPair shifts[BS_N_FOLDS];

  for (guint i = 0; i < d; i++)
    {
      centre_feature (x + i, d, count, offsets + i * BLOCK, parts, i, sums[i], shifts);
      for (guint j = 0; j <= i; j++)
        {
          double products[BS_N_FOLDS] = { 0 };

          for (gsize row = 0; row < count; row += BS_N_FOLDS)
            for (guint fold = 0; fold < BS_N_FOLDS; fold++)
              products[fold] += offsets[i * BLOCK + row + fold] * offsets[j * BLOCK + row + fold];
          for (guint fold = 0; fold < n_folds; fold++)
            parts[fold].scatter[i * d + j] =
                bs_pair_subtract (bs_pair (products[fold]), bs_pair_multiply (shifts[fold], bs_pair (sums[j][fold])));
        }
    }
  for (guint fold = 0; fold < n_folds; fold++)
    bs_moments_merge (&folds[fold], &parts[fold]);
}

void
bs_moments_by_fold (const BsRows *rows, gboolean of_logs, BsMoments folds[BS_N_FOLDS], BsProgress *progress)
{
  guint d = rows->n_columns;
  g_autofree double *offsets = g_new (double, BLOCK *d);
  g_autofree double *logs = of_logs ? g_new (double, BLOCK *d) : NULL;
  BsMoments parts[BS_N_FOLDS];

  for (guint fold = 0; fold < BS_N_FOLDS; fold++)
    {
      bs_moments_init (&folds[fold], d);
      bs_moments_init (&parts[fold], d);
    }
  for (gsize start = 0; start < rows->n_rows && !bs_progress_cancelled (progress); start += BLOCK)
    {
      gsize count = MIN (BLOCK, rows->n_rows - start);
      const double *x = bs_rows_at (rows, start);

      for (gsize i = 0; logs && i < count * d; i++)
        logs[i] = log (x[i]);
      add_block (logs ? logs : x, count, offsets, parts, folds);
    }
  for (guint fold = 0; fold < BS_N_FOLDS; fold++)
    bs_moments_clear (&parts[fold]);
}

void
bs_moments_without (BsMoments *self, const BsMoments folds[BS_N_FOLDS], guint left_out)
{
  bs_moments_init (self, folds->n_features);
  for (guint fold = 0; fold < BS_N_FOLDS; fold++)
    if (fold != left_out)
      bs_moments_merge (self, &folds[fold]);
}

/* For a feature that varies within no class: narrow beside the gaps between the classes, or else beside its value. */
static double
stand_in_variance (const BsMoments *classes, guint n, guint feature)
{
  double gap = 0;

  for (guint k = 1; k < n; k++)
    gap = fmax (gap, fabs (bs_pair_subtract (classes[k].mean[feature], classes->mean[feature]).high));
  return pow (STAND_IN_SPREAD * (gap > 0 ? gap : fmax (fabs (classes->mean[feature].high), 1)), 2);
}

void
bs_moments_regularise (const BsMoments *classes, guint n, guint k, BsRegularisation how, double *values)
{
  guint d = classes->n_features;
  double *matrix = values + d, freedom = 0;

  for (guint other = 0; other < n; other++)
    freedom += (double) classes[other].count - 1;
  for (guint i = 0; i < d; i++)
    {
      values[i] = classes[k].mean[i].high;
      for (guint j = 0; j <= i; j++)
        {
          double pooled = 0;

          for (guint other = 0; other < n; other++)
            pooled += classes[other].scatter[i * d + j].high / fmax (freedom, 1);

          /* One imagined row with the pooled scatter keeps a class of equal rows from a spread of 0. */
          double own = (classes[k].scatter[i * d + j].high + pooled) / (double) classes[k].count;
          double blend = how.pooling * pooled + (1 - how.pooling) * own;
          matrix[i * d + j] = matrix[j * d + i] = j < i        ? (1 - how.shrinkage) * blend
                                                  : pooled > 0 ? blend
                                                               : stand_in_variance (classes, n, i);
        }
    }
  if (d == 1)
    *matrix = sqrt (*matrix);
}
