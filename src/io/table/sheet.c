/* A workbook's sheet as a table. Its first rows become a text, as if it had been saved with tabs between the cells, so
 * that one set of rules finds the header and the columns. */
#include "io/table/table-private.h"

#define MAX_HEAD_SIZE (16 << 20)

static gboolean
find_sheet (BsTable *self, const char *name, GError **error)
{
  const char *const *names = bs_workbook_get_sheets (self->workbook);
  guint n = g_strv_length ((GStrv) names);
  g_autofree char *wanted = g_utf8_make_valid (name, -1);
  guint64 number;

  if (bs_table_count_matches (names, n, wanted, &self->sheet))
    return TRUE;
  if (g_ascii_string_to_unsigned (wanted, 10, 1, n, &number, NULL))
    {
      self->sheet = number - 1;
      return TRUE;
    }

  g_autofree char *list = bs_table_list_names (names, n);
  return bs_fail (error, _ ("%s: There is no sheet “%s”. The sheets are %s."), self->name, wanted, list);
}

static gboolean
find_only_table (BsTable *self, BsProgress *progress, GError **error)
{
  const char *const *sheets = bs_workbook_get_sheets (self->workbook);
  g_autoptr (GPtrArray) names = g_ptr_array_new ();

  self->sheet = bs_workbook_propose_sheet (self->workbook, progress);
  for (guint i = self->sheet; sheets[i]; i++)
    if (i == self->sheet || bs_workbook_holds_table (self->workbook, i, progress))
      g_ptr_array_add (names, (char *) sheets[i]);
  if (names->len == 1)
    return TRUE;

  g_autofree char *list = bs_table_list_names ((const char *const *) names->pdata, names->len);
  g_set_error (error, BS_ERROR, BS_ERROR_AMBIGUOUS, _ ("%s: Several sheets hold a table: %s. Which one is meant?"),
               self->name, list);
  return bs_suggest (error, (BsRemedy){ "sheet", "NAME" });
}

gboolean
bs_table_choose_sheet (BsTable *self, GBytes *bytes, const BsTableOptions *options, BsProgress *progress,
                       GError **error)
{
  self->workbook = options->workbook ? bs_workbook_ref (options->workbook)
                                     : bs_workbook_open (bytes, NULL, self->name, progress, error);
  if (!self->workbook
      || !(options->sheet ? find_sheet (self, options->sheet, error) : find_only_table (self, progress, error)))
    return FALSE;
  if (bs_workbook_get_sheets (self->workbook)[1])
    {
      BsCell sheet = bs_cell_from_string (bs_workbook_get_sheets (self->workbook)[self->sheet]);
      g_autofree char *file = self->name, *excerpt = bs_cell_excerpt (&sheet);

      self->name = g_strdup_printf (_ ("%s, sheet “%s”"), file, excerpt);
    }
  return TRUE;
}

gboolean
bs_table_read_sheet (const BsTable *self, BsSheetRowFunc visit, gpointer data, BsProgress *progress, GError **error)
{
  if (bs_workbook_read_sheet (self->workbook, self->sheet, self->decimal_mark, visit, data, progress, error))
    return TRUE;
  g_prefix_error (error, "%s: ", self->name);
  return FALSE;
}

char *
bs_table_dup_date (const BsTable *self, const BsCell *cell, guint column)
{
  BsDecimal decimal = self->decimal_mark == ',' ? BS_DECIMAL_COMMA : BS_DECIMAL_POINT;
  double serial;

  return self->columns[column].dated && bs_cell_read (cell, decimal, &serial) == BS_CELL_NUMBER
             ? bs_workbook_format_date (self->workbook, serial)
             : NULL;
}

typedef struct
{
  BsTable *table;
  GArray *rows; /* BsSheetRow, each with a line of its own. */
  guint n_sampled, width;
  gsize size;
} Head;

/* Of the lines that are to be skipped, only the last are ever shown. */
static gboolean
keep_row (const BsSheetRow *row, gpointer data)
{
  Head *head = data;
  BsSheetRow copy = *row;
  gboolean skipped = row->number <= head->table->skip;

  if (skipped && (row->number + BS_PREVIEW_ROWS <= head->table->skip || head->size > MAX_HEAD_SIZE / 2))
    return TRUE;
  copy.line = g_string_new_len (row->line->str, (gssize) row->line->len);
  g_array_append_val (head->rows, copy);
  head->size += row->line->len;
  if (skipped)
    return TRUE;
  head->width = MAX (head->width, row->n_cells);
  memcpy (head->table->dated, row->dated, row->n_cells);
  head->table->uncalculated |= row->uncalculated;
  return ++head->n_sampled < BS_SAMPLE_ROWS && head->size < MAX_HEAD_SIZE;
}

gboolean
bs_table_decode_sheet (BsTable *self, BsDecimal decimal, BsProgress *progress, GError **error)
{
  g_autoptr (GArray) rows = g_array_new (FALSE, FALSE, sizeof (BsSheetRow));
  GString *text = g_string_new (NULL);
  Head head = { self, rows };
  gsize line = 1;

  self->dated = g_new0 (guint8, BS_MAX_SHEET_COLUMNS);
  self->decimal_mark = decimal == BS_DECIMAL_COMMA ? ',' : '.';

  gboolean good = bs_table_read_sheet (self, keep_row, &head, progress, error);
  for (guint i = 0; i < rows->len; i++)
    {
      BsSheetRow *row = &g_array_index (rows, BsSheetRow, i);

      for (; line < row->number; line++)
        g_string_append_c (text, '\n');
      g_string_append_len (text, row->line->str, (gssize) row->line->len);
      for (guint n = row->n_cells; n < head.width; n++)
        g_string_append_c (text, '\t');
      g_string_free (row->line, TRUE);
    }
  g_string_append_c (text, '\n');
  self->marked = !g_str_is_ascii (text->str);
  self->bytes = g_string_free_to_bytes (text);
  self->text = g_bytes_get_data (self->bytes, NULL);
  self->end = self->text + g_bytes_get_size (self->bytes);
  return good;
}
