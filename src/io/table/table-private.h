/* The inside of a table, and the walk over its rows. Private to this folder. */
#pragma once

#include "io/table/header.h"
#include "io/table/split.h"

struct BsTable
{
  char *name;
  GBytes *bytes;
  const char *text, *end; /* Valid UTF-8, without a byte-order mark. */
  gboolean marked;        /* It had a byte-order mark, or another encoding. */
  const char *data;       /* The line after the header, or else the first row. */
  const char *totals;     /* Where the last rows start that sum up the others, or else `end`. */
  BsSample *sample;
  BsHeading heading;
  BsTableLayout layout;
  guint n_columns;
  BsColumn *columns;
  char *note;
  guint skip;
  BsConventions conventions;
  BsCodes *codes; /* Or NULL. */

  /* Of a sheet, the text has only the first rows, a line each. */
  BsWorkbook *workbook; /* Or NULL. */
  guint sheet;
  char decimal_mark;     /* That its stored numbers are written with. */
  gboolean uncalculated; /* Some formula in those rows has no stored result. */
  guint8 *dated;         /* For each of BS_MAX_SHEET_COLUMNS. */
};

/* Sets `bytes`, `text`, `end` and `marked`. */
gboolean bs_table_decode (BsTable *self, GBytes *bytes, const char *encoding, GError **error);

/* Sets `workbook` and `sheet`, and adds the sheet to `name` if there are others. */
gboolean bs_table_choose_sheet (BsTable *self, GBytes *bytes, const BsTableOptions *options, BsProgress *progress,
                                GError **error);
/* What bs_table_decode sets, from the sheet's first rows. */
gboolean bs_table_decode_sheet (BsTable *self, BsDecimal decimal, BsProgress *progress, GError **error);
gboolean bs_table_read_sheet (const BsTable *self, BsSheetRowFunc visit, gpointer data, BsProgress *progress,
                              GError **error);
/* NULL unless the cell is a number in a column of dates. */
char *bs_table_dup_date (const BsTable *self, const BsCell *cell, guint column);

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

/* Counts the names that match, and gives the last of them. One that matches in case too beats the others. */
guint bs_table_count_matches (const char *const *names, guint n_names, const char *name, guint *index);

/* Lists of BsAside. Until bs_asides_number, each has only its place. */
GPtrArray *bs_asides_new (void);
/* Takes `text` and `reason`. */
void bs_asides_add (GPtrArray *self, BsPlace place, char *text, char *reason, int column);
BsPlace bs_aside_get_place (const BsAside *self);
void bs_asides_number (GPtrArray *self, const BsTable *table);

/* A text is cut into parts, which are read in parallel, each into a state of its own. A part that turns out to have
 * started inside a quoted cell is thrown away and read again. A sheet is one part, and its cells last only for the
 * visit. */
typedef struct
{
  gpointer (*begin) (gconstpointer job);
  /* `cells` has one for each column, and any row name lies just before it. Returns FALSE after bs_scanner_fail. */
  gboolean (*visit) (gpointer state, const BsCell *cells, BsScanner *scanner);
  GDestroyNotify free;
  /* May be NULL. As `visit` for each of the rows, but quicker. */
  gboolean (*visit_split) (gpointer state, const BsSplit *split, BsScanner *scanner);
} BsWalker;

/* Returns the states in the order of the file. `comments`, which may be NULL, gains the comments among the data. */
GPtrArray *bs_table_walk (const BsTable *self, const BsWalker *walker, gconstpointer job, BsLineList *comments,
                          BsProgress *progress, GError **error);

/* Records why a cell of that kind cannot serve as a number, and returns FALSE. */
gboolean bs_table_refuse_cell (const BsTable *self, BsScanner *scanner, const BsCell *cell, guint column,
                               BsCellKind kind);

/* Whether a cell of this column that is written as a number is just that number. */
static inline gboolean
bs_table_is_plain (const BsTable *self, guint column)
{
  return self->layout.decimal != BS_DECIMAL_AUTO && !self->codes && !self->columns[column].unit;
}

/* The slow part of bs_table_read_cell. */
BsCellKind bs_table_review_cell (const BsTable *self, const BsCell *cell, guint column, double *value);

/* A value that is missing, or is left out for lying beyond a limit, is NAN. */
static inline BsCellKind
bs_table_read_cell (const BsTable *self, const BsCell *cell, guint column, double *value)
{
  BsDecimal decimal = self->layout.decimal;

  if (bs_table_is_plain (self, column)
      && fabs (*value = bs_cell_read_number (cell, decimal == BS_DECIMAL_COMMA ? ',' : '.')) <= BS_MAX_NUMBER)
    return BS_CELL_NUMBER;
  return bs_table_review_cell (self, cell, column, value);
}

/* Whether a cell of this kind has been given a value. */
static inline gboolean
bs_table_accepts (const BsTable *self, BsCellKind kind)
{
  return kind == BS_CELL_NUMBER || kind == BS_CELL_MISSING
         || (kind == BS_CELL_BEYOND_LIMIT && self->conventions.censored != BS_CENSORED_ASK);
}

/* For a label or an outcome. */
static inline gboolean
bs_table_is_missing (const BsTable *self, const BsCell *cell)
{
  return bs_cell_is_missing (cell) || (self->codes && bs_codes_match (self->codes, cell));
}

/* A cell's text with its accents composed and its spaces plain, so that labels that look the same are the same. */
char *bs_cell_dup_label (const BsCell *self);
