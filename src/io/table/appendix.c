#include "io/table/appendix.h"

#include "io/table/labels.h"
#include "io/table/table-private.h"

static void
pad_row (BsCsv *self, guint width)
{
  while (self->n_cells < width)
    bs_csv_begin_cell (self);
  bs_csv_end_row (self);
}

typedef struct
{
  const BsTable *table;
  const BsAppendix *appendix;
  guint width;
  BsCsv csv;
  BsLabels *outcomes[BS_MAX_FEATURES];
  double *values;
  gsize n_rows, n_unfilled;
} Copy;

static BsLabels *
outcomes_new (GStrv names)
{
  BsLabels *outcomes = bs_labels_new ();

  /* Names that differ only in their spaces must not shift the indices of those after them. */
  for (int i = 0; names[i]; i++)
    if (bs_labels_add_name (outcomes, names[i]) != i)
      g_ptr_array_add (outcomes->names, NULL);
  return outcomes;
}

static gpointer
begin_copy (gconstpointer model)
{
  Copy *copy = g_memdup2 (model, sizeof (Copy));

  copy->csv.text = g_string_new (NULL);
  copy->values = g_new (double, copy->appendix->n_columns);
  for (guint i = 0; copy->appendix->outcomes && i < copy->appendix->n_columns; i++)
    copy->outcomes[i] = copy->appendix->outcomes[i] ? outcomes_new (copy->appendix->outcomes[i]) : NULL;
  return copy;
}

static void
free_copy (gpointer state)
{
  Copy *copy = state;

  if (copy->csv.text)
    g_string_free (copy->csv.text, TRUE);
  for (guint i = 0; i < BS_MAX_FEATURES; i++)
    bs_labels_free (copy->outcomes[i]);
  g_free (copy->values);
  g_free (copy);
}

static gboolean
copy_row (gpointer state, const BsCell *cells, BsScanner *scanner)
{
  Copy *copy = state;
  const BsTable *table = copy->table;
  const BsAppendix *appendix = copy->appendix;
  gboolean any_known = FALSE;

  for (guint i = 0; scanner->row != table->totals && i < appendix->n_columns; i++)
    {
      const BsCell *cell = &cells[appendix->columns[i]];
      int index = copy->outcomes[i] && cell->length ? bs_labels_find (copy->outcomes[i], cell, FALSE) : -1;

      if (copy->outcomes[i])
        copy->values[i] = index < 0 ? NAN : (double) index;
      else if (!bs_table_read_number (table, scanner, cells, appendix->columns[i], &copy->values[i]))
        return FALSE;
      any_known |= !isnan (copy->values[i]);
    }

  for (guint i = 0; i < scanner->capacity; i++)
    bs_csv_add_cell (&copy->csv, &scanner->cells[i]);
  if (any_known)
    appendix->fill (copy->values, &copy->csv, appendix->data);
  copy->n_rows++;
  copy->n_unfilled += copy->csv.n_cells == scanner->capacity;
  pad_row (&copy->csv, copy->width);
  return TRUE;
}

/* Rows of words between the names and the data stay, since they may be rows of data with bad cells. */
static void
add_header (BsCsv *csv, const Copy *model)
{
  const BsTable *table = model->table;
  const BsHeading *heading = &table->heading;

  if (heading->row_names)
    bs_csv_begin_cell (csv);
  for (guint i = 0; i < table->n_columns; i++)
    if (table->layout.header)
      bs_csv_add_cell (csv, bs_sample_cell (table->sample, heading->names, i));
    else
      bs_csv_add_text (csv, table->columns[i].name);
  for (guint i = 0; model->appendix->names[i]; i++)
    bs_csv_add_text (csv, model->appendix->names[i]);
  bs_csv_end_row (csv);

  for (guint row = heading->names + 1; row < heading->data; row++)
    if (table->layout.header && !bs_heading_is_rule (table->sample, row))
      {
        if (heading->row_names)
          bs_csv_begin_cell (csv);
        for (guint i = 0; i < table->n_columns; i++)
          bs_csv_add_cell (csv, bs_sample_cell (table->sample, row, i));
        pad_row (csv, model->width);
      }
}

GBytes *
bs_table_append_columns (const BsTable *table, const BsAppendix *appendix, gsize *n_filled, gsize *n_unfilled,
                         BsProgress *progress, GError **error)
{
  static const BsWalker walker = { begin_copy, copy_row, free_copy };
  const BsTableLayout *layout = &table->layout;
  gboolean commas = layout->decimal == BS_DECIMAL_COMMA;
  BsCsv csv = { NULL, commas || layout->separator == ';' ? ';' : ',', commas ? ',' : '.' };
  Copy model = { table, appendix, layout->row_names + table->n_columns + g_strv_length ((GStrv) appendix->names), csv };
  g_autoptr (GPtrArray) copies = bs_table_walk (table, &walker, &model, NULL, progress, error);
  gsize n_rows = 0, unfilled = 0;

  if (!copies)
    return NULL;

  /* Excel takes a file for UTF-8 only if it has a byte-order mark. */
  csv.text = g_string_new (table->marked ? "\xef\xbb\xbf" : "");
  add_header (&csv, &model);
  for (guint i = 0; i < copies->len; i++)
    {
      Copy *copy = copies->pdata[i];
      g_string_append_len (csv.text, copy->csv.text->str, (gssize) copy->csv.text->len);
      g_string_free (g_steal_pointer (&copy->csv.text), TRUE);
      n_rows += copy->n_rows;
      unfilled += copy->n_unfilled;
    }
  if (n_filled)
    *n_filled = n_rows - unfilled;
  if (n_unfilled)
    *n_unfilled = unfilled;
  return g_string_free_to_bytes (csv.text);
}
