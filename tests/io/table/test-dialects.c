/* Writes random tables as other programs do, reads back every cell, and accounts for every line. */
#include "io/table/extract.h"

#define N_TABLES 150
#define MAX_ROWS 40
#define MAX_COLUMNS 6

typedef struct
{
  const char *name, *separator, *line_end;
  char mark;
  gboolean quotes_text, row_names;
  gboolean spaces; /* An empty cell cannot be written. */
} Dialect;

static const Dialect dialects[] = {
  { "csv", ",", "\n", '.' },
  { "excel", ",", "\r\n", '.' },
  { "semicolons", ";", "\r\n", ',' },
  { "pasted", "\t", "\n", '.' },
  { "pasted-commas", "\t", "\r", ',' },
  { "bars", " | ", "\n", '.' },
  { "quoted-csv", ",", "\n", '.', TRUE },
  { "r-tabs", "\t", "\n", '.', TRUE, TRUE },
  { "r-table", " ", "\n", '.', TRUE, TRUE, TRUE },
  { "r-table-commas", " ", "\n", ',', TRUE, TRUE, TRUE },
  { "r-table-unnamed", " ", "\n", '.', TRUE, FALSE, TRUE },
  { "r-table-unquoted", " ", "\n", '.', FALSE, TRUE, TRUE },
  { "spaces", " ", "\n", '.', FALSE, FALSE, TRUE },
  { "aligned", "   ", "\n", '.', FALSE, FALSE, TRUE },
};

typedef enum
{
  WHOLE,
  DECIMAL,
  LABEL,
  NOTE,
  ID,
} Content;

typedef struct
{
  const Dialect *dialect;
  GRand *random;
  GString *text;
  guint n_rows, n_columns, n_titles, n_comments;
  Content contents[MAX_COLUMNS];
  char cells[MAX_ROWS][MAX_COLUMNS][32];
  double values[MAX_ROWS][MAX_COLUMNS]; /* NaN unless the cell is a number. */
} Writer;

#define PICK(self, list) (list)[g_rand_int_range ((self)->random, 0, G_N_ELEMENTS (list))]

static const char *const names[MAX_COLUMNS] = { "first", "body mass", "x3", "길이", "gap (mm)", "Last" };

static gboolean
one_in (Writer *self, int n)
{
  return g_rand_int_range (self->random, 0, n) == 0;
}

static void
write_cell (Writer *self, const char *cell, gboolean is_text, gboolean last)
{
  const Dialect *dialect = self->dialect;
  gboolean quoted = is_text && (dialect->quotes_text || strstr (cell, dialect->separator) || strpbrk (cell, "\"\n"));
  g_autoptr (GString) escaped = g_string_new (cell);

  g_string_replace (escaped, "\"", "\"\"", 0);
  g_string_append_printf (self->text, quoted ? "\"%s\"" : "%s", escaped->str);
  g_string_append (self->text, last ? dialect->line_end : dialect->separator);
}

static void
write_line (Writer *self, const char *line, guint *count)
{
  g_string_append_printf (self->text, "%s%s", line, self->dialect->line_end);
  (*count)++;
}

/* The first two rows have no gaps, so that no column is without values. Returns whether the cell is text. */
static gboolean
invent_cell (Writer *self, guint row, guint column)
{
  static const char *const labels[] = { "bass", "sea trout", "연어" };
  static const char *const notes[] = { "fine", "wet, cold", "a;b", "5\" long", "two\nlines", "#2 net", "it's 3 m" };
  static const char *const gaps[] = { "NA", "#N/A", "nan" };
  char *cell = self->cells[row][column];
  gsize size = sizeof self->cells[row][column];
  int whole = g_rand_int_range (self->random, one_in (self, 9) ? -999 : 0, 1000);
  int cents = g_rand_int_range (self->random, 0, 100);
  Content content = self->contents[column];

  self->values[row][column] = NAN;
  if (row > 1 && content != ID && one_in (self, 12))
    {
      g_strlcpy (cell, column > 0 && !self->dialect->spaces && one_in (self, 2) ? "" : PICK (self, gaps), size);
      return FALSE;
    }
  if (content == WHOLE)
    {
      g_snprintf (cell, size, "%d", whole);
      self->values[row][column] = whole;
    }
  else if (content == DECIMAL)
    {
      g_snprintf (cell, size, "%d%c%02d", ABS (whole), self->dialect->mark, cents);
      self->values[row][column] = (100 * ABS (whole) + cents) / 100.0;
    }
  else if (content == ID)
    g_snprintf (cell, size, "%c%u", one_in (self, 2) ? '#' : 's', row);
  else
    g_strlcpy (cell, content == LABEL ? PICK (self, labels) : PICK (self, notes), size);
  return content >= LABEL;
}

static void
write_table (Writer *self)
{
  static const char *const comments[] = { "# rinsed", "# run 2", "#see \"notes", "# wet, cold; late", "#" };

  self->n_rows = g_rand_int_range (self->random, 4, MAX_ROWS + 1);
  self->n_columns = g_rand_int_range (self->random, 2, MAX_COLUMNS + 1);
  for (guint i = 0; i < self->n_columns; i++)
    self->contents[i] = g_rand_int_range (self->random, WHOLE, i == 0 ? ID + 1 : ID);
  self->contents[g_rand_int_range (self->random, 1, (int) self->n_columns)] = one_in (self, 2) ? WHOLE : DECIMAL;

  if (one_in (self, 4))
    write_line (self, PICK (self, comments), &self->n_titles);
  if (one_in (self, 4))
    {
      write_line (self, "Catch of the week", &self->n_titles);
      write_line (self, "", &self->n_titles);
    }
  for (guint i = 0; i < self->n_columns; i++)
    write_cell (self, names[i], TRUE, i + 1 == self->n_columns);
  for (guint row = 0; row < self->n_rows; row++)
    {
      g_autofree char *row_name = g_strdup_printf ("%u", row + 1);

      if (one_in (self, 20))
        write_line (self, PICK (self, comments), &self->n_comments);
      if (one_in (self, 20))
        g_string_append (self->text, self->dialect->line_end);
      if (self->dialect->row_names)
        write_cell (self, row_name, TRUE, FALSE);
      for (guint i = 0; i < self->n_columns; i++)
        {
          gboolean is_text = invent_cell (self, row, i);

          write_cell (self, self->cells[row][i], is_text, i + 1 == self->n_columns);
        }
    }
}

static gboolean
has_cells (const Writer *self, const BsTable *table, guint column)
{
  gboolean same = g_str_equal (bs_table_get_column (table, column)->name, names[column]);

  for (guint row = 0; row < self->n_rows; row++)
    {
      g_autofree char *cell = bs_table_dup_preview_cell (table, row, column);

      same &= g_str_equal (cell, self->cells[row][column]);
    }
  return same;
}

static gboolean
has_numbers (const Writer *self, const BsTable *table, guint column)
{
  g_autoptr (BsExtract) extract = bs_table_extract (table, &(BsSelection){ &column, 1 }, NULL, NULL);
  gsize n_read = 0;

  if (!extract || extract->n_rows + extract->n_dropped != self->n_rows)
    return FALSE;
  for (guint row = 0; row < self->n_rows; row++)
    if (!isnan (self->values[row][column])
        && (n_read == extract->n_rows || extract->rows[0]->values[n_read++] != self->values[row][column]))
      return FALSE;
  return n_read == extract->n_rows;
}

/* With the header and the rows found, these are all the lines that are left, but for empty ones. */
static gboolean
counts_skipped (const Writer *self, const BsTable *table)
{
  const BsTableLayout *layout = bs_table_get_layout (table);

  return layout->n_skipped == self->n_titles && layout->n_comments == self->n_comments
         && (bs_table_get_note (table) != NULL) == (self->n_comments > 0);
}

static void
test_dialect (gconstpointer dialect)
{
  for (guint seed = 0; seed < N_TABLES; seed++)
    {
      g_autoptr (GRand) random = g_rand_new_with_seed (seed);
      g_autoptr (GString) text = g_string_new (NULL);
      Writer writer = { dialect, random, text };

      write_table (&writer);
      g_autoptr (GBytes) bytes = g_bytes_new (text->str, text->len);
      g_autoptr (BsTable) table = bs_table_open (bytes, "t.csv", NULL, NULL, NULL);
      gboolean same = table && bs_table_get_n_columns (table) == writer.n_columns
                      && bs_table_get_n_sampled_rows (table) == writer.n_rows && counts_skipped (&writer, table);

      for (guint i = 0; same && i < writer.n_columns; i++)
        same = has_cells (&writer, table, i) && (writer.contents[i] >= LABEL || has_numbers (&writer, table, i));
      if (!same)
        g_error ("Table %u was misread:\n%s", seed, text->str);
    }
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  for (guint i = 0; i < G_N_ELEMENTS (dialects); i++)
    {
      g_autofree char *path = g_strconcat ("/dialects/", dialects[i].name, NULL);

      g_test_add_data_func (path, &dialects[i], test_dialect);
    }
  return g_test_run ();
}
