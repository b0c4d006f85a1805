/* Numbers that someone types or pastes. */
#pragma once

#include "math/rows.h"
#include "model/cell.h"

/* Reads a list such as "1 0 1", "1, 0, 1", "{1,0,1}", "1/3 sqrt(2)" or a spreadsheet's column into one column of rows,
 * which may be empty. A comma between digits belongs to its number if spaces, semicolons or line ends part the others
 * and all of them can be read that way; `decimal` decides otherwise. Missing values are left out, and counted in
 * `n_missing`, which may be NULL. */
BsRows *bs_number_list_parse (const char *text, BsDecimal decimal, gsize *n_missing, GError **error);
/* The same for a field, in which the locale's decimal mark is expected. */
BsRows *bs_number_list_read (const char *text, gsize *n_missing, GError **error);
/* With every digit, as that reads it. */
char *bs_number_list_write (const double *values, gsize n);
