/* Sorting and tallying the rows of two classes, and their ROC curve. */
#include "math/fit/empirical.h"
#include "math/numeric/sort.h"

#define N_PARTS 16

/* The sorted classes are cut at the same values into parts, which are merged side by side. */
typedef struct
{
  BsEmpirical *out;
  const BsRows *rows[2];
  double *sorted[2];
  guint starts[N_PARTS + 1][2]; /* Each class's rows below a part. */
  guint n_values[N_PARTS];
} Merge;

static void
sort_class (guint c, gpointer data)
{
  Merge *merge = data;

  merge->sorted[c] = bs_sorted_copy (merge->rows[c]->values, merge->rows[c]->n_rows);
}

/* Writes the part where it would lie if no two values were equal. */
static void
merge_part (guint part, gpointer data)
{
  Merge *merge = data;
  const double *a = merge->sorted[0], *b = merge->sorted[1];
  gsize i = merge->starts[part][0], j = merge->starts[part][1], first = i + j, next = first;
  gsize a_end = merge->starts[part + 1][0], b_end = merge->starts[part + 1][1];
  double *values = merge->out->values, last = -INFINITY;
  guint *const *before = merge->out->before;

  /* Which class comes next is unpredictable, and so is a tie, so neither takes a branch. */
  while (i < a_end || j < b_end)
    {
      double x = i < a_end ? a[i] : INFINITY, y = j < b_end ? b[j] : INFINITY, value = MIN (x, y);

      next += value > last;
      i += x <= y;
      j += y <= x;
      values[next - 1] = last = value;
      before[0][next] = i;
      before[1][next] = j;
    }
  merge->n_values[part] = next - first;
}

static void
merge_classes (Merge *merge)
{
  BsEmpirical *self = merge->out;
  guint larger = merge->rows[1]->n_rows > merge->rows[0]->n_rows;

  for (guint c = 0; c < 2; c++)
    {
      gsize n = merge->starts[N_PARTS][c] = merge->rows[c]->n_rows;

      for (guint part = 1; part < N_PARTS; part++)
        merge->starts[part][c] =
            bs_count_below (merge->sorted[c], n, merge->sorted[larger][merge->rows[larger]->n_rows * part / N_PARTS]);
    }
  bs_parallel_for (N_PARTS, merge_part, merge);
  for (guint part = 0; part < N_PARTS; self->n_values += merge->n_values[part++])
    {
      gsize first = merge->starts[part][0] + merge->starts[part][1], count = merge->n_values[part];

      memmove (self->values + self->n_values, self->values + first, count * sizeof (double));
      for (guint c = 0; c < 2; c++)
        memmove (self->before[c] + self->n_values + 1, self->before[c] + first + 1, count * sizeof (guint));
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

static void
measure_auc (BsEmpirical *self)
{
  const guint *first = self->before[0], *second = self->before[1];
  guint64 m = first[self->n_values], n = second[self->n_values];
  guint64 wins = 0; /* Twice the pairs in which the second class is higher, plus the tied pairs. */

  for (guint i = 0; i < self->n_values; i++)
    wins += (guint64) (second[i + 1] - second[i]) * (first[i] + first[i + 1]);
  self->lower = wins < m * n;
  self->auc = (double) MAX (wins, 2 * m * n - wins) / (double) (2 * m * n);

  /* Of twice the other class's rows below a row, with ties counted once. */
  double means[] = { (double) (2 * m * n - wins) / (double) m, (double) wins / (double) n }, scatters[2] = { 0 };
  for (guint i = 0; i < self->n_values; i++)
    {
      double offsets[] = { second[i] + second[i + 1] - means[0], first[i] + first[i + 1] - means[1] };

      scatters[0] += (first[i + 1] - first[i]) * offsets[0] * offsets[0];
      scatters[1] += (second[i + 1] - second[i]) * offsets[1] * offsets[1];
    }
  self->auc_variance = MIN (m, n) > 1 ? (scatters[0] / (double) ((m - 1) * n) + scatters[1] / (double) ((n - 1) * m))
                                            / (double) (4 * m * n)
                                      : NAN;
}

BsEmpirical *
bs_empirical_new (const BsRows *first, const BsRows *second)
{
  BsEmpirical *self = g_atomic_rc_box_new0 (BsEmpirical);
  Merge merge = { self, { first, second } };
  gsize n_rows = first->n_rows + second->n_rows;

  bs_parallel_for (2, sort_class, &merge);
  self->values = g_new (double, n_rows);
  for (guint c = 0; c < 2; c++)
    self->before[c] = g_new0 (guint, n_rows + 1);
  merge_classes (&merge);
  g_free (merge.sorted[0]);
  g_free (merge.sorted[1]);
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
