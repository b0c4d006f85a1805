/* Takes chosen columns out of a table, as numbers. */
#pragma once

#include "io/table/table.h"
#include "math/rows.h"

/* Columns are counted from 0. */
typedef struct
{
  const guint *columns;
  guint n_columns;
  guint64 categorical; /* Bit i is set if column i holds names. Each row then gets the index of its name. */
  gboolean grouped;    /* The rows are split into classes by the column `label`. */
  guint label;
  const char *const *only; /* The labels to keep, ending in NULL. NULL or none keeps all. */
} BsSelection;

typedef struct
{
  guint n_groups;               /* 1 unless grouped. */
  BsRows *rows[BS_MAX_CLASSES]; /* In the order of the file, and never empty. */
  GStrv labels;                 /* When grouped: by value if all are numbers, or else by code point. */
  gboolean numeric_labels;
  GStrv outcomes[BS_MAX_FEATURES]; /* Of each categorical column, sorted likewise. */
  gsize n_rows;
  gsize n_dropped;     /* Rows with a missing value, not those that `only` leaves out. */
  char *dropped_lines; /* The lines of the first of them, as in "3, 7". */
  GStrv warnings;      /* Whole sentences. Dropped rows are not among them. */
} BsExtract;

/* Fails if no row is left. A single class is the caller's to refuse. */
BsExtract *bs_table_extract (const BsTable *table, const BsSelection *selection, BsProgress *progress, GError **error);
void bs_extract_free (BsExtract *self);

/* A sentence that counts the dropped rows and gives their first lines, or NULL if there are none. */
char *bs_extract_describe_dropped (const BsExtract *self);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (BsExtract, bs_extract_free)
