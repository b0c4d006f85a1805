/* Splits text into rows of trimmed cells without copying it. Private to this folder. */
#pragma once

#include "model/cell.h"

/* What went wrong and where. Its line is counted only if it is reported. */
typedef struct
{
  const char *at;
  int column; /* Or -1. */
  BsError code;
  char *message;
} BsFault;

typedef struct
{
  const char *at, *end;
  const char *stop;   /* No row starts here or later, though one may run past. */
  char separator;     /* A space stands for any run of spaces and tabs. */
  gboolean wide_gaps; /* With a space as the separator, a single one belongs to its cell. */
  BsCell *cells;
  guint capacity;

  /* The last row. */
  const char *row;
  guint n_cells;        /* Those beyond `capacity` are counted but not stored. */
  BsCell extra;         /* The first of those that is not empty. */
  gboolean after_blank; /* An empty row came just before it. */
  const char *comment;  /* The last comment just before it, or NULL. */

  gsize n_comments;
  BsFault fault;
} BsScanner;

/* Moves to the next row that is neither empty nor a comment. Returns FALSE at the end or on a fault. */
gboolean bs_scanner_next (BsScanner *self);
/* Records a fault and returns FALSE. */
gboolean bs_scanner_fail (BsScanner *self, const char *at, int column, const char *format, ...) G_GNUC_PRINTF (4, 5);

/* The first CR or LF from `at` on, or `end`. */
const char *bs_line_end (const char *at, const char *end);
const char *bs_line_next (const char *at, const char *end);
/* How many lines end between the two places. */
gsize bs_line_count (const char *start, const char *end);
