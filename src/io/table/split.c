/* Separators, quotes, tabs and line ends are found 64 bytes at a time, as the bits of a number. So no cell waits for
 * the search through the one before it. */
#include "io/table/split.h"

#define STRETCH 64

typedef struct
{
  const char *stretch, *last; /* No stretch starts after `last`. */
  guint64 bits;               /* The marks of the stretch that are yet to come. */
  char separator;
} Marks;

static inline guint64
find_marks (const char *at, char separator)
{
  guint64 bits = 0, found[2];

#pragma GCC unroll 4
  for (guint i = 0; i < STRETCH; i += sizeof (BsSixteenBytes))
    {
      BsSixteenBytes bytes;

      memcpy (&bytes, at + i, sizeof bytes);
      bytes = ((bytes == separator) | (bytes == '\n') | (bytes == '\r') | (bytes == '"') | (bytes == '\t')) & 1;
      memcpy (found, &bytes, sizeof bytes);
      /* The product gathers each byte's bit in its top byte. */
      bits |= (GUINT64_FROM_LE (found[0]) * 0x0102040810204080 >> 56) << i;
      bits |= (GUINT64_FROM_LE (found[1]) * 0x0102040810204080 >> 56) << (i + 8);
    }
  return bits;
}

/* NULL near the end of the text. */
static inline const char *
next_mark (Marks *self)
{
  while (!self->bits)
    {
      if (self->last - self->stretch < STRETCH)
        return NULL;
      self->stretch += STRETCH;
      self->bits = find_marks (self->stretch, self->separator);
    }

  const char *mark = self->stretch + __builtin_ctzll (self->bits);
  self->bits &= self->bits - 1;
  return mark;
}

/* Returns the mark after the cell, or NULL. */
static inline const char *
split_cell (Marks *marks, const char *start, BsCell *cell)
{
  const char *after = next_mark (marks), *end = after;

  if (after == start && *start == '"')
    {
      end = next_mark (marks);
      after = end && *end == '"' ? next_mark (marks) : NULL;
      /* A quote with only spaces after it may be a ditto mark. */
      if (!after || after != end + 1 || *++start == ' ')
        return NULL;
    }
  if (!after)
    return NULL;
  *cell = (BsCell){ start, end - start, FALSE };
  if (G_UNLIKELY (!bs_is_graphic (*start) || end == start || !bs_is_graphic (end[-1])))
    {
      /* Spaces that separate may come in runs. */
      if (marks->separator == ' ' && end == start)
        return NULL;
      bs_cell_trim (cell);
    }
  return after;
}

/* Returns the end of the line, or NULL. */
static inline const char *
split_row (Marks *marks, const char *at, BsCell *cells, guint n_cells)
{
  for (BsCell *cell = cells;; at++)
    {
      if (!(at = split_cell (marks, at, cell++)))
        return NULL;
      if (cell == cells + n_cells)
        break;
      if (*at != marks->separator)
        return NULL;
    }
  return (*at == '\n' || *at == '\r') && cells->length && *cells->text != '#' && *cells->text != '`' ? at : NULL;
}

gboolean
bs_split_rows (BsSplit *self, BsScanner *scanner)
{
  const char *at = scanner->at, *stop = MIN (scanner->stop, scanner->totals);
  guint n_rows = 0, n_cells = scanner->capacity, most = BS_SPLIT_CELLS / n_cells;

  if (scanner->wide_gaps || scanner->line || scanner->end - at <= STRETCH)
    return FALSE;

  Marks marks = { at, scanner->end - STRETCH - 1, find_marks (at, scanner->separator), scanner->separator };
  for (BsCell *cells = self->cells; n_rows < most && at < stop; cells += n_cells)
    {
      const char *end = split_row (&marks, at, cells, n_cells);
      gboolean two = end && end[0] == '\r' && end[1] == '\n';

      if (!end || (two && !next_mark (&marks)))
        break;
      self->starts[n_rows] = at;
      self->ends[n_rows++] = end;
      at = end + 1 + two;
    }
  scanner->at = at;
  self->n_rows = n_rows;
  return n_rows > 0;
}

void
bs_split_select (const BsSplit *self, guint row, BsScanner *scanner)
{
  memcpy (scanner->cells, self->cells + (gsize) row * scanner->capacity, scanner->capacity * sizeof (BsCell));
  scanner->row = self->starts[row];
  scanner->row_end = self->ends[row];
  scanner->n_cells = scanner->capacity;
}
