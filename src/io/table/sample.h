/* The first rows of a text, from which its layout is worked out. Private to this folder. */
#pragma once

#include "io/table/scanner.h"

/* A setting above a table has a name and a value. */
#define BS_SETTING_CELLS 2

typedef struct
{
  const char *start, *end;
  const char *comment; /* The comment just above, or NULL. */
  gboolean after_blank, hashed;
  guint first_cell, n_cells;
  guint n_filled, n_numbers;
} BsSampleRow;

typedef struct
{
  char separator;
  gboolean wide_gaps;
  GArray *rows;     /* BsSampleRow */
  GArray *cells;    /* BsCell */
  guint width;      /* The usual number of cells in a row. */
  guint n_settings; /* Rows at the top, such as "Rate,100", that are narrower than a header under them. */
  BsLineShape shape;
  BsFault fault; /* What cut it short, if anything. */
} BsSample;

/* Splits the first rows at `separator` or, if that is 0, at whichever makes the most regular table. */
BsSample *bs_sample_new (const char *start, const char *end, char separator);
void bs_sample_free (BsSample *self);

static inline const BsSampleRow *
bs_sample_row (const BsSample *self, guint row)
{
  return &g_array_index (self->rows, BsSampleRow, row);
}

/* An empty cell if the row is too short. */
const BsCell *bs_sample_cell (const BsSample *self, guint row, guint column);

typedef struct
{
  guint n_numbers, n_words, n_distinct, n_filled;
} BsTally;

/* Counts what a column holds from row `first` on. */
BsTally bs_sample_tally (const BsSample *self, guint first, guint column);

static inline gboolean
bs_tally_is_numeric (BsTally self)
{
  return self.n_numbers > 0 && self.n_numbers >= self.n_words;
}

/* Whether a cell comes again further down its column. */
gboolean bs_sample_recurs (const BsSample *self, guint row, guint column);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (BsSample, bs_sample_free)
