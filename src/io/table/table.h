/* A table as people save it: CSV and its relatives, or a sheet of a workbook. Opening works out how it is laid out from
 * its first rows; "io/table/extract.h" and "io/table/appendix.h" then go through all of them. An open table never
 * changes, so threads may share it. Errors name the table, and the line, column and cell where there is one. */
#pragma once

#include "io/workbook/workbook.h"
#include "model/amount.h"

#define BS_MAX_COLUMNS 100000
#define BS_PREVIEW_ROWS 100
#define BS_CENSORED_REMEDY ((BsRemedy){ "censored", "limit|half|drop" })

typedef enum
{
  BS_HEADER_AUTO,
  BS_HEADER_YES,
  BS_HEADER_NO,
} BsHeader;

/* All zeros means UTF-8, with the rest worked out. */
typedef struct
{
  const char *encoding;
  char separator; /* A space stands for aligned columns. */
  BsDecimal decimal;
  BsHeader header;
  guint skip;             /* Lines at the top to pass over, before titles and the header are looked for. */
  const char *known_name; /* Or NULL. A column's name, which settles which row is the header. */
  BsConventions conventions;
  const char *sheet;    /* Of a workbook, by name or by number from 1. With NULL, the only one that holds a table. */
  BsWorkbook *workbook; /* Or NULL. One that is open already, in place of the bytes. */
} BsTableOptions;

/* How a table was read. */
typedef struct
{
  char separator;    /* A tab if there is only one column. */
  BsDecimal decimal; /* With BS_DECIMAL_AUTO, reading a cell such as 1,395 fails with BS_ERROR_AMBIGUOUS. */
  gboolean header;
  gboolean header_in_doubt; /* Reading the rows fails with BS_ERROR_AMBIGUOUS until the options say. */
  gboolean row_names;       /* Each row starts with a name, which is not among the columns. */
  guint n_skipped;          /* Lines above the header, or above the data if there is none. */
  gsize n_comments;         /* Lines further down that start with # and are not rows. */
} BsTableLayout;

/* A column, and how it looks in the first few hundred rows. */
typedef struct
{
  char *name;       /* "column 3" if the table gives none. */
  gboolean numeric; /* It holds numbers, and no more words than numbers. */
  guint n_values;   /* Cells that are not missing. */
  guint n_distinct; /* Different ones among those. */
  gunichar unit;    /* The per cent or currency sign that its numbers carry, or 0. */
  gboolean dated;   /* Its numbers are days, which a workbook shows as dates. */
} BsColumn;

typedef struct BsTable BsTable;

/* `name` is what messages call the table. `options` may be NULL. */
BsTable *bs_table_open (GBytes *bytes, const char *name, const BsTableOptions *options, BsProgress *progress,
                        GError **error);
BsTable *bs_table_ref (BsTable *self);
void bs_table_unref (BsTable *self);

const char *bs_table_get_name (const BsTable *self);
const BsTableLayout *bs_table_get_layout (const BsTable *self);
const BsConventions *bs_table_get_conventions (const BsTable *self);
/* Sentences on the lines that were passed over though they could have been meant as rows, or NULL. */
const char *bs_table_get_note (const BsTable *self);
guint bs_table_get_n_columns (const BsTable *self);
const BsColumn *bs_table_get_column (const BsTable *self, guint column);

/* The first rows of data: at least one, and at most BS_PREVIEW_ROWS. */
guint bs_table_get_n_preview_rows (const BsTable *self);
/* The few hundred rows that the layout was worked out from, any of which can be previewed. */
guint bs_table_get_n_sampled_rows (const BsTable *self);
/* As it is written, or as a date. */
char *bs_table_dup_preview_cell (const BsTable *self, guint row, guint column);
/* NAN unless the cell counts as a number. */
double bs_table_get_preview_number (const BsTable *self, guint row, guint column);
/* Whether the cell is empty, spells a missing value or one of the table's codes, or is in a last row of totals. */
gboolean bs_table_preview_is_missing (const BsTable *self, guint row, guint column);
/* Gives the line of each of the preview's rows. */
void bs_table_get_preview_lines (const BsTable *self, gsize lines[BS_PREVIEW_ROWS]);

/* A line that was skipped, or a row that was left out. Lists of them are in the order of the file. */
typedef struct
{
  gsize line;
  char *text; /* Of a row, its cells between tabs. */
  char *reason;
  int column; /* The only cell that was left out, or −1. */
} BsAside;

/* The nearest lines above the data, but for empty ones and the names, and the comments among the preview's rows. */
GPtrArray *bs_table_list_skipped (const BsTable *self);

/* Finds a column by its name in any row of the header, ignoring case and the kind and amount of white space, or else by
 * its number counted from 1. */
gboolean bs_table_find_column (const BsTable *self, const char *name, guint *column, GError **error);
/* For when no column was chosen by its name: a header such as "bass,Infant" above more rows of bass may be a row of
 * data with a bad cell. Fails with BS_ERROR_AMBIGUOUS if so, unless the options said that there is a header. */
gboolean bs_table_check_unnamed (const BsTable *self, GError **error);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (BsTable, bs_table_unref)
