/* The lines that a preview shows: a table's first rows, with what was skipped or left out in its place among them. */
#pragma once

#include "io/table/table.h"

typedef struct
{
  gsize number;
  int row;        /* Among the table's first, or −1. */
  char *text;     /* Of a line that was skipped, or else NULL. */
  GStrv cells;    /* Of a later row that was left out, or else NULL. */
  char *reason;   /* Why any of it is not used, or NULL. */
  gboolean whole; /* None of it is. */
} BsPreviewLine;

/* `left_out`, a list of BsAside, may be NULL. */
GArray *bs_preview_lines_new (const BsTable *table, const GPtrArray *left_out);
/* NULL for a line that was skipped. */
char *bs_preview_line_dup_cell (const BsPreviewLine *self, const BsTable *table, guint column);
