/* Cutting many rows into cells at once, where they are as plain as most are. Private to this folder. */
#pragma once

#include "io/table/scanner.h"

#define BS_SPLIT_CELLS 512

typedef struct
{
  guint n_rows;
  BsCell cells[BS_SPLIT_CELLS]; /* Row after row. */
  const char *starts[BS_SPLIT_CELLS], *ends[BS_SPLIT_CELLS];
} BsSplit;

/* Moves the scanner past the next rows that each have all its cells, start with a value, and have quotes only round
 * whole cells. FALSE if there are none. bs_scanner_next would have read them just so. */
gboolean bs_split_rows (BsSplit *self, BsScanner *scanner);
/* Makes one of them the scanner's last row. */
void bs_split_select (const BsSplit *self, guint row, BsScanner *scanner);
