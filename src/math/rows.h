/* A block of numbers, shared by reference and never changed once it is shared. */
#pragma once

#include "math/base.h"

/* Row i of each class is in fold i mod 10. */
#define BS_N_FOLDS 10
#define BS_NO_FOLD BS_N_FOLDS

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
/* Frees an array of doubles and takes over its values. NULL if it has none. */
BsRows *bs_rows_from_array (GArray *values, guint n_columns);
BsRows *bs_rows_take_columns (const BsRows *self, const guint *columns, guint n_columns);
/* A copy in which `n_removed` rows from `index` on give way to `n_added` rows from `added`. */
BsRows *bs_rows_splice (const BsRows *self, gsize index, gsize n_removed, gsize n_added, const double *added);
/* Takes the last column out of rows that are not shared yet, and returns it. The rest close up in place. */
BsRows *bs_rows_split_last (BsRows *self);

/* How many of so many rows are not in this fold of a cross-validation. It may be BS_NO_FOLD. */
gsize bs_rows_count_without (gsize n_rows, guint fold);
/* At most `most` of the rows, spread evenly through the file without keeping step with any pattern in it. */
BsRows *bs_rows_subsample (BsRows *self, gsize most);
/* The same, of the rows that are not in this fold. */
BsRows *bs_rows_subsample_without (BsRows *self, gsize most, guint fold);
/* The index of that subsample's row i, with no fold left out. */
gsize bs_rows_subsample_index (gsize n_rows, gsize most, gsize i);
/* One column in ascending order, to be freed with g_free. */
double *bs_rows_sorted_column (const BsRows *self, guint column);

/* Both accept NULL. */
BsRows *bs_rows_ref (BsRows *self);
void bs_rows_unref (BsRows *self);

/* The least and the greatest value of each column in each fold, over several blocks of rows. */
typedef struct
{
  guint n_columns;
  double low[BS_N_FOLDS * (BS_MAX_FEATURES + 2)], high[BS_N_FOLDS * (BS_MAX_FEATURES + 2)]; /* Fold after fold. */
} BsReach;

void bs_reach_init (BsReach *self, BsRows *const *rows, guint n);
/* Of the rows that are not in this fold. It may be BS_NO_FOLD. */
BsRange bs_reach_without (const BsReach *self, guint column, guint fold);

static inline const double *
bs_rows_at (const BsRows *self, gsize row)
{
  return self->values + row * self->n_columns;
}

G_DEFINE_AUTOPTR_CLEANUP_FUNC (BsRows, bs_rows_unref)
