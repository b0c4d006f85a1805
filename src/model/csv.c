#include "model/csv.h"

#include "model/amount.h"

void
bs_csv_begin_cell (BsCsv *self)
{
  if (self->n_cells++)
    g_string_append_c (self->text, self->separator);
}

/* Spreadsheets skip spaces before a formula, and those for East Asia take full-width signs too. */
static gboolean
starts_formula (BsCell cell)
{
  if (cell.length && (cell.text[0] == '\t' || cell.text[0] == '\r'))
    return TRUE;
  if (cell.length && g_ascii_isalnum (cell.text[0]))
    return FALSE;
  bs_cell_trim (&cell);
  gunichar first = cell.length ? g_utf8_get_char (cell.text) : 0;
  first -= first > 0xff00 && first < 0xff5f ? 0xfee0 : 0;
  return first == '=' || first == '@' || ((first == '+' || first == '-') && !bs_amount_parse (&(BsAmount){ 0 }, &cell));
}

/* Other separators are quoted too, for the sake of programs that have to guess which one is in use. */
static gboolean
needs_quotes (const BsCsv *self, const BsCell *cell)
{
  for (guint i = 0; i < cell->length; i++)
    {
      char c = cell->text[i];
      if (c == self->separator || c == '"' || c == ';' || (guchar) c < ' ' || (c == '#' && i == 0)
          || (c == ',' && !bs_cell_is_number (cell)))
        return TRUE;
    }
  return FALSE;
}

void
bs_csv_add_cell (BsCsv *self, const BsCell *cell)
{
  gboolean quoted = needs_quotes (self, cell);

  bs_csv_begin_cell (self);
  if (quoted)
    g_string_append_c (self->text, '"');
  if (starts_formula (*cell))
    g_string_append_c (self->text, '\'');
  if (!quoted || cell->escaped)
    g_string_append_len (self->text, cell->text, cell->length);
  else
    for (guint i = 0; i < cell->length; i++)
      g_string_append_len (self->text, cell->text[i] == '"' ? "\"\"" : &cell->text[i], 1 + (cell->text[i] == '"'));
  if (quoted)
    g_string_append_c (self->text, '"');
}

void
bs_csv_add_text (BsCsv *self, const char *text)
{
  BsCell cell = bs_cell_from_string (text);

  bs_csv_add_cell (self, &cell);
}

void
bs_csv_add_number (BsCsv *self, double value)
{
  gboolean quoted = self->decimal_mark == self->separator;

  bs_csv_begin_cell (self);
  if (!isfinite (value))
    return;
  if (quoted)
    g_string_append_c (self->text, '"');
  bs_cell_append_number (self->text, value, self->decimal_mark);
  if (quoted)
    g_string_append_c (self->text, '"');
}

void
bs_csv_end_row (BsCsv *self)
{
  g_string_append_c (self->text, '\n');
  self->n_cells = 0;
}
