/* Sorting and tallying the rows of two classes, and their ROC curve. */
#include "math/fit/empirical.h"
#include "math/fit/block.h"
#include "math/numeric/sort.h"

/* A sample sort (Frazer and McKellar 1970): the rows of both classes are dealt by value into parts that fit the cache,
 * which are sorted and merged side by side. */
#define PART_ROWS 8192
#define MAX_PARTS 64
#define SAMPLES_A_PART 16
#define N_CELLS 8192

typedef struct
{
  BsEmpirical *out;
  const BsRows *rows[2];
  guint n_parts;
  BsRange range; /* Of the equal cells. */
  double scale;
  guint8 parts[N_CELLS];          /* Of each cell, ascending. */
  guint starts[2][MAX_PARTS + 1]; /* Each class's rows below a part. */
  guint n_values[MAX_PARTS];
} Merge;

static inline guint
cell_of (const Merge *merge, double x)
{
  return (int) ((MIN (MAX (x, merge->range.low), merge->range.high) - merge->range.low) * merge->scale);
}

/* A table of cells finds a row's part several times faster than a search among pivots would. */
static void
choose_parts (Merge *merge)
{
  gsize m = merge->rows[0]->n_rows, n_rows = m + merge->rows[1]->n_rows;
  double sample[MAX_PARTS * SAMPLES_A_PART];

  merge->n_parts = CLAMP (n_rows / PART_ROWS, 1, MAX_PARTS);

  gsize n_samples = merge->n_parts > 1 ? merge->n_parts * SAMPLES_A_PART : 0;
  for (gsize i = 0; i < n_samples; i++)
    {
      gsize row = bs_rows_subsample_index (n_rows, n_samples, i);

      sample[i] = row < m ? merge->rows[0]->values[row] : merge->rows[1]->values[row - m];
    }
  bs_sort (sample, n_samples);
  if (!n_samples)
    return;
  merge->range = (BsRange){ sample[SAMPLES_A_PART / 2], sample[n_samples - SAMPLES_A_PART / 2] };
  merge->scale = fmin ((N_CELLS - 1) / (merge->range.high - merge->range.low), G_MAXDOUBLE);
  for (guint cell = 0, part = 0; cell < N_CELLS; merge->parts[cell++] = part)
    while (part + 1 < merge->n_parts && cell_of (merge, sample[(gsize) (part + 1) * SAMPLES_A_PART]) < cell)
      part++;
}

static void
count_class (guint c, gpointer data)
{
  Merge *merge = data;
  const BsRows rows = *merge->rows[c];
  guint counts[MAX_PARTS] = { 0 };

  for (gsize row = 0; row < rows.n_rows; row++)
    counts[merge->parts[cell_of (merge, rows.values[row])]]++;
  for (guint part = 0; part < MAX_PARTS; part++)
    merge->starts[c][part + 1] = merge->starts[c][part] + counts[part];
}

/* A part lies where it would if no two values were equal, with the first class's rows first. */
static void
deal_class (guint c, gpointer data)
{
  Merge *merge = data;
  const BsRows rows = *merge->rows[c];
  double *next[MAX_PARTS];

  for (guint part = 0; part < MAX_PARTS; part++)
    next[part] = merge->out->values + merge->starts[0][part + c] + merge->starts[1][part];
  for (gsize row = 0; row < rows.n_rows; row++)
    *next[merge->parts[cell_of (merge, rows.values[row])]]++ = rows.values[row];
}

/* The sorted values' keys, and after them one that is greater than any. */
static guint64 *
sorted_keys (const double *values, gsize count)
{
  g_autofree double *sorted = bs_sorted_copy (values, count);
  guint64 *keys = g_new (guint64, count + 1);

  /* Adding 0 turns −0 into 0. */
  for (gsize i = 0; i < count; i++)
    keys[i] = bs_sort_key (sorted[i] + 0.0);
  keys[count] = G_MAXUINT64;
  return keys;
}

static void
merge_part (guint part, gpointer data)
{
  Merge *merge = data;
  gsize a_start = merge->starts[0][part], m = merge->starts[0][part + 1] - a_start;
  gsize b_start = merge->starts[1][part], n = merge->starts[1][part + 1] - b_start, n_values = 0;
  double *values = merge->out->values + a_start + b_start;
  guint *a_before = merge->out->before[0] + a_start + b_start, *b_before = merge->out->before[1] + a_start + b_start;
  g_autofree guint64 *a = sorted_keys (values, m), *b = sorted_keys (values + m, n);
  guint64 last = 0;

  /* Which class comes next is unpredictable, and so is a tie, so neither takes a branch. */
  for (gsize i = 0, j = 0; i + j < m + n;)
    {
      guint64 x = a[i], y = b[j], key = MIN (x, y);

      n_values += key > last;
      i += x <= y;
      j += y <= x;
      values[n_values - 1] = bs_sort_value (last = key);
      a_before[n_values] = a_start + i;
      b_before[n_values] = b_start + j;
    }
  merge->n_values[part] = n_values;
}

static void
tally (BsEmpirical *self, const BsRows *first, const BsRows *second)
{
  Merge merge = { self, { first, second } };

  choose_parts (&merge);
  bs_parallel_for (2, count_class, &merge);
  bs_parallel_for (2, deal_class, &merge);
  bs_parallel_for (merge.n_parts, merge_part, &merge);
  for (guint part = 0; part < merge.n_parts; self->n_values += merge.n_values[part++])
    {
      gsize start = merge.starts[0][part] + merge.starts[1][part], count = merge.n_values[part];

      memmove (self->values + self->n_values, self->values + start, count * sizeof (double));
      for (guint c = 0; c < 2; c++)
        memmove (self->before[c] + self->n_values + 1, self->before[c] + start + 1, count * sizeof (guint));
    }
}

double
bs_empirical_placement (const BsEmpirical *self, guint c, double value)
{
  gsize index = bs_count_below (self->values, self->n_values, value);
  const guint *other = self->before[!c];
  double below = (other[index] + (double) other[index + 1]) / 2 / other[self->n_values];

  return c == self->lower ? 1 - below : below;
}

/* Of twice the other class's rows below each row of a class, with ties counted once. */
typedef struct
{
  const BsEmpirical *rows;
  guint64 sums[2];
  double scatters[2];
} Ranks;

BS_WITH_VECTORS static void
rank_class (guint c, gpointer data)
{
  Ranks *ranks = data;
  const guint *own = ranks->rows->before[c], *other = ranks->rows->before[!c];
  gsize n_values = ranks->rows->n_values;
  guint64 sum = 0;
  double scatters[BS_LANES] = { 0 };

  for (gsize first = 0; first < n_values; first += BS_LANES)
    for (gsize lane = 0, i = first; lane < BS_LANES; lane++, i++)
      sum += (guint64) (own[i + 1] - own[i]) * (other[i] + other[i + 1]);

  double mean = (double) sum / own[n_values];
  for (gsize first = 0; first < n_values; first += BS_LANES)
    for (gsize lane = 0, i = first; lane < BS_LANES; lane++, i++)
      {
        double offset = (int) (other[i] + other[i + 1]) - mean;

        scatters[lane] += (int) (own[i + 1] - own[i]) * offset * offset;
      }
  ranks->sums[c] = sum;
  ranks->scatters[c] = bs_lanes_sum (scatters);
}

static void
measure_auc (BsEmpirical *self)
{
  double m = self->before[0][self->n_values], n = self->before[1][self->n_values];
  Ranks ranks = { self };

  /* The last block of values is filled up with some that hold no rows. */
  for (guint i = 0; i < 2 * BS_LANES; i++)
    self->before[i % 2][self->n_values + 1 + i / 2] = self->before[i % 2][self->n_values];
  bs_parallel_for (2, rank_class, &ranks);
  self->lower = ranks.sums[1] < ranks.sums[0];
  self->auc = (double) ranks.sums[!self->lower] / (2 * m * n);
  self->auc_variance =
      MIN (m, n) > 1 ? (ranks.scatters[0] / ((m - 1) * n) + ranks.scatters[1] / ((n - 1) * m)) / (4 * m * n) : NAN;
}

BsEmpirical *
bs_empirical_new (const BsRows *first, const BsRows *second)
{
  BsEmpirical *self = g_atomic_rc_box_new0 (BsEmpirical);
  gsize n_rows = first->n_rows + second->n_rows;

  self->values = bs_buffer_new (n_rows * sizeof (double));
  for (guint c = 0; c < 2; c++)
    {
      self->before[c] = bs_buffer_new ((n_rows + 1 + BS_LANES) * sizeof (guint));
      self->before[c][0] = 0;
    }
  tally (self, first, second);
  measure_auc (self);
  return self;
}

static void
clear_empirical (BsEmpirical *self)
{
  g_free (self->values);
  g_free (self->before[0]);
  g_free (self->before[1]);
}

BS_DEFINE_SHARED (BsEmpirical, bs_empirical, clear_empirical)

/* The point at which the `count` values on the positive class's side are called positive. */
static BsEmpiricalPoint
roc_point (const BsEmpirical *self, guint lower, guint positive, guint count)
{
  double shares[2];

  for (guint c = 0; c < 2; c++)
    {
      const guint *before = self->before[c];
      double total = before[self->n_values];

      shares[c] = (positive == lower ? before[count] : total - before[self->n_values - count]) / total;
    }
  return (BsEmpiricalPoint){ shares[!positive], shares[positive] };
}

GArray *
bs_empirical_roc (const BsEmpirical *self, guint lower, guint positive, double tolerance)
{
  GArray *points = g_array_new (FALSE, FALSE, sizeof (BsEmpiricalPoint));
  BsEmpiricalPoint last = { 0, 0 };

  g_array_append_val (points, last);
  for (guint count = 0; count < self->n_values;)
    {
      /* Bisect for the farthest point within the tolerance, but take at least one step. */
      count++;
      for (guint beyond = self->n_values + 1; beyond - count > 1;)
        {
          guint middle = (count + beyond) / 2;
          BsEmpiricalPoint point = roc_point (self, lower, positive, middle);

          if (point.false_alarm - last.false_alarm + point.sensitivity - last.sensitivity <= tolerance)
            count = middle;
          else
            beyond = middle;
        }
      last = roc_point (self, lower, positive, count);
      g_array_append_val (points, last);
    }
  return points;
}
