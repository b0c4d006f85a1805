#include "math/rows.h"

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
  BsRows *self = bs_rows_new_take (n_rows, n_columns, g_new (double, MAX (n_rows * n_columns, 1)));

  if (values)
    memcpy (self->values, values, n_rows * n_columns * sizeof *values);
  return self;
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

static void
clear (BsRows *self)
{
  g_free (self->values);
}

BS_DEFINE_SHARED (BsRows, bs_rows, clear)
