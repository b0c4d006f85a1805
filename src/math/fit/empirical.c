/* Sorting and tallying the rows of two classes, and their ROC curve. */
#include "math/fit/empirical.h"
#include "math/numeric/sort.h"

typedef struct
{
  const BsRows *rows;
  double *sorted;
} Sorting;

static void
sort_class (guint index, gpointer data)
{
  Sorting *sorting = (Sorting *) data + index;

  sorting->sorted = bs_sorted_copy (sorting->rows->values, sorting->rows->n_rows);
}

static double
placement (const BsEmpirical *self, guint c, gsize index)
{
  const guint *other = self->before[!c];
  double below = (other[index] + (double) other[index + 1]) / 2 / other[self->n_values];

  return c == self->lower ? 1 - below : below;
}

double
bs_empirical_placement (const BsEmpirical *self, guint c, double value)
{
  return placement (self, c, bs_count_below (self->values, self->n_values, value));
}

static double
auc_variance (const BsEmpirical *self)
{
  double variance = 0;

  for (guint c = 0; c < 2; c++)
    {
      const guint *own = self->before[c];
      double count = own[self->n_values], scatter = 0;

      for (guint i = 0; i < self->n_values; i++)
        {
          double offset = placement (self, c, i) - self->auc;

          scatter += (own[i + 1] - own[i]) * offset * offset;
        }
      variance += count > 1 ? scatter / (count - 1) / count : NAN;
    }
  return variance;
}

BsEmpirical *
bs_empirical_new (const BsRows *first, const BsRows *second)
{
  BsEmpirical *self = g_atomic_rc_box_new0 (BsEmpirical);
  Sorting sortings[] = { { first }, { second } };
  gsize m = first->n_rows, n = second->n_rows;
  guint64 wins = 0; /* Twice the pairs in which the second class is higher, plus the tied pairs. */

  bs_parallel_for (2, sort_class, sortings);

  g_autofree double *a = sortings[0].sorted;
  g_autofree double *b = sortings[1].sorted;
  self->values = g_new (double, m + n);
  for (guint c = 0; c < 2; c++)
    self->before[c] = g_new0 (guint, m + n + 1);
  for (guint i = 0, j = 0; i < m || j < n;)
    {
      double value = j == n || (i < m && a[i] < b[j]) ? a[i] : b[j];
      guint64 i_before = i, j_before = j;

      while (i < m && a[i] == value)
        i++;
      while (j < n && b[j] == value)
        j++;
      wins += (j - j_before) * (i + i_before);
      self->values[self->n_values++] = value;
      self->before[0][self->n_values] = i;
      self->before[1][self->n_values] = j;
    }
  self->lower = wins < m * n;
  self->auc = (double) MAX (wins, 2 * m * n - wins) / (double) (2 * m * n);
  self->auc_variance = auc_variance (self);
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
