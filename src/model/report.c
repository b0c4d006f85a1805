#include "model/report.h"

#include "model/numbers.h"

static void
clear_block (gpointer block)
{
  g_clear_pointer (&((BsBlock *) block)->cells, g_array_unref);
}

BsReport *
bs_report_new (int digits)
{
  BsReport *self = g_new (BsReport, 1);

  *self = (BsReport){ g_array_new (FALSE, FALSE, sizeof (BsBlock)), g_string_chunk_new (1024), digits };
  g_array_set_clear_func (self->blocks, clear_block);
  return self;
}

BsReport *
bs_report_new_working (const BsScene *scene)
{
  BsReport *self = bs_report_new (scene->view.digits);
  const GPtrArray *warnings = scene->solution->warnings;

  scene->solution->problem->kind->working (scene, self);
  if (warnings->len)
    bs_report_heading (self, "%s", _ ("Take note"));
  for (guint i = 0; i < warnings->len; i++)
    bs_report_text (self, "%s", (const char *) warnings->pdata[i]);
  return self;
}

BsReport *
bs_report_new_probe (const BsScene *scene)
{
  const BsKind *kind = scene->solution->problem->kind;
  BsReport *self = bs_report_new (scene->view.digits);
  g_autofree char *label = NULL, *text = NULL;
  double x[BS_MAX_FEATURES];

  kind->find_probe (scene, x, &label, &text);
  kind->work_probe (scene, x, self);
  return self;
}

void
bs_report_free (BsReport *self)
{
  g_array_unref (self->blocks);
  g_string_chunk_free (self->strings);
  g_free (self);
}

G_GNUC_PRINTF (3, 0)
static void
add_words (BsReport *self, BsBlockType type, const char *format, va_list arguments)
{
  g_autofree char *text = g_strdup_vprintf (format, arguments);
  BsBlock block = { type, g_string_chunk_insert (self->strings, text) };

  g_array_append_val (self->blocks, block);
}

void
bs_report_heading (BsReport *self, const char *format, ...)
{
  va_list arguments;

  va_start (arguments, format);
  add_words (self, BS_BLOCK_HEADING, format, arguments);
  va_end (arguments);
}

void
bs_report_text (BsReport *self, const char *format, ...)
{
  va_list arguments;

  va_start (arguments, format);
  add_words (self, BS_BLOCK_TEXT, format, arguments);
  va_end (arguments);
}

void
bs_report_verdict (BsReport *self, const char *heading, const char *text)
{
  bs_report_heading (self, "%s", heading);
  bs_report_text (self, "%s", text);
}

void
bs_report_table (BsReport *self, guint n_columns)
{
  BsBlock block = { BS_BLOCK_TABLE, NULL, n_columns, g_array_new (FALSE, FALSE, sizeof (BsReportCell)) };

  g_array_append_val (self->blocks, block);
}

void
bs_report_titled_table (BsReport *self, guint n_columns, const char *const *titles)
{
  bs_report_table (self, n_columns);
  for (guint i = 0; i < n_columns; i++)
    bs_report_cell (self, BS_MUTED, titles[i]);
}

static void
add_cell (BsReport *self, const char *text, double value, int colour)
{
  BsReportCell cell = { g_string_chunk_insert (self->strings, text), value, colour };

  g_array_append_val (g_array_index (self->blocks, BsBlock, self->blocks->len - 1).cells, cell);
}

void
bs_report_cell (BsReport *self, int colour, const char *text)
{
  add_cell (self, text, NAN, colour);
}

void
bs_report_value (BsReport *self, double value, const char *text)
{
  add_cell (self, text, value, BS_INK);
}

void
bs_report_number (BsReport *self, double value)
{
  bs_report_value (self, value, bs_format (value, self->digits).text);
}

void
bs_report_percent (BsReport *self, double value)
{
  bs_report_value (self, value, bs_format_percent (value, self->digits).text);
}

void
bs_report_from_log (BsReport *self, double log_value)
{
  bs_report_value (self, exp (log_value), bs_format_log (log_value, self->digits).text);
}

void
bs_report_row (BsReport *self, const char *label, double value)
{
  bs_report_cell (self, BS_INK, label);
  bs_report_number (self, value);
}

static int
terminal_width (const char *text)
{
  int width = 0;

  for (; *text; text = g_utf8_next_char (text))
    width += g_unichar_iszerowidth (g_utf8_get_char (text)) ? 0 : 1 + g_unichar_iswide (g_utf8_get_char (text));
  return width;
}

static void
append_table (GString *out, const BsBlock *table)
{
  const BsReportCell *cells = (const BsReportCell *) table->cells->data;
  g_autofree int *widths = g_new0 (int, table->n_columns);

  for (guint i = 0; i < table->cells->len; i++)
    widths[i % table->n_columns] = MAX (widths[i % table->n_columns], terminal_width (cells[i].text));
  for (guint i = 0; i < table->cells->len; i++)
    {
      guint column = i % table->n_columns;
      int gap = widths[column] - terminal_width (cells[i].text);

      g_string_append_printf (out, "  %*s%s%*s", column ? gap : 0, "", cells[i].text, column ? 0 : gap, "");
      if (column + 1 < table->n_columns)
        continue;
      while (out->len && out->str[out->len - 1] == ' ')
        g_string_truncate (out, out->len - 1);
      g_string_append_c (out, '\n');
    }
}

static void
append_report (GString *out, const BsReport *self)
{
  for (guint i = 0; i < self->blocks->len; i++)
    {
      const BsBlock *block = &g_array_index (self->blocks, BsBlock, i);

      if (block->type == BS_BLOCK_TABLE)
        append_table (out, block);
      else if (block->type == BS_BLOCK_TEXT)
        g_string_append_printf (out, "  %s\n", block->text);
      else
        g_string_append_printf (out, "%s%s\n", i ? "\n" : "", block->text);
    }
}

char *
bs_report_to_text (const BsReport *self)
{
  GString *out = g_string_new (NULL);

  append_report (out, self);
  return g_string_free (out, FALSE);
}

char *
bs_scene_to_text (const BsScene *scene, const double *points, guint n_points)
{
  const BsProblem *problem = scene->solution->problem;
  g_autoptr (BsReport) working = bs_report_new_working (scene);
  g_auto (BsHeadline) headline = { 0 };
  GString *out = g_string_new (NULL);

  problem->kind->headline (scene, &headline);
  const char *lines[] = { problem->title ? bs_name_shown (problem->title) : NULL, headline.answer, headline.detail,
                          headline.aside, headline.caution };
  for (guint i = 0; i < G_N_ELEMENTS (lines); i++)
    if (lines[i])
      g_string_append_printf (out, "%s\n", lines[i]);
  g_string_append_c (out, '\n');
  append_report (out, working);

  for (gsize i = 0; i < n_points; i++)
    {
      g_autofree char *label = NULL, *text = NULL;
      BsScene probed = *scene;
      double x[BS_MAX_FEATURES];

      memcpy (probed.view.probe, points + i * BS_MAX_FEATURES, sizeof x);
      problem->kind->find_probe (&probed, x, &label, &text);
      g_string_append_printf (out, "\n%s %s: ", label, bs_name_shown (text));
      g_autoptr (BsReport) probe = bs_report_new_probe (&probed);
      append_report (out, probe);
    }
  return g_string_free (out, FALSE);
}
