/* A block of numbers, shared by reference and never changed once it is shared. */
#pragma once

#include "math/base.h"

typedef struct
{
  gsize n_rows;
  guint n_columns;
  double *values; /* Row after row. */
} BsRows;

/* Copies `values`, or leaves the numbers for the caller to fill in when it is NULL. */
BsRows *bs_rows_new (gsize n_rows, guint n_columns, const double *values);
/* Takes over `values`, which came from g_malloc. */
BsRows *bs_rows_new_take (gsize n_rows, guint n_columns, double *values);
/* A copy in which `n_removed` rows from `index` on give way to `n_added` rows from `added`. */
BsRows *bs_rows_splice (const BsRows *self, gsize index, gsize n_removed, gsize n_added, const double *added);
/* Takes the last column out of rows that are not shared yet, and returns it. The rest close up in place. */
BsRows *bs_rows_split_last (BsRows *self);

/* Both accept NULL. */
BsRows *bs_rows_ref (BsRows *self);
void bs_rows_unref (BsRows *self);

static inline const double *
bs_rows_at (const BsRows *self, gsize row)
{
  return self->values + row * self->n_columns;
}

G_DEFINE_AUTOPTR_CLEANUP_FUNC (BsRows, bs_rows_unref)
