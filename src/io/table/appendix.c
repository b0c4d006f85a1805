#include "io/table/appendix.h"

#include "io/table/labels.h"
#include "io/table/table-private.h"

/* Stands for a row's empty note until it is known whether there is such a column. No table's text has it. */
#define NO_NOTE '\0'

/* Of the header, or of one part of the rows. */
typedef struct
{
  const BsTable *table;
  const BsAppendix *appendix;
  guint n_new; /* Columns, but for the note. */
  BsCsv csv;
  const char *start, *end; /* In place: the stretch of the table that `csv` has taken in, or NULL. */
  BsLabels *outcomes[BS_MAX_FEATURES];
  double values[BS_MAX_FEATURES];
  BsAppended counts;
  BsFault first_unread;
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
  g_free (copy->first_unread.message);
  g_free (copy);
}

static void
pad_row (Copy *copy, guint width)
{
  while (copy->csv.n_cells < width)
    bs_csv_begin_cell (&copy->csv);
}

/* Takes in the table up to the end of the first `width` cells of a row. Any further ones are empty. */
static void
keep_cells (Copy *copy, const char *row, const char *end, guint n_cells, guint width)
{
  while (end > row && (end[-1] == '\n' || end[-1] == '\r'))
    end--;
  while (end > row && n_cells > width)
    n_cells -= *--end == copy->csv.separator;
  if (!copy->start)
    copy->start = copy->end = row;
  g_string_append_len (copy->csv.text, copy->end, end - copy->end);
  copy->end = end;
  copy->csv.n_cells = n_cells;
  pad_row (copy, width);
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

/* Of a row that has `n_own` cells before the new ones. */
static void
end_row (Copy *copy, guint n_own)
{
  pad_row (copy, n_own + copy->n_new);
  if (copy->csv.n_cells > n_own + copy->n_new)
    copy->counts.n_noted++;
  else
    g_string_append_c (copy->csv.text, NO_NOTE);
  if (!copy->appendix->original)
    bs_csv_end_row (&copy->csv);
}

static double
find_outcome (const BsTable *table, BsLabels *outcomes, const BsCell *cell)
{
  int index = cell->length && !(table->codes && bs_codes_match (table->codes, cell))
                  ? bs_labels_find (outcomes, cell, FALSE)
                  : -1;

  return index < 0 ? NAN : (double) index;
}

/* The scanner is a copy, since a fault would stop the real one. */
static void
excuse_row (Copy *copy, BsScanner scanner, const BsCell *cells, guint index, BsCellKind kind)
{
  guint column = copy->appendix->columns[index];

  if (copy->counts.n_unread++ == 0)
    {
      bs_table_refuse_cell (copy->table, &scanner, &cells[column], column, kind);
      copy->first_unread = scanner.fault;
    }
  copy->counts.n_beyond_limit += kind == BS_CELL_BEYOND_LIMIT;
  copy->appendix->excuse (index, kind, &copy->csv, copy->appendix->data);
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

  if (appendix->original)
    keep_cells (copy, scanner->row, scanner->row_end, scanner->n_cells, scanner->capacity);
  else
    copy_cells (copy, scanner);
  for (; scanner->row < scanner->totals && i < appendix->n_columns; i++)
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
      copy->counts.n_unfilled += copy->csv.n_cells == scanner->capacity && scanner->row < scanner->totals;
    }
  /* The decimal mark is a question about the whole table. */
  else if (kind == BS_CELL_AMBIGUOUS)
    return bs_table_refuse_cell (table, scanner, &cells[appendix->columns[i]], appendix->columns[i], kind);
  else
    excuse_row (copy, *scanner, cells, i, kind);
  end_row (copy, scanner->capacity);
  return TRUE;
}

/* Gives a row above the data its own cells, and returns how many they are. */
static guint
begin_header_row (Copy *copy, guint row)
{
  const BsTable *table = copy->table;
  const BsSampleRow *found = bs_sample_row (table->sample, row);

  if (copy->appendix->original)
    {
      keep_cells (copy, found->start, found->end, found->n_cells, table->n_columns);
      return table->n_columns;
    }
  pad_row (copy, table->layout.row_names);
  for (guint i = 0; i < table->n_columns; i++)
    bs_csv_add_cell (&copy->csv, bs_sample_written_cell (table->sample, row, i));
  return copy->csv.n_cells;
}

/* Rows of words between the names and the data stay, since they may be rows of data with bad cells. */
static void
add_header (Copy *copy, gboolean with_notes)
{
  const BsTable *table = copy->table;
  const BsHeading *heading = &table->heading;

  if (table->layout.header)
    begin_header_row (copy, heading->names);
  for (guint i = 0; !table->layout.header && i < table->n_columns; i++)
    bs_csv_add_text (&copy->csv, table->columns[i].name);
  for (guint i = 0; i < copy->n_new; i++)
    bs_csv_add_text (&copy->csv, copy->appendix->names[i]);
  if (with_notes)
    bs_csv_add_text (&copy->csv, copy->appendix->note_name);

  if (!copy->appendix->original)
    bs_csv_end_row (&copy->csv);
  else if (!table->layout.header)
    {
      /* A line of its own, which ends as the next does. */
      const char *ending = bs_line_end (table->data, table->end), *next = bs_line_skip_end (ending, table->end);

      g_string_append_len (copy->csv.text, next > ending ? ending : "\n", MAX (next - ending, 1));
      copy->start = copy->end = table->data;
    }
  for (guint row = heading->names + 1; table->layout.header && row < heading->data; row++)
    if (!bs_heading_is_rule (table->sample, row))
      end_row (copy, begin_header_row (copy, row));
}

/* Each part is freed once it is used, so that the text is never held twice. */
static GBytes *
join (const BsTable *table, const BsAppendix *appendix, GPtrArray *copies, gboolean with_notes)
{
  /* Excel takes a file for UTF-8 only if it has a byte-order mark. */
  GString *text = g_string_new (table->marked && !appendix->original ? "\xef\xbb\xbf" : "");
  const char *kept = g_bytes_get_data (table->bytes, NULL);

  for (guint i = 0; i < copies->len; i++)
    {
      Copy *copy = copies->pdata[i];
      g_autoptr (GString) part = g_steal_pointer (&copy->csv.text);

      if (copy->start)
        {
          g_string_append_len (text, kept, copy->start - kept);
          kept = copy->end;
        }
      for (const char *at = part->str; at <= part->str + part->len; at += strlen (at) + 1)
        {
          if (with_notes && at > part->str)
            g_string_append_c (text, copy->csv.separator);
          g_string_append (text, at);
        }
    }
  if (appendix->original)
    g_string_append_len (text, kept, table->end - kept);
  return g_string_free_to_bytes (text);
}

static gboolean
check_in_place (const BsTable *table, GBytes *original, GError **error)
{
  return (table->layout.separator != ' ' && g_bytes_equal (original, table->bytes))
         || bs_fail (error,
                     _ ("%s: Columns can be added in place only to a table in UTF-8 whose cells are not separated by "
                        "spaces, and that has not changed since it was read. Choose another name."),
                     table->name);
}

GBytes *
bs_table_append_columns (const BsTable *table, const BsAppendix *appendix, BsAppended *counts, BsProgress *progress,
                         GError **error)
{
  static const BsWalker walker = { begin_copy, copy_row, free_copy };
  const BsTableLayout *layout = &table->layout;
  gboolean commas = layout->decimal == BS_DECIMAL_COMMA;
  BsCsv csv = { NULL, commas || layout->separator == ';' ? ';' : ',', commas ? ',' : '.' };
  const BsFault *first_unread = NULL;

  *counts = (BsAppended){ 0 };
  if (appendix->original && !check_in_place (table, appendix->original, error))
    return NULL;
  /* One column may have no separator of its own yet. */
  if (appendix->original && memchr (table->text, layout->separator, table->end - table->text))
    csv.separator = layout->separator;

  Copy model = { table, appendix, g_strv_length ((GStrv) appendix->names), csv };
  g_autoptr (GPtrArray) copies = bs_table_walk (table, &walker, &model, NULL, progress, error);
  if (!copies)
    return NULL;
  for (guint i = 0; i < copies->len; i++)
    {
      const Copy *copy = copies->pdata[i];

      first_unread = counts->n_unread ? first_unread : &copy->first_unread;
      counts->n_filled += copy->counts.n_filled;
      counts->n_unfilled += copy->counts.n_unfilled;
      counts->n_unread += copy->counts.n_unread;
      counts->n_noted += copy->counts.n_noted;
      counts->n_beyond_limit += copy->counts.n_beyond_limit;
    }
  if (counts->n_unread && !counts->n_filled)
    {
      bs_table_report (table, first_unread, error);
      return NULL;
    }
  g_ptr_array_insert (copies, 0, begin_copy (&model));
  add_header (copies->pdata[0], counts->n_noted > 0);
  return join (table, appendix, copies, counts->n_noted > 0);
}
