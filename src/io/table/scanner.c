#include "io/table/scanner.h"

#define EACH_BYTE(byte) (0x0101010101010101 * (guint64) (guchar) (byte))

/* Sets the top bit of the lowest byte of `word` that equals `byte`, and of no lower one. */
static inline guint64
match (guint64 word, char byte)
{
  word ^= EACH_BYTE (byte);
  return (word - EACH_BYTE (1)) & ~word & EACH_BYTE (0x80);
}

/* Finds the next `separator` or line end, eight bytes at a time. */
static inline const char *
find_break (const char *at, const char *end, char separator)
{
  for (guint64 word; end - at >= 8; at += 8)
    {
      memcpy (&word, at, 8);
      word = GUINT64_FROM_LE (word);
      guint64 found = match (word, separator) | match (word, '\n') | match (word, '\r');
      if (found)
        return at + __builtin_ctzll (found) / 8;
    }
  while (at < end && *at != separator && *at != '\n' && *at != '\r')
    at++;
  return at;
}

const char *
bs_line_end (const char *at, const char *end)
{
  return find_break (at, end, '\n');
}

static inline const char *
skip_line_end (const char *at, const char *end)
{
  return at == end ? at : at + 1 + (*at == '\r' && at + 1 < end && at[1] == '\n');
}

const char *
bs_line_next (const char *at, const char *end)
{
  return skip_line_end (bs_line_end (at, end), end);
}

gsize
bs_line_count (const char *start, const char *end)
{
  gsize count = 0;

  for (const char *at = start; (at = bs_line_end (at, end)) < end; at = skip_line_end (at, end))
    count++;
  return count;
}

gboolean
bs_scanner_fail (BsScanner *self, const char *at, int column, const char *format, ...)
{
  va_list arguments;

  va_start (arguments, format);
  self->fault = (BsFault){ at, column, BS_ERROR_INPUT, g_strdup_vprintf (format, arguments) };
  va_end (arguments);
  return FALSE;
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

/* Returns the place after a quoted cell. If more text follows its closing quote on the same line, the quotes are
 * ordinary characters and the result is `open`. On a later line, that quote opens another cell, which is a fault. */
static const char *
read_quoted (BsScanner *self, const char *open, BsCell *cell)
{
  const char *end = self->end, *close = open + 1;
  gboolean escaped = FALSE;

  for (; (close = memchr (close, '"', end - close)) && close + 1 < end && close[1] == '"'; close += 2)
    escaped = TRUE;
  if (close)
    {
      const char *after = skip_padding (close + 1, end, self->separator);
      if (ends_line (after, end) || *after == self->separator || (self->separator == ' ' && after > close + 1))
        {
          *cell = (BsCell){ open + 1, close - open - 1, escaped };
          return self->separator == ' ' ? close + 1 : after;
        }
      if (bs_line_end (open, close) == close)
        return open;
    }
  bs_scanner_fail (self, open, -1, _ ("A quote opens here and is not closed at the end of a cell."));
  return NULL;
}

/* A spreadsheet's error values, such as #N/A and #DIV/0!, start like a comment but are cells. */
static gboolean
is_comment (const BsScanner *self, const char *at)
{
  const char *word = at + 1;

  while (word < self->end && (g_ascii_isupper (*word) || *word == '/' || *word == '0'))
    word++;
  if (word - at == 4 && memcmp (at, "#N/A", 4) == 0)
    return FALSE;
  return word - at < 4 || word == self->end || (*word != '!' && *word != '?');
}

static inline gboolean
is_graphic (char c)
{
  return (signed char) c > ' ';
}

/* Reads any cell, and returns the place after it or NULL. */
static G_NO_INLINE const char *
read_cell (BsScanner *self, const char *start, BsCell *cell)
{
  start = skip_padding (start, self->end, self->separator);

  const char *at = start < self->end && *start == '"' ? read_quoted (self, start, cell) : start;
  if (at == start)
    {
      at = self->separator == ' ' ? find_gap (self, at) : find_break (at, self->end, self->separator);
      *cell = (BsCell){ start, at - start, FALSE };
    }
  if (!at)
    return NULL;
  if (cell->length && !(is_graphic (cell->text[0]) && is_graphic (cell->text[cell->length - 1])))
    bs_cell_trim (cell);
  if (self->separator != ' ')
    return at;

  /* Spaces at the end of a line start no further cell. */
  const char *next = skip_padding (at, self->end, ' ');
  return ends_line (next, self->end) ? next : at;
}

/* Returns whether the row holds anything. */
static inline gboolean
read_row (BsScanner *self, const char *at)
{
  const char *end = self->end, separator = self->separator;
  BsCell *cells = self->cells, spare;
  guint n_cells = 0, capacity = self->capacity, filled = 0;

  self->extra.length = 0;
  for (;; at++)
    {
      BsCell *cell = n_cells < capacity ? &cells[n_cells] : &spare;
      const char *start = at;

      /* Most cells have neither quotes nor spaces round them. */
      if (G_LIKELY (at < end && (signed char) *at > '"' && separator != ' '
                    && (at = find_break (at, end, separator)) > start && is_graphic (at[-1])))
        {
          *cell = (BsCell){ start, at - start, FALSE };
          filled = TRUE;
        }
      else if ((at = read_cell (self, start, cell)))
        filled |= cell->length;
      else
        return FALSE;

      if (n_cells++ >= capacity && !self->extra.length)
        self->extra = spare;
      if (ends_line (at, end))
        break;
    }
  self->n_cells = n_cells;
  self->at = skip_line_end (at, end);
  return filled != 0;
}

gboolean
bs_scanner_next (BsScanner *self)
{
  self->after_blank = FALSE;
  self->comment = NULL;
  while (self->at < self->stop && !self->fault.message)
    {
      const char *at = skip_padding (self->at, self->end, self->separator);

      self->row = self->at;
      if (at < self->end && *at == '#' && is_comment (self, at))
        {
          self->comment = at;
          self->n_comments++;
          self->at = bs_line_next (at, self->end);
        }
      else if (self->end - at >= 3 && memcmp (at, "```", 3) == 0)
        /* Markdown's fence comes along when a table is copied from a web page. */
        self->at = bs_line_next (at, self->end);
      else if (read_row (self, at))
        return TRUE;
      else
        self->after_blank = TRUE;
    }
  return FALSE;
}
