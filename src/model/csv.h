/* Writing CSV that a spreadsheet opens safely and that reads back the same. */
#pragma once

#include "model/cell.h"

/* Start one as { string, ',', '.' }. */
typedef struct
{
  GString *text;
  char separator, decimal_mark;
  guint n_cells; /* In the current row. */
} BsCsv;

/* On its own, it adds an empty cell. */
void bs_csv_begin_cell (BsCsv *self);
/* Text that a spreadsheet would run as a formula gets an apostrophe in front. Text such as -1.5 stays a number. */
void bs_csv_add_text (BsCsv *self, const char *text);
void bs_csv_add_cell (BsCsv *self, const BsCell *cell);
/* Writes enough digits to read back exactly. A value that is not finite leaves the cell empty. */
void bs_csv_add_number (BsCsv *self, double value);
void bs_csv_end_row (BsCsv *self);
