/* What one cell of a table means: a number, a missing value or text. */
#pragma once

#include "math/base.h"

typedef enum
{
  BS_DECIMAL_AUTO, /* Not named; of an open table, not settled by any cell. */
  BS_DECIMAL_POINT,
  BS_DECIMAL_COMMA,
} BsDecimal;

/* A stretch of valid UTF-8 inside a larger text, without its quotes. */
typedef struct
{
  const char *text;
  guint32 length;
  gboolean escaped; /* Each quote in it is doubled. */
} BsCell;

typedef enum
{
  BS_CELL_NUMBER,
  BS_CELL_AMBIGUOUS, /* A different number under each decimal mark. Only with BS_DECIMAL_AUTO. */
  BS_CELL_TOO_LARGE,
  BS_CELL_MISSING,
  BS_CELL_TEXT,
  /* Only a table tells these two from other text. */
  BS_CELL_BEYOND_LIMIT,
  BS_CELL_OTHER_UNIT, /* Than that of its column. */
} BsCellKind;

/* Counts of the cells that tell which decimal mark a text uses. */
typedef struct
{
  gsize point, comma;   /* Numbers under that mark only. */
  gsize doubtful_comma; /* Such as 1,395. */
} BsDecimalVotes;

BsCell bs_cell_from_string (const char *text);
/* Removes spaces of any kind from both ends. */
void bs_cell_trim (BsCell *self);
gboolean bs_cell_equal (const BsCell *self, const BsCell *other);
char *bs_cell_dup (const BsCell *self);
/* The text on one line and cut short, for a message. */
char *bs_cell_excerpt (const BsCell *self);

/* Whether it is one quote and nothing else. */
static inline gboolean
bs_cell_is_ditto (const BsCell *self)
{
  return self->length == (self->escaped ? 2 : 1) && self->text[0] == '"';
}

/* Whether a trimmed cell is empty or spells a missing value, be it a label or a number. */
gboolean bs_cell_is_missing (const BsCell *self);
/* A trimmed cell's number under this decimal mark, correctly rounded, or else NAN. */
double bs_cell_read_number (const BsCell *self, char mark);
/* The same, with what the cell is if it is no number. */
BsCellKind bs_cell_read (const BsCell *self, BsDecimal decimal, double *value);
/* Whether it is written as a number, under either mark and whatever its size. */
gboolean bs_cell_is_number (const BsCell *self);
void bs_cell_vote (const BsCell *self, BsDecimalVotes *votes);
/* The mark that most cells call for, or BS_DECIMAL_AUTO if none calls for one. */
BsDecimal bs_decimal_votes_winner (const BsDecimalVotes *self);

/* Appends a finite number as the first of %.15g, %.16g and %.17g that reads back exactly, with `mark` for its point. */
void bs_cell_append_number (GString *out, double value, char mark);
