/* The sheets of an xlsx workbook. A sheet is never held whole: each reading unpacks it afresh, and hands over its rows
 * one by one as lines of text. Threads may share an open workbook. */
#pragma once

#include "math/base.h"

#define BS_MAX_SHEET_COLUMNS 16384

typedef struct BsWorkbook BsWorkbook;

/* Whether a file starts as a workbook does, be it one that can be read or not. */
gboolean bs_is_workbook (GBytes *bytes);
/* Whether `path` is a regular file that can be opened as a workbook without being read into memory. */
gboolean bs_is_workbook_file (const char *path);
/* From bytes or, if they are NULL, from such a file. Errors begin with `name`. */
BsWorkbook *bs_workbook_open (GBytes *bytes, const char *path, const char *name, BsProgress *progress, GError **error);
BsWorkbook *bs_workbook_ref (BsWorkbook *self);
void bs_workbook_unref (BsWorkbook *self);

/* Those that have cells, as against charts. There is at least one, and the list ends in NULL. */
const char *const *bs_workbook_get_sheets (const BsWorkbook *self);
/* Whether the sheet is in sight, and has two rows that hold a number or several cells. */
gboolean bs_workbook_holds_table (const BsWorkbook *self, guint sheet, BsProgress *progress);
/* The first sheet that holds a table, or else the first in sight. */
guint bs_workbook_propose_sheet (const BsWorkbook *self, BsProgress *progress);

/* A serial number as "2024-03-01", with the time of day if it has one. NULL if it is no date. */
char *bs_workbook_format_date (const BsWorkbook *self, double serial);

/* A row that is not empty. */
typedef struct
{
  gsize number;  /* From 1, as the spreadsheet shows it. */
  GString *line; /* The cells between tabs, on one line. Text that could pass for a comment or a quote is quoted. */
  guint n_cells; /* Up to the last that is not empty. */
  guint n_filled, n_numbers;
  gboolean uncalculated; /* One of its formulas has no stored result. */
  const guint8 *dated;   /* Whether the latest number in each of its columns is shown as a date. */
} BsSheetRow;

/* Returns whether to go on. */
typedef gboolean (*BsSheetRowFunc) (const BsSheetRow *row, gpointer data);

/* Numbers come as their stored values, with `decimal_mark`, and errors as #N/A. A failure does not name the file. */
gboolean bs_workbook_read_sheet (const BsWorkbook *self, guint sheet, char decimal_mark, BsSheetRowFunc visit,
                                 gpointer data, BsProgress *progress, GError **error);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (BsWorkbook, bs_workbook_unref)
