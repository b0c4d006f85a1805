/* The last rows of a table, if they sum up the others as “Total”, “Mean” and “SD” do. Private to this folder. */
#pragma once

#include "io/table/table.h"

#define BS_MAX_TOTALS_ROWS 16

/* Whether the first filled cell of a sheet's row has such a word. */
gboolean bs_sheet_line_names_totals (const char *line);
/* Where those rows start among the lines from `first` to `end`, or else `end`. The text from `top` to `first` has
 * earlier rows, and so has the table's sample up to `sampled`, if that is not NULL. */
const char *bs_table_find_totals (const BsTable *self, const char *top, const char *first, const char *end,
                                  const char *sampled);
