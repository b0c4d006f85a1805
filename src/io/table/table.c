#include "io/table/table-private.h"

#define MAX_LISTED 40

static void
clear_table (BsTable *self)
{
  for (guint i = 0; i < self->n_columns; i++)
    g_free (self->columns[i].name);
  g_free (self->columns);
  g_free (self->note);
  g_free (self->codes);
  g_free (self->dated);
  bs_conventions_clear (&self->conventions);
  bs_workbook_unref (self->workbook);
  g_clear_pointer (&self->sample, bs_sample_free);
  g_bytes_unref (self->bytes);
  g_free (self->name);
}

BS_DEFINE_SHARED (BsTable, bs_table, clear_table)

const char *
bs_table_get_name (const BsTable *self)
{
  return self->name;
}

const BsTableLayout *
bs_table_get_layout (const BsTable *self)
{
  return &self->layout;
}

const BsConventions *
bs_table_get_conventions (const BsTable *self)
{
  return &self->conventions;
}

const char *
bs_table_get_note (const BsTable *self)
{
  return self->note;
}

guint
bs_table_get_n_columns (const BsTable *self)
{
  return self->n_columns;
}

const BsColumn *
bs_table_get_column (const BsTable *self, guint column)
{
  return &self->columns[column];
}

guint
bs_table_get_n_sampled_rows (const BsTable *self)
{
  return self->sample->rows->len - self->heading.data;
}

guint
bs_table_get_n_preview_rows (const BsTable *self)
{
  return MIN (bs_table_get_n_sampled_rows (self), BS_PREVIEW_ROWS);
}

static const BsCell *
preview_cell (const BsTable *self, guint row, guint column)
{
  return bs_sample_written_cell (self->sample, self->heading.data + row, column + self->layout.row_names);
}

char *
bs_table_dup_preview_cell (const BsTable *self, guint row, guint column)
{
  char *date = bs_table_dup_date (self, preview_cell (self, row, column), column);

  return date ? date : bs_cell_dup (preview_cell (self, row, column));
}

static gboolean
holds_totals (const BsTable *self, guint row)
{
  return bs_sample_row (self->sample, self->heading.data + row)->start >= self->totals;
}

double
bs_table_get_preview_number (const BsTable *self, guint row, guint column)
{
  double value;

  return !holds_totals (self, row)
                 && bs_table_accepts (self, bs_table_read_cell (self, preview_cell (self, row, column), column, &value))
             ? value
             : NAN;
}

gboolean
bs_table_preview_is_missing (const BsTable *self, guint row, guint column)
{
  return holds_totals (self, row) || bs_table_is_missing (self, preview_cell (self, row, column));
}

void
bs_table_get_preview_lines (const BsTable *self, gsize lines[BS_PREVIEW_ROWS])
{
  const char *counted = self->text;

  for (guint row = 0; row < bs_table_get_n_preview_rows (self); row++)
    {
      const char *start = bs_sample_row (self->sample, self->heading.data + row)->start;

      lines[row] = (row ? lines[row - 1] : 1) + bs_line_count (counted, start);
      counted = start;
    }
}

char *
bs_table_list_names (const char *const *names, guint n_names)
{
  GString *list = g_string_new (NULL);

  for (guint i = 0; i < MIN (n_names, MAX_LISTED); i++)
    {
      BsCell name = bs_cell_from_string (names[i]);
      g_autofree char *excerpt = bs_cell_excerpt (&name);
      g_string_append_printf (list, "%s“%s”", i ? ", " : "", excerpt);
    }
  return g_string_free (g_string_append (list, n_names > MAX_LISTED ? ", …" : ""), FALSE);
}

char *
bs_cell_dup_label (const BsCell *self)
{
  g_autofree char *text = bs_cell_dup (self);

  /* Composing takes quadratic time, and a text this long is no label. */
  if (g_str_is_ascii (text) || self->length > 1000)
    return g_steal_pointer (&text);

  g_autoptr (GString) spaced = g_string_new (NULL);
  for (const char *at = text; *at; at = g_utf8_next_char (at))
    {
      gunichar c = g_utf8_get_char (at);

      g_string_append_unichar (spaced, g_unichar_type (c) == G_UNICODE_SPACE_SEPARATOR ? ' ' : c);
    }
  return g_utf8_normalize (spaced->str, -1, G_NORMALIZE_NFC);
}

char *
bs_table_fold_name (const char *name)
{
  BsCell cell = bs_cell_from_string (name);

  bs_cell_trim (&cell);
  g_autofree char *label = bs_cell_dup_label (&cell);
  g_autoptr (GString) spaced = g_string_new (NULL);
  for (const char *at = label; *at; at++)
    if (!g_ascii_isspace (*at))
      g_string_append_c (spaced, *at);
    else if (!g_ascii_isspace (at[1]))
      g_string_append_c (spaced, ' ');
  return g_utf8_casefold (spaced->str, -1);
}

guint
bs_table_count_matches (const char *const *names, guint n_names, const char *name, guint *index)
{
  g_autofree char *wanted = bs_table_fold_name (name);
  guint n_exact = 0, n_folded = 0;

  for (guint i = 0; i < n_names; i++)
    {
      g_autofree char *folded = bs_table_fold_name (names[i]);
      gboolean exact = g_str_equal (names[i], name);

      if (!*folded || !g_str_equal (folded, wanted))
        continue;
      if (exact || !n_exact)
        *index = i;
      n_exact += exact;
      n_folded++;
    }
  return n_exact ? n_exact : n_folded;
}

gboolean
bs_table_find_column (const BsTable *self, const char *name, guint *column, GError **error)
{
  g_autofree char *wanted = g_strstrip (g_utf8_make_valid (name, -1));
  g_autofree const char **names = g_new (const char *, self->n_columns);
  guint64 number;

  for (guint i = 0; i < self->n_columns; i++)
    names[i] = self->columns[i].name;
  guint n_matches = bs_table_count_matches (names, self->n_columns, wanted, column);
  for (guint row = self->heading.data; n_matches == 0 && row-- > 0;)
    if (bs_heading_has_row (&self->heading, self->sample, row))
      {
        g_auto (GStrv) others = g_new0 (char *, self->n_columns + 1);

        for (guint i = 0; i < self->n_columns; i++)
          others[i] = bs_cell_dup (bs_sample_written_cell (self->sample, row, i));
        n_matches = bs_table_count_matches ((const char *const *) others, self->n_columns, wanted, column);
      }
  if (n_matches > 1)
    return bs_fail (error, _ ("%s: More than one column is named “%s”. Give its number instead."), self->name, wanted);
  if (n_matches == 1)
    return TRUE;

  if (g_ascii_string_to_unsigned (wanted, 10, 1, self->n_columns, &number, NULL))
    {
      *column = number - 1;
      return TRUE;
    }
  if (g_str_equal (names[0], "column 1") && !self->layout.header)
    return bs_fail_with (error, (BsRemedy){ "header", "yes" },
                         _ ("%s: There is no column “%s”. No header was found: give a number from 1 to %u, or say that "
                            "the first row is one."),
                         self->name, wanted, self->n_columns);
  g_autofree char *list = bs_table_list_names (names, self->n_columns);
  return bs_fail (error, _ ("%s: There is no column “%s”. The columns are %s."), self->name, wanted, list);
}

gboolean
bs_table_ask_header (const BsTable *self, const char *start, GError **error)
{
  BsFault fault = { { start },
                    -1,
                    BS_ERROR_AMBIGUOUS,
                    _ ("This row could be the header or data. Does it name the columns?"),
                    { "header", "yes|no" } };

  return bs_table_report (self, &fault, error);
}

gboolean
bs_table_check_unnamed (const BsTable *self, GError **error)
{
  return !self->heading.like_data
         || bs_table_ask_header (self, bs_sample_row (self->sample, self->heading.names)->start, error);
}
