#include "app/dialogs/import/preview-lines.h"

#include "model/names.h"

static void
clear_line (gpointer data)
{
  BsPreviewLine *self = data;

  g_free (self->text);
  g_strfreev (self->cells);
  g_free (self->reason);
}

/* Adds the line in its place if it is not there yet. */
static BsPreviewLine *
find_line (GArray *lines, gsize number)
{
  guint i = 0;

  while (i < lines->len && g_array_index (lines, BsPreviewLine, i).number < number)
    i++;
  if (i == lines->len || g_array_index (lines, BsPreviewLine, i).number > number)
    g_array_insert_vals (lines, i, &(BsPreviewLine){ number, -1 }, 1);
  return &g_array_index (lines, BsPreviewLine, i);
}

static BsPreviewLine *
set_aside (GArray *lines, const BsAside *aside)
{
  BsPreviewLine *line = find_line (lines, aside->line);
  g_autofree char *earlier = line->reason;

  line->reason = earlier ? g_strconcat (earlier, "; ", aside->reason, NULL) : g_strdup (aside->reason);
  line->whole = aside->column < 0;
  return line;
}

GArray *
bs_preview_lines_new (const BsTable *table, const GPtrArray *left_out)
{
  GArray *lines = g_array_new (FALSE, FALSE, sizeof (BsPreviewLine));
  g_autoptr (GPtrArray) skipped = bs_table_list_skipped (table);
  gsize numbers[BS_PREVIEW_ROWS];

  g_array_set_clear_func (lines, clear_line);
  bs_table_get_preview_lines (table, numbers);
  for (guint row = 0; row < bs_table_get_n_preview_rows (table); row++)
    find_line (lines, numbers[row])->row = (int) row;
  for (guint i = 0; i < skipped->len; i++)
    {
      const BsAside *aside = skipped->pdata[i];
      BsPreviewLine *line = set_aside (lines, aside);

      if (!line->text)
        line->text = bs_text_flatten (aside->text);
    }
  for (guint i = 0; left_out && i < left_out->len; i++)
    {
      const BsAside *aside = left_out->pdata[i];
      BsPreviewLine *line = set_aside (lines, aside);

      if (line->row < 0 && !line->cells)
        line->cells = g_strsplit (aside->text, "\t", -1);
    }
  return lines;
}

char *
bs_preview_line_dup_cell (const BsPreviewLine *self, const BsTable *table, guint column)
{
  if (self->row >= 0)
    return bs_table_dup_preview_cell (table, self->row, column);
  return self->cells && column < g_strv_length (self->cells) ? g_strdup (self->cells[column]) : NULL;
}
