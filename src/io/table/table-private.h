/* The inside of a table, and the walk over its rows. Private to this folder. */
#pragma once

#include "io/table/header.h"

struct BsTable
{
  char *name;
  GBytes *bytes;
  const char *text, *end; /* Valid UTF-8, without a byte-order mark. */
  gboolean marked;        /* It had a byte-order mark, or another encoding. */
  const char *data;       /* The line after the header, or else the first row. */
  const char *totals;     /* A last row that sums up the others, or NULL. */
  BsSample *sample;
  BsHeading heading;
  BsTableLayout layout;
  guint n_columns;
  BsColumn *columns;
  char *note;
};

/* Sets `bytes`, `text`, `end` and `marked`. */
gboolean bs_table_decode (BsTable *self, GBytes *bytes, const char *encoding, GError **error);

/* Sets `note` and `layout.n_comments`. */
void bs_table_note_skipped (BsTable *self, BsProgress *progress);

/* Turns a fault into an error that names its place, and returns FALSE. */
gboolean bs_table_report (const BsTable *self, const BsFault *fault, GError **error);
/* Asks whether the row at `start` is the header, and returns FALSE. */
gboolean bs_table_ask_header (const BsTable *self, const char *start, GError **error);
/* Joins the first few names for a message. */
char *bs_table_list_names (const char *const *names, guint n_names);
/* The form in which names that differ only in case, white space or the coding of accents are equal. */
char *bs_table_fold_name (const char *name);

/* The text is cut into parts, which are read in parallel, each into a state of its own. A part that turns out to have
 * started inside a quoted cell is thrown away and read again. */
typedef struct
{
  gpointer (*begin) (gconstpointer job);
  /* `cells` has one for each column, and any row name lies just before it. Returns FALSE after bs_scanner_fail. */
  gboolean (*visit) (gpointer state, const BsCell *cells, BsScanner *scanner);
  GDestroyNotify free;
} BsWalker;

/* Returns the states in the order of the file. `comments`, which may be NULL, gains the comments among the data. */
GPtrArray *bs_table_walk (const BsTable *self, const BsWalker *walker, gconstpointer job, BsLineList *comments,
                          BsProgress *progress, GError **error);

/* Records why a cell of that kind cannot serve as a number, and returns FALSE. */
gboolean bs_table_refuse_cell (const BsTable *self, BsScanner *scanner, const BsCell *cell, guint column,
                               BsCellKind kind);

/* Reads a cell as a number, or as NaN if it is missing. */
static inline gboolean
bs_table_read_number (const BsTable *self, BsScanner *scanner, const BsCell *cells, guint column, double *value)
{
  BsCellKind kind = bs_cell_read (&cells[column], self->layout.decimal, value);

  if (kind == BS_CELL_MISSING)
    *value = NAN;
  return kind == BS_CELL_NUMBER || kind == BS_CELL_MISSING
         || bs_table_refuse_cell (self, scanner, &cells[column], column, kind);
}

/* A cell's text with its accents composed and its spaces plain, so that labels that look the same are the same. */
char *bs_cell_dup_label (const BsCell *self);
