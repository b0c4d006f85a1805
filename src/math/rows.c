#include "math/rows.h"

#include "math/numeric/sort.h"

#define GOLDEN_RATIO 0.6180339887498949
#define RUN 8

BsRows *
bs_rows_new_take (gsize n_rows, guint n_columns, double *values)
{
  BsRows *self = g_atomic_rc_box_new (BsRows);

  *self = (BsRows){ n_rows, n_columns, values };
  return self;
}

BsRows *
bs_rows_new (gsize n_rows, guint n_columns, const double *values)
{
  BsRows *self = bs_rows_new_take (n_rows, n_columns, bs_buffer_new (n_rows * n_columns * sizeof (double)));

  if (values)
    memcpy (self->values, values, n_rows * n_columns * sizeof *values);
  return self;
}

BsRows *
bs_rows_from_array (GArray *values, guint n_columns)
{
  gsize n_rows = values->len / n_columns;
  double *taken = (double *) g_array_free (values, n_rows == 0);

  return n_rows ? bs_rows_new_take (n_rows, n_columns, taken) : NULL;
}

BsRows *
bs_rows_take_columns (const BsRows *self, const guint *columns, guint n_columns)
{
  BsRows *copy = bs_rows_new (self->n_rows, n_columns, NULL);

  for (gsize row = 0; row < self->n_rows; row++)
    for (guint i = 0; i < n_columns; i++)
      copy->values[row * n_columns + i] = bs_rows_at (self, row)[columns[i]];
  return copy;
}

BsRows *
bs_rows_splice (const BsRows *self, gsize index, gsize n_removed, gsize n_added, const double *added)
{
  BsRows *copy = bs_rows_new (self->n_rows - n_removed + n_added, self->n_columns, NULL);
  gsize width = self->n_columns, size = width * sizeof (double), rest = self->n_rows - index - n_removed;

  if (index)
    memcpy (copy->values, self->values, index * size);
  if (n_added)
    memcpy (copy->values + index * width, added, n_added * size);
  if (rest)
    memcpy (copy->values + (index + n_added) * width, bs_rows_at (self, index + n_removed), rest * size);
  return copy;
}

BsRows *
bs_rows_split_last (BsRows *self)
{
  BsRows *last = bs_rows_new (self->n_rows, 1, NULL);
  gsize width = --self->n_columns;

  for (gsize row = 0; row < self->n_rows; row++)
    {
      const double *from = self->values + row * (width + 1);

      last->values[row] = from[width];
      for (gsize i = 0; i < width; i++)
        self->values[row * width + i] = from[i];
    }
  self->values = g_renew (double, self->values, MAX (self->n_rows * width, 1));
  return last;
}

gsize
bs_rows_subsample_index (gsize n_rows, gsize most, gsize i)
{
  double turns = (double) i * GOLDEN_RATIO;

  return n_rows <= most ? i : (gsize) (((double) i + (turns - floor (turns))) / (double) most * (double) n_rows);
}

gsize
bs_rows_count_without (gsize n_rows, guint fold)
{
  return n_rows - (fold == BS_NO_FOLD ? 0 : (n_rows + BS_N_FOLDS - 1 - fold) / BS_N_FOLDS);
}

BsRows *
bs_rows_subsample_without (BsRows *self, gsize most, guint fold)
{
  gsize n_kept = bs_rows_count_without (self->n_rows, fold);

  if (MIN (n_kept, most) == self->n_rows)
    return bs_rows_ref (self);

  BsRows *few = bs_rows_new (MIN (n_kept, most), self->n_columns, NULL);
  for (gsize i = 0; i < few->n_rows; i++)
    {
      gsize row = bs_rows_subsample_index (n_kept, most, i);

      /* Step over the fold's rows up to this one. */
      row += fold == BS_NO_FOLD ? 0 : (row + BS_N_FOLDS - 1 - fold) / (BS_N_FOLDS - 1);
      memcpy (few->values + i * self->n_columns, bs_rows_at (self, row), self->n_columns * sizeof (double));
    }
  return few;
}

BsRows *
bs_rows_subsample (BsRows *self, gsize most)
{
  return bs_rows_subsample_without (self, most, BS_NO_FOLD);
}

static inline void
widen (double *restrict low, double *restrict high, const double *restrict x, gsize count)
{
  for (gsize i = 0; i < count; i++)
    {
      low[i] = MIN (low[i], x[i]);
      high[i] = MAX (high[i], x[i]);
    }
}

BS_WITH_VECTORS void
bs_reach_init (BsReach *self, BsRows *const *rows, guint n)
{
  gsize period = (gsize) BS_N_FOLDS * rows[0]->n_columns, length = RUN * period;
  double low[RUN * G_N_ELEMENTS (self->low)], high[G_N_ELEMENTS (low)];

  self->n_columns = rows[0]->n_columns;
  for (gsize i = 0; i < length; i++)
    low[i] = INFINITY, high[i] = -INFINITY;
  for (guint k = 0; k < n; k++)
    {
      const double *x = rows[k]->values, *end = bs_rows_at (rows[k], rows[k]->n_rows);

      /* In runs of a fixed length, which the compiler turns into vectors. */
      for (; (gsize) (end - x) >= length; x += length)
        for (gsize i = 0; i < length; i += RUN)
          widen (low + i, high + i, x + i, RUN);
      widen (low, high, x, end - x);
    }
  for (gsize i = 0; i < length; i++)
    {
      self->low[i % period] = i < period ? low[i] : MIN (self->low[i % period], low[i]);
      self->high[i % period] = i < period ? high[i] : MAX (self->high[i % period], high[i]);
    }
}

BsRange
bs_reach_without (const BsReach *self, guint column, guint fold)
{
  BsRange reach = { INFINITY, -INFINITY };

  for (guint other = 0, i = column; other < BS_N_FOLDS; other++, i += self->n_columns)
    if (other != fold)
      reach = (BsRange){ fmin (reach.low, self->low[i]), fmax (reach.high, self->high[i]) };
  return reach;
}

static void
clear (BsRows *self)
{
  g_free (self->values);
}

BS_DEFINE_SHARED (BsRows, bs_rows, clear)

double *
bs_rows_sorted_column (const BsRows *self, guint column)
{
  double *x = g_new (double, self->n_rows);

  for (gsize row = 0; row < self->n_rows; row++)
    x[row] = bs_rows_at (self, row)[column];
  bs_sort (x, self->n_rows);
  return x;
}
