#include "io/table/totals.h"

#include "io/table/table-private.h"

typedef enum
{
  LINE_EMPTY,
  LINE_ROW,
  LINE_DOUBTFUL, /* Its word could be a name, so it counts only beside a line of the next kind. */
  LINE_TOTALS,
} LineKind;

static gboolean
is_among (const BsCell *cell, const char *const *words)
{
  guint length = cell->length - (cell->length && strchr (":.", cell->text[cell->length - 1]));

  for (; *words; words++)
    if (length == strlen (*words) && g_ascii_strncasecmp (cell->text, *words, length) == 0)
      return TRUE;
  return FALSE;
}

static LineKind
judge_word (const BsCell *cell)
{
  static const char *const sure[] = { "total",  "totals", "grand total", "sum",  "summe",
                                      "gesamt", "합계",   "총계",        "mean", "average",
                                      "avg",    "median", "mittelwert",  "평균", NULL };
  static const char *const doubtful[] = { "sd",       "std",   "stdev",    "std dev", "std. dev", "standard deviation",
                                          "variance", "min",   "minimum",  "max",     "maximum",  "range",
                                          "n",        "count", "표준편차", "최소",    "최대",     NULL };

  return is_among (cell, sure) ? LINE_TOTALS : is_among (cell, doubtful) ? LINE_DOUBTFUL : LINE_ROW;
}

gboolean
bs_sheet_line_names_totals (const char *line)
{
  while (*line == '\t')
    line++;
  return !g_ascii_isdigit (*line) && judge_word (&(BsCell){ line, strcspn (line, "\t") }) != LINE_ROW;
}

static gboolean
is_known_label (const BsTable *self, const BsCell *cell, guint column, const char *before)
{
  double value;

  if (bs_cell_read (cell, BS_DECIMAL_AUTO, &value) != BS_CELL_TEXT)
    return FALSE;
  for (guint row = self->heading.data; row < self->sample->rows->len; row++)
    if (bs_sample_row (self->sample, row)->start < before
        && bs_cell_equal (bs_sample_cell (self->sample, row, column), cell))
      return TRUE;
  return FALSE;
}

static gboolean
has_word (const char *top, const char *end, const BsCell *word, char separator)
{
  const char bounds[] = { '"', '\r', '\n', ' ', separator, '\0' };

  for (const char *at = top; (at = memchr (at, *word->text, end - at)); at++)
    if (end - at > (gssize) word->length && memcmp (at, word->text, word->length) == 0
        && (at == top || strchr (bounds, at[-1])) && strchr (bounds, at[word->length]))
      return TRUE;
  return FALSE;
}

/* A line is a row like any other if an earlier one has its word too, or one of its labels. */
static LineKind
judge_line (const BsTable *self, const char *top, const char *at, const char *end, const char *sampled)
{
  const BsSample *sample = self->sample;
  g_autofree BsCell *cells = g_new (BsCell, sample->width);
  BsScanner scanner = { at, end, end, sample->separator, sample->wide_gaps, cells, sample->width, &sample->shape };
  guint n_cells = bs_scanner_next (&scanner) ? MIN (scanner.n_cells, sample->width) : 0, first = 0;

  g_free (scanner.fault.message);
  if (!n_cells)
    return LINE_EMPTY;
  while (first < n_cells && !cells[first].length)
    first++;
  if (sampled <= bs_sample_row (sample, self->heading.data)->start || first == n_cells
      || judge_word (&cells[first]) == LINE_ROW)
    return LINE_ROW;
  for (guint i = first + 1; i < n_cells; i++)
    if (is_known_label (self, &cells[i], i, sampled))
      return LINE_ROW;
  return has_word (top, at, &cells[first], sample->separator) ? LINE_ROW : judge_word (&cells[first]);
}

const char *
bs_table_find_totals (const BsTable *self, const char *top, const char *first, const char *end, const char *sampled)
{
  const char *start = end;
  gboolean sure = FALSE;
  guint n_rows = 0;

  for (const char *at = end, *stop = end; at > first && n_rows < BS_MAX_TOTALS_ROWS; stop = at)
    {
      at = bs_line_start (first, at - 1);

      LineKind kind = judge_line (self, top, at, stop, sampled ? sampled : at);
      if (kind == LINE_ROW)
        break;
      if (kind == LINE_EMPTY)
        continue;
      start = at;
      sure |= kind == LINE_TOTALS;
      n_rows++;
    }
  return sure ? start : end;
}
