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
  BsAppended counts;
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

static void
copy_cells (Copy *copy, const BsScanner *scanner)
{
  for (guint i = 0; i < scanner->capacity; i++)
    {
      g_autofree char *date = copy->table->workbook && i < copy->table->n_columns
                                  ? bs_table_dup_date (copy->table, &scanner->cells[i], i)
                                  : NULL;

      if (date)
        bs_csv_add_text (&copy->csv, date);
      else
        bs_csv_add_cell (&copy->csv, &scanner->cells[i]);
    }
}

static double
find_outcome (const BsTable *table, BsLabels *outcomes, const BsCell *cell)
{
  int index = cell->length && !(table->codes && bs_codes_match (table->codes, cell))
                  ? bs_labels_find (outcomes, cell, FALSE)
                  : -1;

  return index < 0 ? NAN : (double) index;
}

static gboolean
copy_row (gpointer state, const BsCell *cells, BsScanner *scanner)
{
  Copy *copy = state;
  const BsTable *table = copy->table;
  const BsAppendix *appendix = copy->appendix;
  BsCellKind kind = BS_CELL_NUMBER;
  gboolean any_known = FALSE;
  guint i = 0;

  copy_cells (copy, scanner);
  for (; scanner->row != scanner->totals && i < appendix->n_columns; i++)
    {
      const BsCell *cell = &cells[appendix->columns[i]];

      if (copy->outcomes[i])
        copy->values[i] = find_outcome (table, copy->outcomes[i], cell);
      else if (!bs_table_accepts (table,
                                  kind = bs_table_read_cell (table, cell, appendix->columns[i], &copy->values[i])))
        break;
      any_known |= !isnan (copy->values[i]);
    }

  if (bs_table_accepts (table, kind))
    {
      if (any_known)
        appendix->fill (copy->values, &copy->csv, appendix->data);
      copy->counts.n_filled += copy->csv.n_cells > scanner->capacity;
      copy->counts.n_unfilled += copy->csv.n_cells == scanner->capacity;
    }
  /* The decimal mark is a question about the whole table. */
  else if (appendix->excuse && kind != BS_CELL_AMBIGUOUS)
    {
      appendix->excuse (i, kind, &copy->csv, appendix->data);
      copy->counts.n_unread++;
      copy->counts.n_beyond_limit += kind == BS_CELL_BEYOND_LIMIT;
    }
  else
    return bs_table_refuse_cell (table, scanner, &cells[appendix->columns[i]], appendix->columns[i], kind);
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
      bs_csv_add_cell (csv, bs_sample_written_cell (table->sample, heading->names, i));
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
          bs_csv_add_cell (csv, bs_sample_written_cell (table->sample, row, i));
        pad_row (csv, model->width);
      }
}

GBytes *
bs_table_append_columns (const BsTable *table, const BsAppendix *appendix, BsAppended *counts, BsProgress *progress,
                         GError **error)
{
  static const BsWalker walker = { begin_copy, copy_row, free_copy };
  const BsTableLayout *layout = &table->layout;
  gboolean commas = layout->decimal == BS_DECIMAL_COMMA;
  BsCsv csv = { NULL, commas || layout->separator == ';' ? ';' : ',', commas ? ',' : '.' };
  Copy model = { table, appendix, layout->row_names + table->n_columns + g_strv_length ((GStrv) appendix->names), csv };
  g_autoptr (GPtrArray) copies = bs_table_walk (table, &walker, &model, NULL, progress, error);

  *counts = (BsAppended){ 0 };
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
      counts->n_filled += copy->counts.n_filled;
      counts->n_unfilled += copy->counts.n_unfilled;
      counts->n_unread += copy->counts.n_unread;
      counts->n_beyond_limit += copy->counts.n_beyond_limit;
    }
  return g_string_free_to_bytes (csv.text);
}
