/* The CSV has the table's rows in order, but none of its other lines, and its own quoting. So each of its rows is
 * looked for among the lines that are left, and the lines passed over are copied as they are. */
#include "io/table/in-place.h"

#include "io/table/lines.h"

#define BYTE_ORDER_MARK "\xef\xbb\xbf"

typedef struct
{
  const char *at, *end;
  char separator;
} Text;

typedef struct
{
  Text file, csv;
  guint width;     /* The table's own cells in a row. */
  gboolean ragged; /* A row may lack its last cells. */
  const char *copied;
  GString *out;
} Merge;

static Text
text_new (GBytes *bytes, char separator)
{
  gsize size, mark = strlen (BYTE_ORDER_MARK);
  const char *data = g_bytes_get_data (bytes, &size);

  return (Text){ size >= mark && memcmp (data, BYTE_ORDER_MARK, mark) == 0 ? data + mark : data, data + size,
                 separator };
}

static gboolean
at_line_end (const Text *self)
{
  return self->at == self->end || *self->at == '\n' || *self->at == '\r';
}

static void
next_line (Text *self)
{
  self->at = bs_line_next (self->at, self->end);
}

/* Goes to the separator or the line's end after a cell. */
static void
pass_cell (Text *self)
{
  while (self->at < self->end && *self->at == ' ')
    self->at++;
  while (self->at < self->end && *self->at == '"')
    {
      const char *closing = memchr (self->at + 1, '"', self->end - self->at - 1);

      self->at = closing ? closing + 1 : self->at + 1;
    }
  self->at = bs_line_find (self->at, self->end, self->separator);
}

/* Goes past at most `most` cells of a row, and returns how many there were. */
static guint
pass_cells (Text *self, guint most)
{
  guint n = 1;

  for (pass_cell (self); n < most && !at_line_end (self); n++)
    {
      self->at++;
      pass_cell (self);
    }
  return n;
}

/* The next character that copying a row cannot have added or removed, or 0 at the end. */
static gunichar
next_letter (Text *self, char other_separator)
{
  while (self->at < self->end)
    {
      gunichar c = g_utf8_get_char (self->at);

      self->at = g_utf8_next_char (self->at);
      if (c != '"' && c != '\'' && c != (gunichar) self->separator && c != (gunichar) other_separator
          && g_unichar_isgraph (c) && !g_unichar_isspace (c))
        return c;
    }
  return 0;
}

static gboolean
is_same_row (Text a, Text b)
{
  for (;;)
    {
      gunichar letter = next_letter (&a, b.separator);

      if (letter != next_letter (&b, a.separator))
        return FALSE;
      if (!letter)
        return TRUE;
    }
}

static void
copy_up_to (Merge *self, const char *place)
{
  g_string_append_len (self->out, self->copied, place - self->copied);
  self->copied = place;
}

/* Moves the CSV's next cell to the output. */
static void
move_cell (Merge *self)
{
  const char *cell = self->csv.at;

  pass_cell (&self->csv);

  gssize length = self->csv.at - cell;
  gboolean quoted = length && *cell != '"' && memchr (cell, self->file.separator, length);
  if (quoted)
    g_string_append_c (self->out, '"');
  g_string_append_len (self->out, cell, length);
  if (quoted)
    g_string_append_c (self->out, '"');
}

static void
move_rest_of_row (Merge *self)
{
  while (!at_line_end (&self->csv))
    {
      self->csv.at++;
      g_string_append_c (self->out, self->file.separator);
      move_cell (self);
    }
  next_line (&self->csv);
}

/* For a table that has none. It ends as the file's next line does. */
static void
add_header (Merge *self)
{
  const char *ending = bs_line_end (self->file.at, self->file.end), *next = bs_line_skip_end (ending, self->file.end);

  copy_up_to (self, self->file.at);
  move_cell (self);
  move_rest_of_row (self);
  if (next > ending)
    g_string_append_len (self->out, ending, next - ending);
  else
    g_string_append_c (self->out, '\n');
}

static gboolean
merge_row (Merge *self)
{
  Text wanted = self->csv;

  pass_cells (&self->csv, self->width);
  wanted.end = self->csv.at;
  for (; self->file.at < self->file.end; next_line (&self->file))
    {
      Text after = self->file;
      guint n_cells = pass_cells (&after, self->width);

      if (!is_same_row ((Text){ self->file.at, after.at, after.separator }, wanted))
        continue;
      copy_up_to (self, after.at);
      for (; self->ragged && n_cells < self->width; n_cells++)
        g_string_append_c (self->out, after.separator);
      move_rest_of_row (self);
      next_line (&after);
      self->file = after;
      return TRUE;
    }
  return FALSE;
}

static guint
line_number (Text text, const char *place)
{
  guint line = 1;

  for (; text.at < place; next_line (&text))
    line++;
  return line;
}

GBytes *
bs_table_add_in_place (const BsTable *table, GBytes *original, GBytes *csv, GError **error)
{
  const BsTableLayout *layout = bs_table_get_layout (table);
  const char *name = bs_table_get_name (table), *start = g_bytes_get_data (original, NULL);
  g_autoptr (GString) out = g_string_new (NULL);
  Merge merge = { text_new (original, layout->separator),
                  text_new (csv, ';'),
                  layout->row_names + bs_table_get_n_columns (table),
                  !layout->row_names,
                  start,
                  out };
  Text top = merge.file, header = merge.csv;

  if (!start || layout->separator == ' ' || !g_utf8_validate_len (start, g_bytes_get_size (original), NULL))
    {
      bs_fail (error,
               _ ("%s: Columns can be added in place only to a table in UTF-8 whose cells are not separated by spaces. "
                  "Choose another name."),
               name);
      return NULL;
    }
  if (pass_cells (&header, G_MAXUINT) <= merge.width)
    merge.csv.separator = ',';
  /* One column has no separator of its own yet. */
  if (merge.width == 1 && !memchr (start, layout->separator, g_bytes_get_size (original)))
    merge.file.separator = merge.csv.separator;

  for (guint i = 0; i < layout->n_skipped; i++)
    next_line (&merge.file);
  if (!layout->header)
    add_header (&merge);
  while (merge.csv.at < merge.csv.end)
    {
      const char *from = merge.file.at;

      if (merge_row (&merge))
        continue;
      bs_fail (error,
               _ ("%s, line %u: The new cells cannot be added in place without changing the table. Choose another "
                  "name."),
               name, line_number (top, from));
      return NULL;
    }
  copy_up_to (&merge, merge.file.end);
  return g_string_free_to_bytes (g_steal_pointer (&out));
}
