/* Splits text into rows of trimmed cells without copying it. Private to this folder. */
#pragma once

#include "io/table/lines.h"
#include "model/amount.h"

/* What went wrong and where. Its line is counted only if it is reported. */
typedef struct
{
  BsPlace place;
  int column; /* Or -1. */
  BsError code;
  char *message;
  BsRemedy remedy; /* Its option may be NULL. */
} BsFault;

/* What a table's rows look like. It settles whether a line that starts with # is one, and where a quote may end. */
typedef struct
{
  guint n_cells, max_cells; /* In the usual row, and in the longest. */
  gboolean *numeric;        /* For each of the usual cells. */
} BsLineShape;

typedef struct
{
  const char *at, *end;
  const char *stop;   /* No row starts here or later, though one may run past. */
  char separator;     /* A space stands for any run of spaces and tabs. */
  gboolean wide_gaps; /* With a space as the separator, a single one belongs to its cell. */
  BsCell *cells;
  guint capacity;
  const BsLineShape *shape; /* NULL while that is being worked out. */
  gboolean in_preamble;     /* A line that starts with # is a comment, whatever it holds. */
  gboolean alone;           /* One line is being read by itself, so a ditto mark or an unclosed quote is just text. */
  gsize line;               /* Of the one row of a sheet that is being read, or 0 in a text. */
  const char *totals;       /* The rows from here on sum up the others. */

  /* The last row. */
  const char *row, *row_end;
  gboolean hashed;        /* It starts with #. */
  guint n_cells;          /* Those beyond `capacity` are counted but not stored. */
  BsCell extra;           /* The first of those that is not empty. */
  gboolean after_blank;   /* An empty row came just before it. */
  const char *comment;    /* The last comment just before it, or NULL. */
  gboolean has_ditto;     /* One of its cells could be a quote and nothing else. */
  const char *long_quote; /* A quote in it that is not closed on its own line, or NULL. */

  BsLineList comments;
  BsFault fault;
} BsScanner;

static inline BsPlace
bs_scanner_get_place (const BsScanner *self)
{
  return (BsPlace){ self->row, self->line };
}

/* Moves to the next row that is neither empty nor a comment. Returns FALSE at the end or on a fault. */
gboolean bs_scanner_next (BsScanner *self);
/* Records a fault and returns FALSE. */
gboolean bs_scanner_fail (BsScanner *self, const char *at, int column, const char *format, ...) G_GNUC_PRINTF (4, 5);
