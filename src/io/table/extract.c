#include "io/table/extract.h"

#include "io/file.h"
#include "io/table/labels.h"
#include "io/table/table-private.h"

/* Labels that were not asked for are remembered only to be listed in a message. */
#define MAX_OTHER_LABELS 64
/* Memory is given back after this many batches are copied, so that the rows are never held twice. */
#define BATCHES_PER_TRIM 32

static const char too_many_classes[] =
    N_ ("There are more labels than the limit of 32 classes. Choose another column, or only some of the labels.");
static const char too_many_outcomes[] = N_ ("There are more different values than the limit of 1,000 outcomes.");

typedef struct
{
  const BsTable *table;
  const BsSelection *selection;
  guint n_only;
} Job;

/* What one part of the file holds. Its labels and outcomes have indices of its own. */
typedef struct
{
  const Job *job;
  BsLabels *labels, *outcomes[BS_MAX_FEATURES];
  guint n_wanted; /* The first labels are those of `only`. */
  double *values;
  guint8 *groups;
  gsize n_rows, capacity, counts[BS_MAX_CLASSES];
  BsLineList dropped;
  gboolean has_totals;

  /* Where its rows go in the result. */
  double *targets[BS_MAX_CLASSES];
  int *outcome_indices[BS_MAX_FEATURES];
} Batch;

/* A list for each categorical column, and NULL for the others. */
static void
init_outcomes (BsLabels **outcomes, const BsSelection *selection)
{
  for (guint i = 0; i < BS_MAX_FEATURES; i++)
    outcomes[i] = selection->categorical >> i & 1 ? bs_labels_new () : NULL;
}

static gpointer
begin_batch (gconstpointer data)
{
  const Job *job = data;
  Batch *batch = g_new0 (Batch, 1);

  batch->job = job;
  batch->labels = bs_labels_new ();
  init_outcomes (batch->outcomes, job->selection);
  for (guint i = 0; i < job->n_only; i++)
    bs_labels_add_name (batch->labels, job->selection->only[i]);
  batch->n_wanted = batch->labels->names->len;
  return batch;
}

static void
free_batch (gpointer data)
{
  Batch *batch = data;

  bs_labels_free (batch->labels);
  for (guint i = 0; i < BS_MAX_FEATURES; i++)
    {
      bs_labels_free (batch->outcomes[i]);
      g_free (batch->outcome_indices[i]);
    }
  g_free (batch->values);
  g_free (batch->groups);
  g_free (batch);
}

static gboolean
drop_row (Batch *batch, const BsScanner *scanner)
{
  bs_line_list_add (&batch->dropped, scanner->row);
  return TRUE;
}

static gboolean
refuse_ditto (BsScanner *scanner, const BsCell *cell, guint column)
{
  return bs_scanner_fail (scanner, cell->text, (int) column,
                          _ ("The cell holds only a quote. If that is a ditto mark, write the label out."));
}

static gboolean
take_outcomes (Batch *batch, const BsCell *cells, BsScanner *scanner, double *values)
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
        return bs_scanner_fail (scanner, cell->text, (int) selection->columns[i], "%s", _ (too_many_outcomes));
    }
  return TRUE;
}

static gboolean
take_row (gpointer state, const BsCell *cells, BsScanner *scanner)
{
  Batch *batch = state;
  const BsTable *table = batch->job->table;
  const BsSelection *selection = batch->job->selection;
  const BsCell *label = selection->grouped ? &cells[selection->label] : NULL;
  gboolean missing = FALSE;
  int group = 0;

  if (scanner->row == table->totals)
    {
      batch->has_totals = TRUE;
      return drop_row (batch, scanner);
    }
  if (label && bs_cell_is_missing (label))
    return drop_row (batch, scanner);
  if (label && bs_cell_is_ditto (label))
    return refuse_ditto (scanner, label, selection->label);
  if (batch->n_wanted)
    {
      group = bs_labels_find (batch->labels, label, batch->labels->names->len < MAX_OTHER_LABELS);
      if (group < 0 || (guint) group >= batch->n_wanted)
        return TRUE;
    }

  if (batch->n_rows == batch->capacity)
    {
      batch->capacity = MAX (2 * batch->capacity, 1024);
      batch->values = g_renew (double, batch->values, batch->capacity * selection->n_columns);
      batch->groups = g_renew (guint8, batch->groups, batch->capacity);
    }
  double *values = batch->values + batch->n_rows * selection->n_columns;
  for (guint i = 0; i < selection->n_columns; i++)
    if (selection->categorical >> i & 1)
      missing |= bs_cell_is_missing (&cells[selection->columns[i]]);
    else if (bs_table_read_number (table, scanner, cells, selection->columns[i], &values[i]))
      missing |= isnan (values[i]);
    else
      return FALSE;
  if (missing)
    return drop_row (batch, scanner);
  if (selection->categorical && !take_outcomes (batch, cells, scanner, values))
    return FALSE;

  if (label && !batch->n_wanted && (group = bs_labels_find (batch->labels, label, TRUE)) >= BS_MAX_CLASSES)
    {
      bs_scanner_fail (scanner, label->text, (int) selection->label, "%s", _ (too_many_classes));
      scanner->fault.remedy = (BsRemedy){ "only" };
      return FALSE;
    }
  batch->groups[batch->n_rows++] = group;
  batch->counts[group]++;
  return TRUE;
}

static void
deliver_batch (guint index, gpointer batches)
{
  Batch *batch = ((GPtrArray *) batches)->pdata[index];
  guint width = batch->job->selection->n_columns;
  guint64 categorical = batch->job->selection->categorical;
  const double *from = batch->values;

  for (gsize row = 0; row < batch->n_rows; row++, from += width)
    {
      double *to = batch->targets[batch->groups[row]];

      for (guint i = 0; i < width; i++)
        to[i] = categorical >> i & 1 ? batch->outcome_indices[i][(int) from[i]] : from[i];
      batch->targets[batch->groups[row]] += width;
    }
  g_clear_pointer (&batch->values, g_free);
  if ((index + 1) % BATCHES_PER_TRIM == 0)
    bs_memory_trim ();
}

/* Gives each class its block of rows, and copies each batch's rows to their places. */
static void
gather_rows (BsExtract *self, const BsSelection *selection, GPtrArray *batches, BsLabels *labels, BsLabels **outcomes)
{
  gsize counts[BS_MAX_CLASSES] = { 0 }, width = selection->n_columns;

  for (guint pass = 0; pass < 2; pass++)
    {
      for (guint i = 0; i < batches->len; i++)
        {
          Batch *batch = batches->pdata[i];
          for (guint j = 0; j < BS_MAX_CLASSES; j++)
            if (batch->counts[j])
              {
                int group = selection->grouped ? bs_labels_add_name (labels, batch->labels->names->pdata[j]) : 0;
                batch->targets[j] = pass ? self->rows[group]->values + counts[group] * width : NULL;
                counts[group] += batch->counts[j];
              }
        }
      for (guint i = 0; pass == 0 && i < self->n_groups; counts[i++] = 0)
        self->rows[i] = bs_rows_new_take (counts[i], width, bs_buffer_new (counts[i] * width * sizeof (double)));
    }
  for (guint i = 0; i < batches->len; i++)
    for (guint column = 0; column < BS_MAX_FEATURES; column++)
      {
        Batch *batch = batches->pdata[i];
        const GPtrArray *names = outcomes[column] ? batch->outcomes[column]->names : NULL;

        batch->outcome_indices[column] = names ? g_new (int, names->len) : NULL;
        for (guint j = 0; names && j < names->len; j++)
          batch->outcome_indices[column][j] = bs_labels_add_name (outcomes[column], names->pdata[j]);
      }
  bs_parallel_for (batches->len, deliver_batch, batches);
}

static void
count_rows (BsExtract *self, const Batch *batch, BsLabels *labels, BsLabels **outcomes, BsLineList *dropped)
{
  for (guint i = 0; i < BS_MAX_CLASSES && i < batch->labels->names->len; i++)
    if (batch->counts[i])
      bs_labels_add_name (labels, batch->labels->names->pdata[i]);
  for (guint column = 0; column < BS_MAX_FEATURES; column++)
    for (guint i = 0; outcomes[column] && i < batch->outcomes[column]->names->len; i++)
      bs_labels_add_name (outcomes[column], batch->outcomes[column]->names->pdata[i]);
  bs_line_list_join (dropped, &batch->dropped);
  self->n_rows += batch->n_rows;
}

static gboolean
check_only (const Job *job, const GPtrArray *batches, const BsLabels *found, GError **error)
{
  const Batch *first = batches->pdata[0];

  for (guint i = 0; i < first->n_wanted; i++)
    if (!g_hash_table_contains (found->indices, first->labels->names->pdata[i]))
      {
        g_autoptr (BsLabels) all = bs_labels_new ();

        for (guint j = 0; j < batches->len; j++)
          {
            const Batch *batch = batches->pdata[j];
            for (guint k = 0; k < batch->labels->names->len; k++)
              if (k >= batch->n_wanted || batch->counts[k])
                bs_labels_add_name (all, batch->labels->names->pdata[k]);
          }
        bs_labels_sort (all, job->table->layout.decimal);
        g_autofree char *list = bs_table_list_names ((const char *const *) all->names->pdata, all->names->len);
        return bs_fail (error, _ ("%s: No complete row has the label “%s”. The labels are %s."), job->table->name,
                        (const char *) first->labels->names->pdata[i], list);
      }
  return TRUE;
}

/* Copies the names, with a warning for each that could be another spelling of an earlier one. */
static GStrv
copy_names (const BsLabels *labels, BsDecimal decimal, GStrvBuilder *warnings)
{
  g_autoptr (GHashTable) seen = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL);
  GStrv names = g_new0 (char *, labels->names->len + 1);

  for (guint i = 0; i < labels->names->len; i++)
    {
      BsCell cell = bs_cell_from_string (names[i] = g_strdup (labels->names->pdata[i]));
      double value;
      gboolean number = bs_cell_read (&cell, decimal, &value) == BS_CELL_NUMBER;
      char *key = number ? g_strdup_printf (" %a", value) : bs_table_fold_name (names[i]);
      const char *twin = g_hash_table_lookup (seen, key);

      if (twin)
        {
          g_autofree char *warning =
              g_strdup_printf (number ? _ ("The labels “%s” and “%s” are the same number, and are kept apart.")
                                      : _ ("The labels “%s” and “%s” differ only in case, and are kept apart."),
                               twin, names[i]);
          g_strv_builder_add (warnings, warning);
        }
      g_hash_table_insert (seen, key, names[i]);
    }
  return names;
}

static gboolean
check_selection (const Job *job, GError **error)
{
  const BsSelection *selection = job->selection;

  /* A regression also takes a response and its standard deviations. */
  if (selection->n_columns > BS_MAX_FEATURES + (selection->grouped ? 0U : 2U))
    return bs_fail (error, _ ("%s: More columns were chosen than the limit of 32 features."), job->table->name);
  return job->n_only <= BS_MAX_CLASSES
         || bs_fail (error, _ ("%s: More labels were chosen than the limit of 32 classes."), job->table->name);
}

BsExtract *
bs_table_extract (const BsTable *table, const BsSelection *selection, BsProgress *progress, GError **error)
{
  static const BsWalker walker = { begin_batch, take_row, free_batch };
  Job job = { table, selection, selection->grouped && selection->only ? g_strv_length ((GStrv) selection->only) : 0 };
  BsDecimal decimal = table->layout.decimal;
  BsLineList dropped = { 0 };

  g_return_val_if_fail (selection->n_columns > 0, NULL);
  if (!check_selection (&job, error))
    return NULL;
  g_autoptr (GPtrArray) batches = bs_table_walk (table, &walker, &job, NULL, progress, error);
  if (!batches)
    return NULL;

  g_autoptr (BsExtract) self = g_new0 (BsExtract, 1);
  g_autoptr (BsLabels) labels = bs_labels_new ();
  g_autoptr (GPtrArray) lists = g_ptr_array_new_with_free_func ((GDestroyNotify) bs_labels_free);
  g_ptr_array_set_size (lists, BS_MAX_FEATURES);

  BsLabels **outcomes = (BsLabels **) lists->pdata;
  guint most_outcomes = 0;
  init_outcomes (outcomes, selection);
  for (guint i = 0; i < batches->len; i++)
    count_rows (self, batches->pdata[i], labels, outcomes, &dropped);
  for (guint i = 0; i < BS_MAX_FEATURES; i++)
    most_outcomes = MAX (most_outcomes, outcomes[i] ? outcomes[i]->names->len : 0);
  self->n_dropped = dropped.count;
  self->dropped_lines = bs_line_list_describe (&dropped, table->text);
  if (!check_only (&job, batches, labels, error))
    return NULL;

  const char *refusal = labels->names->len > BS_MAX_CLASSES ? _ (too_many_classes)
                        : most_outcomes > BS_MAX_OUTCOMES   ? _ (too_many_outcomes)
                        : self->n_rows == 0 ? _ ("Every row has a missing value in one of the chosen columns.")
                                            : NULL;
  if (refusal)
    {
      bs_fail_with (error, (BsRemedy){ labels->names->len > BS_MAX_CLASSES ? "only" : NULL }, "%s: %s", table->name,
                    refusal);
      return NULL;
    }

  g_autoptr (GStrvBuilder) warnings = g_strv_builder_new ();
  self->n_groups = MAX (labels->names->len, 1);
  self->numeric_labels = selection->grouped && bs_labels_sort (labels, decimal);
  self->labels = selection->grouped ? copy_names (labels, decimal, warnings) : NULL;
  for (guint i = 0; i < BS_MAX_FEATURES; i++)
    if (outcomes[i])
      {
        bs_labels_sort (outcomes[i], decimal);
        self->outcomes[i] = copy_names (outcomes[i], decimal, warnings);
      }
  gather_rows (self, selection, batches, labels, outcomes);

  if (((const Batch *) batches->pdata[batches->len - 1])->has_totals)
    g_strv_builder_add (warnings, _ ("The last row holds totals, and was left out."));
  self->warnings = g_strv_builder_end (warnings);
  return g_steal_pointer (&self);
}

void
bs_extract_free (BsExtract *self)
{
  for (guint i = 0; i < self->n_groups; i++)
    bs_rows_unref (self->rows[i]);
  g_strfreev (self->labels);
  for (guint i = 0; i < BS_MAX_FEATURES; i++)
    g_strfreev (self->outcomes[i]);
  g_free (self->dropped_lines);
  g_strfreev (self->warnings);
  g_free (self);
}

char *
bs_extract_describe_dropped (const BsExtract *self)
{
  if (self->n_dropped == 0)
    return NULL;
  return g_strdup_printf (
      ngettext ("%zu row was left out (line %s).", "%zu rows were left out (lines %s).", self->n_dropped),
      self->n_dropped, self->dropped_lines);
}
