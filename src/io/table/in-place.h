/* Adding columns to a table's own file. Every byte of the file stays, and only the new cells go in between. */
#pragma once

#include "io/table/table.h"

/* `original` is the file that `table` was read from, and `csv` what bs_table_append_columns made of it. Fails if some
 * row cannot be given its cells where it stands. */
GBytes *bs_table_add_in_place (const BsTable *table, GBytes *original, GBytes *csv, GError **error);
