#include "io/table/scanner.h"

gboolean
bs_scanner_fail (BsScanner *self, const char *at, int column, const char *format, ...)
{
  va_list arguments;

  va_start (arguments, format);
  self->fault = (BsFault){ { at, self->line }, column, BS_ERROR_INPUT, g_strdup_vprintf (format, arguments) };
  va_end (arguments);
  return FALSE;
}

static gboolean
fail_quote (BsScanner *self, const char *open)
{
  return bs_scanner_fail (self, open, -1, _ ("A quote opens here and is not closed at the end of a cell."));
}

static inline gboolean
ends_line (const char *at, const char *end)
{
  return at == end || *at == '\n' || *at == '\r';
}

static inline const char *
skip_padding (const char *at, const char *end, char separator)
{
  while (at < end && (*at == ' ' || (*at == '\t' && separator != '\t')))
    at++;
  return at;
}

static const char *
find_gap (const BsScanner *self, const char *at)
{
  for (; !ends_line (at, self->end) && *at != '\t'; at++)
    if (*at == ' ' && (!self->wide_gaps || skip_padding (at, self->end, ' ') > at + 1))
      break;
  return at;
}

/* Whether a cell can end at `at`. */
static inline gboolean
ends_cell (const BsScanner *self, const char *at)
{
  if (at < self->end && ' ' < *at)
    return *at == self->separator;

  const char *after = skip_padding (at, self->end, self->separator);
  if (ends_line (after, self->end))
    return TRUE;
  if (self->separator != ' ')
    return *after == self->separator;
  return after > at && (!self->wide_gaps || after > at + 1 || *at == '\t');
}

/* Returns the place after a quoted cell. If more text follows its closing quote on the same line, the quotes are
 * ordinary characters and the result is `open`. On a later line, that quote opens another cell, which is a fault. */
static const char *
read_quoted (BsScanner *self, const char *open, BsCell *cell)
{
  const char *end = self->end, *close = open + 1;
  gboolean escaped = FALSE, ditto = ends_cell (self, close);

  self->has_ditto |= ditto;
  if (ditto && self->alone)
    return open;
  for (; (close = bs_line_find (close, end, '"')) < end; close++)
    if (*close != '"')
      self->long_quote = open;
    else if (close + 1 < end && close[1] == '"')
      {
        escaped = TRUE;
        close++;
      }
    else
      break;

  if (close < end && ends_cell (self, close + 1))
    {
      *cell = (BsCell){ open + 1, close - open - 1, escaped };
      return self->separator == ' ' ? close + 1 : skip_padding (close + 1, end, self->separator);
    }
  if (self->alone || (close < end && self->long_quote != open))
    return open;
  fail_quote (self, open);
  return NULL;
}

/* Reads any cell, and returns the place after it or NULL. */
static G_NO_INLINE const char *
read_cell (BsScanner *self, const char *start, BsCell *cell)
{
  start = skip_padding (start, self->end, self->separator);

  const char *at = start < self->end && *start == '"' ? read_quoted (self, start, cell) : start;
  if (at == start)
    {
      at = self->separator == ' ' ? find_gap (self, at) : bs_line_find (at, self->end, self->separator);
      *cell = (BsCell){ start, at - start, FALSE };
    }
  if (!at)
    return NULL;
  if (cell->length && !(bs_is_graphic (cell->text[0]) && bs_is_graphic (cell->text[cell->length - 1])))
    bs_cell_trim (cell);
  if (self->separator != ' ')
    return at;

  /* Spaces at the end of a line start no further cell. */
  const char *next = skip_padding (at, self->end, ' ');
  return ends_line (next, self->end) ? next : at;
}

/* Most cells have neither quotes nor spaces round them. Returns the place after such a one, or else NULL. */
static inline const char *
read_bare_cell (const char *start, const char *end, char separator, BsCell *cell)
{
  if (start == end || (signed char) *start <= '"' || separator == ' ')
    return NULL;

  const char *at = bs_line_find (start, end, separator);
  *cell = (BsCell){ start, at - start, FALSE };
  return at > start && bs_is_graphic (at[-1]) ? at : NULL;
}

/* Returns whether the row holds anything. */
static gboolean
read_cells (BsScanner *self, const char *at)
{
  const char *end = self->end, separator = self->separator;
  BsCell *cells = self->cells, spare;
  guint n_cells = 0, capacity = self->capacity, filled = 0;

  self->extra.length = 0;
  self->has_ditto = FALSE;
  self->long_quote = NULL;
  for (;; at++)
    {
      BsCell *cell = n_cells < capacity ? &cells[n_cells] : &spare;
      const char *start = at;

      if (!(at = read_bare_cell (start, end, separator, cell)) && !(at = read_cell (self, start, cell)))
        return FALSE;
      filled |= cell->length;
      if (n_cells++ >= capacity && !self->extra.length)
        self->extra = spare;
      if (ends_line (at, end))
        break;
    }
  self->n_cells = n_cells;
  self->row_end = at;
  self->at = bs_line_skip_end (at, end);
  return filled != 0;
}

/* Whether the last row has the table's cells, and no word in a numeric column. */
static gboolean
has_shape (const BsScanner *self, gboolean needs_number)
{
  const BsLineShape *shape = self->shape;

  if (self->n_cells < shape->n_cells || self->n_cells > shape->max_cells)
    return FALSE;
  for (guint i = 0; i < MIN (shape->n_cells, self->capacity); i++)
    {
      double value;
      BsCellKind kind = bs_cell_read (&self->cells[i], BS_DECIMAL_AUTO, &value);

      if (kind == BS_CELL_TEXT && shape->numeric[i] && bs_amount_parse (&(BsAmount){ 0 }, &self->cells[i]))
        kind = BS_CELL_NUMBER;
      if (kind == BS_CELL_TEXT && shape->numeric[i] && !bs_cell_is_ditto (&self->cells[i]))
        return FALSE;
      needs_number &= kind >= BS_CELL_MISSING;
    }
  return !needs_number;
}

/* Reads the line at `at` by itself, and returns whether it is a whole row. */
static gboolean
read_alone (BsScanner *self, const char *at, gboolean needs_number)
{
  const char *end = self->end;

  self->end = bs_line_end (at, end);
  self->alone = TRUE;
  read_cells (self, at);
  self->at = bs_line_skip_end (self->end, end);
  self->end = end;
  self->alone = FALSE;
  return has_shape (self, needs_number);
}

/* Reads again a row that has doubtful quotes, which must not swallow the cells or rows after them. Where one would, it
 * is text if it stands alone as a ditto mark does, and otherwise a fault. */
static G_NO_INLINE gboolean
review_quotes (BsScanner *self, const char *at)
{
  const char *quote = self->long_quote;
  gboolean swallows;

  if (self->fault.message)
    swallows = TRUE;
  else if (quote)
    swallows = read_alone (self, bs_line_start (quote, self->row_end), !self->has_ditto);
  else
    swallows = self->n_cells < self->shape->n_cells;

  g_clear_pointer (&self->fault.message, g_free);
  if (!swallows || !read_alone (self, at, FALSE))
    return read_cells (self, at);
  return self->has_ditto || fail_quote (self, quote ? quote : at);
}

/* Returns whether the row holds anything. */
static gboolean
read_row (BsScanner *self, const char *at)
{
  gboolean filled = read_cells (self, at);

  return G_UNLIKELY ((self->has_ditto || self->long_quote) && self->shape) ? review_quotes (self, at) : filled;
}

/* A spreadsheet's error values, such as #N/A and #DIV/0!, start like a comment but are cells. */
static gboolean
is_error_value (const char *at, const char *end)
{
  const char *word = at + 1;

  while (word < end && (g_ascii_isupper (*word) || *word == '/' || *word == '0'))
    word++;
  if (word - at == 4 && memcmp (at, "#N/A", 4) == 0)
    return TRUE;
  return word - at >= 4 && word < end && (*word == '!' || *word == '?');
}

/* Reads a line that starts with #, and returns whether it is a row. Prose has a space after the #, so then it takes a
 * number to make a row. */
static G_NO_INLINE gboolean
read_hashed (BsScanner *self, const char *at)
{
  gboolean spaced = ends_line (at + 1, self->end) || at[1] == ' ' || at[1] == '\t';

  if (self->in_preamble || (spaced && (self->separator == ' ' || !self->shape)))
    return FALSE;
  if (read_row (self, at))
    return self->shape ? has_shape (self, spaced) : self->n_cells > 1;
  g_clear_pointer (&self->fault.message, g_free);
  return FALSE;
}

/* Markdown's fence, as in ```csv, comes along when a table is copied from a web page. */
static inline gboolean
is_fence (const char *at, const char *end)
{
  if (end - at < 3 || memcmp (at, "```", 3) != 0)
    return FALSE;
  while (at < end && (*at == '`' || *at == ' ' || g_ascii_isalpha (*at)))
    at++;
  return ends_line (at, end);
}

/* Returns whether the line is a row. */
static gboolean
read_line (BsScanner *self)
{
  const char *at = skip_padding (self->at, self->end, self->separator);

  self->hashed = at < self->end && *at == '#' && !is_error_value (at, self->end);
  if (self->hashed)
    {
      if (read_hashed (self, at))
        return TRUE;
      self->comment = at;
      bs_line_list_add (&self->comments, (BsPlace){ at });
      self->at = bs_line_next (at, self->end);
    }
  else if (is_fence (at, self->end))
    self->at = bs_line_next (at, self->end);
  else if (read_row (self, at))
    return TRUE;
  else
    self->after_blank = TRUE;
  return FALSE;
}

gboolean
bs_scanner_next (BsScanner *self)
{
  self->after_blank = FALSE;
  self->comment = NULL;
  while (self->at < self->stop && !self->fault.message)
    {
      self->row = self->at;
      if (read_line (self))
        return TRUE;
    }
  return FALSE;
}
