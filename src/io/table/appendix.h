/* Copying a table with more columns. */
#pragma once

#include "io/table/table.h"
#include "model/csv.h"

/* Columns to add to a table, worked out from some of its own. */
typedef struct
{
  const guint *columns;
  guint n_columns;
  const GStrv *outcomes;    /* Or NULL. For each column the names that it holds, or NULL for numbers. */
  const char *const *names; /* Of the new columns, ending in NULL. */
  const char *note_name;    /* Of one more, which is left out unless some row has a cell in it. */
  /* Adds a row's new cells; any that it leaves out are empty. A name comes as its index. A missing value or an unknown
   * name is NAN, and a row with nothing else is passed over. Several threads call it at once, in any order, and perhaps
   * for rows that are then discarded. */
  void (*fill) (const double *values, BsCsv *csv, gpointer data);
  gpointer data;
  /* Called in place of `fill` for a row whose cell in `columns[index]` cannot be read. */
  void (*excuse) (guint index, BsCellKind kind, BsCsv *csv, gpointer data);
  /* Or NULL. What the table's own file holds now. The copy then keeps every byte of it, and the new cells go in
   * between. */
  GBytes *original;
} BsAppendix;

/* Counts of rows, but for those of totals. */
typedef struct
{
  gsize n_filled, n_unfilled, n_unread, n_noted;
  gsize n_beyond_limit; /* Of those unread, the ones that an answer on limits would mend. */
} BsAppended;

/* Copies the header and every row of data, with the new columns. Numbers stay as they were written, so the new ones
 * take the table's decimal mark, and the separator is a semicolon if the table has those or decimal commas. If rows are
 * unread and none is filled, the column is likely the wrong one, and it fails with the first bad cell. */
GBytes *bs_table_append_columns (const BsTable *table, const BsAppendix *appendix, BsAppended *counts,
                                 BsProgress *progress, GError **error);
