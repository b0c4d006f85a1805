/* The first rows of a text, from which its layout is worked out. Private to this folder. */
#pragma once

#include "io/table/scanner.h"
#include "io/table/values.h"

#define BS_SAMPLE_ROWS 400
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
  GArray *written;  /* BsCell */
  GArray *cells;    /* The same, made plain. */
  guint width;      /* The usual number of cells in a row. */
  guint n_settings; /* Rows at the top, such as "Rate,100", that are narrower than a header under them. */
  BsLineShape shape;
  BsFault fault; /* What cut it short, if anything. */
} BsSample;

/* Splits the first rows at `separator` or, if that is 0, at whichever makes the most regular table. */
BsSample *bs_sample_new (const char *start, const char *end, char separator, const BsCodes *codes);
void bs_sample_free (BsSample *self);

static inline const BsSampleRow *
bs_sample_row (const BsSample *self, guint row)
{
  return &g_array_index (self->rows, BsSampleRow, row);
}

/* These give an empty cell if the row is too short. The first has it as bs_sample_make_plain left it. */
const BsCell *bs_sample_cell (const BsSample *self, guint row, guint column);
const BsCell *bs_sample_written_cell (const BsSample *self, guint row, guint column);

/* Sets `cells`, so that the rules for a layout need know only of numbers, words and missing values: a code becomes NA,
 * and the amounts in a column of them lose their units and bounds. Then counts each row's numbers. */
void bs_sample_make_plain (BsSample *self, const BsCodes *codes);
/* Whether a column holds amounts from row `first` on, and no more other words. `unit` gets that of most of them. */
gboolean bs_sample_holds_amounts (const BsSample *self, guint first, guint column, gunichar *unit);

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
