#include "io/table/take.h"

#include "model/digits.h"

/* Labels that were not asked for are remembered only to be listed in a message. */
#define MAX_OTHER_LABELS 64

const char *
bs_too_many_classes (void)
{
  return _ ("There are more labels than the limit of 32 classes. Choose another column, or only some of the labels.");
}

const char *
bs_too_many_outcomes (void)
{
  return _ ("There are more different values than the limit of 1,000 outcomes.");
}

void
bs_outcomes_init (BsLabels **outcomes, const BsSelection *selection)
{
  for (guint i = 0; i < BS_MAX_FEATURES; i++)
    outcomes[i] = selection->categorical >> i & 1 ? bs_labels_new () : NULL;
}

static gpointer
begin_batch (gconstpointer data)
{
  const BsTaking *job = data;
  BsTaken *batch = g_new0 (BsTaken, 1);

  batch->job = job;
  batch->labels = bs_labels_new ();
  bs_outcomes_init (batch->outcomes, job->selection);
  for (guint i = 0; i < job->n_wanted; i++)
    bs_labels_add_name (batch->labels, job->wanted[i]);
  batch->n_wanted = batch->labels->names->len;
  batch->left_out = job->selection->explained ? bs_asides_new () : NULL;
  return batch;
}

static void
free_batch (gpointer data)
{
  BsTaken *batch = data;

  bs_labels_free (batch->labels);
  for (guint i = 0; i < BS_MAX_FEATURES; i++)
    {
      bs_labels_free (batch->outcomes[i]);
      g_free (batch->outcome_indices[i]);
    }
  g_clear_pointer (&batch->left_out, g_ptr_array_unref);
  g_free (batch->values);
  g_free (batch->groups);
  g_free (batch);
}

static char *
join_cells (const BsTable *table, const BsCell *cells)
{
  GString *row = g_string_new (NULL);

  for (guint i = 0; i < table->n_columns; i++)
    {
      char *date = bs_table_dup_date (table, &cells[i], i);
      g_autofree char *excerpt = date ? date : bs_cell_excerpt (&cells[i]);

      g_string_append (g_string_append (row, i ? "\t" : ""), excerpt);
    }
  return g_string_free (row, FALSE);
}

static gboolean
is_explaining (const BsTaken *batch)
{
  return batch->left_out && batch->left_out->len < BS_PREVIEW_ROWS;
}

static void
explain_row (BsTaken *batch, const BsCell *cells, const BsScanner *scanner, const char *reason)
{
  if (is_explaining (batch))
    bs_asides_add (batch->left_out, bs_scanner_get_place (scanner), join_cells (batch->job->table, cells),
                   g_strdup (_ (reason)), -1);
}

/* For want of a value in this column. Returns TRUE. */
static gboolean
drop (BsTaken *batch, BsLineList *list, const BsCell *cells, const BsScanner *scanner, guint column)
{
  const BsTable *table = batch->job->table;

  bs_line_list_add (list, bs_scanner_get_place (scanner));
  if (!is_explaining (batch))
    return TRUE;

  BsCell name = bs_cell_from_string (table->columns[column].name);
  g_autofree char *excerpt = bs_cell_excerpt (&name);
  BsAmount amount;
  gboolean beyond =
      !bs_table_is_missing (table, &cells[column]) && bs_amount_parse (&amount, &cells[column]) && amount.bound;
  bs_asides_add (batch->left_out, bs_scanner_get_place (scanner), join_cells (table, cells),
                 g_strdup_printf (beyond ? _ ("“%s” is beyond a limit") : _ ("“%s” is missing"), excerpt),
                 batch->job->selection->by_column ? (int) column : -1);
  return TRUE;
}

/* Room for the next rows. */
static inline double *
reserve_rows (BsTaken *batch, gsize n_rows)
{
  if (batch->n_rows + n_rows > batch->capacity)
    {
      batch->capacity = MAX (2 * batch->capacity, 2 * BS_SPLIT_CELLS);
      batch->values = g_renew (double, batch->values, batch->capacity * batch->job->width);
      batch->groups = g_renew (guint8, batch->groups, batch->capacity);
    }
  return batch->values + batch->n_rows * batch->job->width;
}

static inline void
keep_row (BsTaken *batch, guint group, guint n_beyond_limit)
{
  batch->groups[batch->n_rows++] = group;
  batch->counts[group]++;
  batch->n_beyond_limit += n_beyond_limit;
}

/* A value that is to be left out is NAN. */
static inline gboolean
read_number (const BsTaking *job, const BsCell *cells, BsScanner *scanner, guint column, double *value,
             guint *n_beyond_limit)
{
  BsCellKind kind = bs_table_read_cell (job->table, &cells[column], column, value);

  if (G_LIKELY (kind == BS_CELL_NUMBER))
    return TRUE;
  if (kind == BS_CELL_TEXT && job->selection->tosses && (*value = bs_cell_read_toss (&cells[column])) >= 0)
    return TRUE;
  *n_beyond_limit += kind == BS_CELL_BEYOND_LIMIT;
  return bs_table_accepts (job->table, kind)
         || bs_table_refuse_cell (job->table, scanner, &cells[column], column, kind);
}

static gboolean
refuse_ditto (BsScanner *scanner, const BsCell *cell, guint column)
{
  return bs_scanner_fail (scanner, cell->text, (int) column,
                          _ ("The cell holds only a quote. If that is a ditto mark, write the label out."));
}

static gboolean
take_outcomes (BsTaken *batch, const BsCell *cells, BsScanner *scanner, double *values)
{
  const BsSelection *selection = batch->job->selection;

  for (guint i = 0; i < selection->n_columns; i++)
    {
      const BsCell *cell = &cells[selection->columns[i]];

      if (!batch->outcomes[i])
        continue;
      if (bs_cell_is_ditto (cell))
        return refuse_ditto (scanner, cell, selection->columns[i]);
      values[i] = bs_labels_find (batch->outcomes[i], cell, TRUE);
      if (values[i] >= BS_MAX_OUTCOMES)
        return bs_scanner_fail (scanner, cell->text, (int) selection->columns[i], "%s", bs_too_many_outcomes ());
    }
  return TRUE;
}

static gboolean
take_by_column (BsTaken *batch, const BsCell *cells, BsScanner *scanner)
{
  const BsSelection *selection = batch->job->selection;

  for (guint i = 0; i < selection->n_columns; i++)
    {
      guint column = selection->columns[i], n_beyond_limit = 0;
      double *value = reserve_rows (batch, 1);

      if (!read_number (batch->job, cells, scanner, column, value, &n_beyond_limit))
        return FALSE;
      if (isnan (*value))
        {
          drop (batch, cells[column].length ? &batch->dropped : &batch->gaps[i], cells, scanner, column);
          continue;
        }
      keep_row (batch, i, n_beyond_limit);
      bs_line_list_join (&batch->dropped, &batch->gaps[i]);
      batch->gaps[i].count = 0;
    }
  return TRUE;
}

static gboolean
take_by_label (BsTaken *batch, const BsCell *cells, BsScanner *scanner)
{
  const BsTable *table = batch->job->table;
  const BsSelection *selection = batch->job->selection;
  const BsCell *label = selection->grouped ? &cells[selection->label] : NULL;
  guint n_beyond_limit = 0;
  int group = 0, lacking = -1;

  if (label && bs_table_is_missing (table, label))
    return drop (batch, &batch->dropped, cells, scanner, selection->label);
  if (label && bs_cell_is_ditto (label))
    return refuse_ditto (scanner, label, selection->label);
  if (batch->n_wanted)
    group = bs_labels_find (batch->labels, label, batch->labels->names->len < MAX_OTHER_LABELS);
  if (batch->n_wanted && (group < 0 || (guint) group >= batch->n_wanted))
    {
      explain_row (batch, cells, scanner, N_ ("Its class is not chosen"));
      return TRUE;
    }

  double *values = reserve_rows (batch, 1);
  for (guint i = 0; i < selection->n_columns; i++)
    {
      guint column = selection->columns[i];

      if (selection->categorical >> i & 1)
        values[i] = bs_table_is_missing (table, &cells[column]) ? NAN : 0;
      else if (!read_number (batch->job, cells, scanner, column, &values[i], &n_beyond_limit))
        return FALSE;
      if (isnan (values[i]) && lacking < 0)
        lacking = (int) column;
    }
  if (lacking >= 0)
    return drop (batch, &batch->dropped, cells, scanner, lacking);
  if (selection->categorical && !take_outcomes (batch, cells, scanner, values))
    return FALSE;

  if (label && !batch->n_wanted && (group = bs_labels_find (batch->labels, label, TRUE)) >= BS_MAX_CLASSES)
    {
      bs_scanner_fail (scanner, label->text, (int) selection->label, "%s", bs_too_many_classes ());
      scanner->fault.remedy = (BsRemedy){ "only" };
      return FALSE;
    }
  keep_row (batch, group, n_beyond_limit);
  return TRUE;
}

static gboolean
take_row (gpointer state, const BsCell *cells, BsScanner *scanner)
{
  BsTaken *batch = state;

  if (scanner->row < scanner->totals)
    return batch->job->selection->by_column ? take_by_column (batch, cells, scanner)
                                            : take_by_label (batch, cells, scanner);
  batch->n_totals++;
  if (!batch->job->selection->by_column)
    bs_line_list_add (&batch->dropped, bs_scanner_get_place (scanner));
  explain_row (batch, cells, scanner, N_ ("Sums up the others"));
  return TRUE;
}

/* Writes each chosen column's numbers, one column after another. FALSE if the rows need more than that. */
static gboolean
read_columns (const BsTaking *job, const BsSplit *split, const BsScanner *scanner, double *numbers)
{
  const BsSelection *selection = job->selection;
  const BsTableLayout *layout = &job->table->layout;

  if (selection->by_column || selection->categorical || selection->n_columns > scanner->capacity
      || split->starts[0] - job->table->text < BS_DIGITS_TAIL)
    return FALSE;
  for (gsize i = 0; i < selection->n_columns; i++)
    {
      if (!bs_table_is_plain (job->table, selection->columns[i]))
        return FALSE;
      bs_digits_read_cells (split->cells + layout->row_names + selection->columns[i], scanner->capacity, split->n_rows,
                            layout->decimal == BS_DECIMAL_COMMA ? ',' : '.', numbers + i * split->n_rows);
    }
  return TRUE;
}

/* The class of a label that an earlier row was kept for, or else −1. */
static inline int
find_known_group (BsTaken *batch, const BsCell *label)
{
  const BsLabelSlot *slot = label->length ? bs_labels_find_slot (batch->labels, label) : NULL;

  return slot && slot->spelling.length && (guint) slot->index < BS_MAX_CLASSES && batch->counts[slot->index]
             ? slot->index
             : -1;
}

/* Most rows are numbers with a known label, or with none. Takes those from `row` on, and returns the first other. */
static guint
take_usual_rows (BsTaken *batch, const BsSplit *split, guint row, gsize stride, const double *numbers)
{
  const BsSelection *selection = batch->job->selection;
  const BsCell *labels =
      selection->grouped ? split->cells + batch->job->table->layout.row_names + selection->label : NULL;
  gsize n_rows = split->n_rows, width = selection->n_columns, first = row;
  double *values = reserve_rows (batch, n_rows - row);
  guint8 *groups = batch->groups + batch->n_rows;

  for (; row < n_rows; row++)
    {
      int group = labels ? find_known_group (batch, &labels[row * stride]) : 0;

      for (gsize i = 0; i < width; i++)
        group = fabs (*values++ = numbers[i * n_rows + row]) <= BS_MAX_NUMBER ? group : -1;
      if (group < 0)
        break;
      groups[row - first] = group;
      batch->counts[group]++;
    }
  batch->n_rows += row - first;
  return row;
}

static gboolean
take_split (gpointer state, const BsSplit *split, BsScanner *scanner)
{
  BsTaken *batch = state;
  double numbers[BS_SPLIT_CELLS];
  gboolean plain = read_columns (batch->job, split, scanner, numbers);

  for (guint row = 0; row < split->n_rows; row++)
    {
      if (plain && (row = take_usual_rows (batch, split, row, scanner->capacity, numbers)) == split->n_rows)
        break;
      bs_split_select (split, row, scanner);
      if (!take_row (batch, scanner->cells + batch->job->table->layout.row_names, scanner))
        return FALSE;
    }
  return TRUE;
}

const BsWalker bs_taker = { begin_batch, take_row, free_batch, take_split };
