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
  gboolean by_column;      /* In place of `grouped`: each column holds the numbers of one class, which has its name. */
  gboolean tosses;         /* Yes and no count as 1 and 0. */
  gboolean explained;      /* The result is to have `left_out`. */
} BsSelection;

typedef struct
{
  guint n_groups;               /* 1 unless grouped. */
  BsRows *rows[BS_MAX_CLASSES]; /* In the order of the file, and never empty. */
  GStrv labels;                 /* When grouped: by value if all are numbers, or else by code point. */
  gboolean numeric_labels;
  GStrv outcomes[BS_MAX_FEATURES];    /* Of each categorical column, sorted likewise. */
  guint columns[BS_MAX_FEATURES + 2]; /* Those of the selection. */
  gsize n_rows;
  gsize n_dropped;     /* Rows with a missing value, not those that `only` leaves out. */
  char *dropped_lines; /* The lines of the first of them, as in "3, 7". */
  gboolean by_column;  /* What was dropped is cells. */
  GPtrArray *left_out; /* BsAside: the first rows that were not taken, for whatever reason. NULL unless asked for. */
  GStrv warnings;      /* Whole sentences. Dropped rows are not among them. */
} BsExtract;

/* Fails if no row is left. A single class is the caller's to refuse. */
BsExtract *bs_table_extract (const BsTable *table, const BsSelection *selection, BsProgress *progress, GError **error);
void bs_extract_free (BsExtract *self);

/* A sentence that counts the dropped rows and gives their first lines, or NULL if there are none. */
char *bs_extract_describe_dropped (const BsExtract *self);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (BsExtract, bs_extract_free)
