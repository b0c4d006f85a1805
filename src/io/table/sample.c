#include "io/table/sample.h"

#include "io/table/table.h"

#define SAMPLE_CELLS 400000

void
bs_sample_free (BsSample *self)
{
  g_array_unref (self->rows);
  g_array_unref (self->written);
  g_array_unref (self->cells);
  g_free (self->shape.numeric);
  g_free (self->fault.message);
  g_free (self);
}

static const BsCell *
find_cell (const BsSample *self, const GArray *cells, guint row, guint column)
{
  static const BsCell empty = { "", 0, FALSE };
  const BsSampleRow *found = bs_sample_row (self, row);

  return column < found->n_cells ? &g_array_index (cells, BsCell, found->first_cell + column) : &empty;
}

const BsCell *
bs_sample_cell (const BsSample *self, guint row, guint column)
{
  return find_cell (self, self->cells, row, column);
}

const BsCell *
bs_sample_written_cell (const BsSample *self, guint row, guint column)
{
  return find_cell (self, self->written, row, column);
}

gboolean
bs_sample_recurs (const BsSample *self, guint row, guint column)
{
  for (guint later = row + 1; later < self->rows->len; later++)
    if (bs_cell_equal (bs_sample_cell (self, row, column), bs_sample_cell (self, later, column)))
      return TRUE;
  return FALSE;
}

static guint
hash_cell (gconstpointer key)
{
  const BsCell *cell = key;
  guint hash = cell->length;

  for (guint i = 0; i < cell->length; i++)
    hash = hash * 33 + (guchar) cell->text[i];
  return hash;
}

/* Returns whether the cell holds a value. */
static gboolean
count_cell (BsTally *tally, const BsCell *cell)
{
  double value;
  BsCellKind kind = bs_cell_read (cell, BS_DECIMAL_AUTO, &value);

  tally->n_filled += cell->length > 0;
  tally->n_words += kind == BS_CELL_TEXT;
  tally->n_numbers += kind < BS_CELL_MISSING;
  return kind != BS_CELL_MISSING;
}

BsTally
bs_sample_tally (const BsSample *self, guint first, guint column)
{
  g_autoptr (GHashTable) seen = g_hash_table_new (hash_cell, (GEqualFunc) bs_cell_equal);
  BsTally tally = { 0 };

  for (guint row = first; row < self->rows->len; row++)
    {
      const BsCell *cell = bs_sample_cell (self, row, column);

      if (count_cell (&tally, cell))
        tally.n_distinct += g_hash_table_add (seen, (gpointer) cell);
    }
  return tally;
}

static BsSample *
new_sample (char separator, gboolean wide_gaps)
{
  BsSample *self = g_new (BsSample, 1);

  *self = (BsSample){ separator,
                      wide_gaps,
                      g_array_new (FALSE, FALSE, sizeof (BsSampleRow)),
                      g_array_new (FALSE, FALSE, sizeof (BsCell)),
                      g_array_new (FALSE, FALSE, sizeof (BsCell)),
                      1 };
  return self;
}

/* Fills the sample afresh. Until the first row, lines that start with # are comments unless `hashed_first`. */
static void
split (BsSample *self, const char *start, const char *end, const BsCodes *codes, gboolean hashed_first)
{
  guint capacity = MIN (end - start + 1, BS_MAX_COLUMNS);
  g_autofree BsCell *cells = g_new (BsCell, capacity);
  BsScanner scanner = { start,           end,   end,      self->separator,
                        self->wide_gaps, cells, capacity, self->shape.numeric ? &self->shape : NULL,
                        !hashed_first };

  g_array_set_size (self->rows, 0);
  g_array_set_size (self->written, 0);
  g_free (self->fault.message);
  while (self->rows->len < BS_SAMPLE_ROWS && self->written->len < SAMPLE_CELLS && bs_scanner_next (&scanner))
    {
      BsSampleRow row = { scanner.row,
                          scanner.at,
                          scanner.comment,
                          scanner.after_blank,
                          scanner.hashed,
                          self->written->len,
                          MIN (scanner.n_cells, BS_MAX_COLUMNS) };

      for (guint i = 0; i < row.n_cells; i++)
        row.n_filled += cells[i].length > 0;
      g_array_append_vals (self->written, cells, row.n_cells);
      g_array_append_val (self->rows, row);
      scanner.in_preamble = FALSE;
      if (scanner.n_cells > BS_MAX_COLUMNS)
        bs_scanner_fail (&scanner, scanner.row, -1, _ ("The row has more cells than the limit of 100,000."));
    }
  self->fault = scanner.fault;
  bs_sample_make_plain (self, codes);
}

/* Such as "Rate:" and its value. */
static gboolean
is_setting (const BsSample *self, guint row)
{
  const BsCell *key = bs_sample_cell (self, row, 0);

  return key->length && key->text[key->length - 1] == ':' && bs_sample_row (self, row)->n_filled <= BS_SETTING_CELLS;
}

/* Settings end at the first other row that is about as full as the data, if it has a word above a number. With three
 * cells, one of them a number, it could as well be a bad row under two names. */
static guint
count_settings (const BsSample *self)
{
  guint n_rows = self->rows->len, fullest = 0, row = 0;

  for (guint i = 0; i < n_rows; i++)
    if (bs_sample_row (self, i)->n_numbers && !is_setting (self, i))
      fullest = MAX (fullest, bs_sample_row (self, i)->n_filled);

  gboolean wide = fullest > BS_SETTING_CELLS + 1;
  for (; row < n_rows && (is_setting (self, row) || bs_sample_row (self, row)->n_filled + wide < fullest); row++)
    if (bs_sample_row (self, row)->n_filled > 1 && bs_cell_is_number (bs_sample_cell (self, row, 0)))
      return 0;
  if (row + 1 >= n_rows || (!wide && bs_sample_row (self, row)->n_numbers))
    return 0;

  for (guint i = 0; i < bs_sample_row (self, row)->n_cells; i++)
    {
      const BsCell *cell = bs_sample_cell (self, row, i);

      if (!bs_cell_is_missing (cell) && !bs_cell_is_number (cell)
          && bs_tally_is_numeric (bs_sample_tally (self, row + 1, i)))
        return row;
    }
  return 0;
}

/* Whether some word in the row holds one of `marks`: anywhere, or only as its last character. */
static gboolean
has_mark (const BsSample *self, guint row, const char *marks, gboolean anywhere)
{
  for (guint i = 0; i < bs_sample_row (self, row)->n_cells; i++)
    {
      const BsCell *cell = bs_sample_written_cell (self, row, i);
      guint from = anywhere || !cell->length ? 0 : cell->length - 1;
      gboolean quoted = cell->text > bs_sample_row (self, row)->start && cell->text[-1] == '"';

      for (const char *mark = marks; *mark && !quoted; mark++)
        if (memchr (cell->text + from, *mark, cell->length - from)
            && !bs_cell_is_number (bs_sample_cell (self, row, i)))
          return TRUE;
    }
  return FALSE;
}

/* How much a row looks like data that was split at the right places. */
static guint
weigh_row (const BsSample *self, guint index)
{
  const BsSampleRow *row = bs_sample_row (self, index);
  gboolean spaces = self->separator == ' ';

  /* Another separator in a word tells against this one, unless nearly all the cells are numbers. */
  if ((spaces || self->separator == '\t') && has_mark (self, index, ",;|", spaces && !self->wide_gaps))
    return 4 * row->n_numbers >= 3 * row->n_cells ? 2 : 0;
  if (row->n_numbers == 0)
    return row->n_cells > 1;
  return self->separator == ',' && has_mark (self, index, ";\t\"", TRUE) ? 2 : 3;
}

/* Whether the rows from `first` on start with their numbers and a space, as R's do. Then "2 115" is not one number. */
static gboolean
numbers_rows (const BsSample *self, guint first)
{
  for (guint i = first; i < self->rows->len; i++)
    {
      const BsSampleRow *row = bs_sample_row (self, i);
      char number[16];
      int length = g_snprintf (number, sizeof number, "%u ", i - first + 1);

      if (row->end - row->start < length || memcmp (row->start, number, length) != 0)
        return FALSE;
    }
  return self->separator == ' ';
}

typedef struct
{
  guint score;
  guint n_numbers, n_cells; /* In the rows of the usual width. */
  gboolean row_names;       /* The row above those has one cell less. */
} Fit;

/* Sets the usual width, and scores the rows that have it. Titles do not count; a header that fits counts a lot. */
static Fit
measure (BsSample *self)
{
  guint n_rows = self->rows->len, weights[BS_SAMPLE_ROWS], best = 0;
  Fit fit = { 0 };

  for (guint i = 0; i < n_rows; i++)
    weights[i] = weigh_row (self, i);
  self->n_settings = count_settings (self);
  for (guint i = self->n_settings; i < n_rows; i++)
    {
      guint width = bs_sample_row (self, i)->n_cells, sum = 0;

      if (best && width == self->width)
        continue;
      for (guint j = i; j < n_rows; j++)
        sum += bs_sample_row (self, j)->n_cells == width ? weights[j] : 0;
      if (sum > best)
        {
          best = sum;
          self->width = width;
        }
    }

  guint first = self->n_settings;
  while (first < n_rows && (bs_sample_row (self, first)->n_cells != self->width || weights[first] < 2))
    first++;
  gboolean header = first > 0 && first < n_rows && bs_sample_row (self, first - 1)->n_cells == self->width
                    && (self->width > 1 || !has_mark (self, first - 1, ",", TRUE));
  fit.row_names = first > 0 && first < n_rows && bs_sample_row (self, first - 1)->n_cells + 1 == self->width;
  header |= fit.row_names && numbers_rows (self, first);
  /* Where numbers are rare or absent, rows of words are the data. */
  if (first > n_rows / 2 && !header)
    first = self->n_settings;
  for (guint i = first; i < n_rows; i++)
    if (bs_sample_row (self, i)->n_cells == self->width)
      {
        fit.score += weights[i] * (header ? 8 : 5);
        fit.n_numbers += bs_sample_row (self, i)->n_numbers;
        fit.n_cells += self->width;
      }
  return fit;
}

/* Of two equally regular splits the earlier stands, unless the later one finds columns or numbers that it misses. */
static gboolean
beats (const BsSample *self, Fit fit, const BsSample *rival, Fit rival_fit)
{
  if (fit.score != rival_fit.score || self->width == 1)
    return fit.score > rival_fit.score;
  if (rival->width == 1)
    return TRUE;
  if (rival->wide_gaps)
    return fit.n_numbers > rival_fit.n_numbers
           || (self->width == rival->width && fit.row_names && !rival_fit.row_names);
  return rival->separator == ',' && fit.n_numbers == fit.n_cells && rival_fit.n_numbers < rival_fit.n_cells;
}

/* An ID that starts with # says nothing of its column, since it could be a number that was commented out. */
static BsLineShape
find_shape (const BsSample *self)
{
  BsLineShape shape = { self->width, self->width, g_new (gboolean, self->width) };

  for (guint row = 0; row < self->rows->len; row++)
    if (!bs_sample_row (self, row)->hashed)
      shape.max_cells = MAX (shape.max_cells, bs_sample_row (self, row)->n_cells);
  for (guint i = 0; i < self->width; i++)
    {
      BsTally tally = { 0 };

      for (guint row = self->n_settings; row < self->rows->len; row++)
        {
          const BsSampleRow *found = bs_sample_row (self, row);

          if (found->n_numbers && found->n_cells == self->width && (i > 0 || !found->hashed))
            count_cell (&tally, bs_sample_cell (self, row, i));
        }
      shape.numeric[i] = bs_tally_is_numeric (tally);
    }
  return shape;
}

BsSample *
bs_sample_new (const char *start, const char *end, char separator, const BsCodes *codes)
{
  const char named[] = { separator, separator == ' ' ? ' ' : '\0', '\0' };
  BsSample *best = NULL;
  Fit best_fit = { 0 };

  /* Of the two spaces, the first stands for wide gaps. */
  for (const char *candidate = separator ? named : "\t;,|  "; *candidate; candidate++)
    {
      BsSample *sample = new_sample (*candidate, candidate[0] == ' ' && candidate[1] == ' ');

      split (sample, start, end, codes, FALSE);
      if (!sample->rows->len)
        split (sample, start, end, codes, TRUE);

      Fit fit = measure (sample);
      if (!best || beats (sample, fit, best, best_fit))
        {
          g_clear_pointer (&best, bs_sample_free);
          best = sample;
          best_fit = fit;
        }
      else
        bs_sample_free (sample);
    }

  /* With the shape known, rows that start with # can be told from comments. There are none above a row of words. */
  best->shape = find_shape (best);
  split (best, start, end, codes,
         best->rows->len && (bs_sample_row (best, 0)->n_numbers || bs_sample_row (best, 0)->hashed));
  measure (best);
  return best;
}
