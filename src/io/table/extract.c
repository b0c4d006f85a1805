#include "io/table/extract.h"

#include "io/table/take.h"
#include "system/system.h"

/* Memory is given back after this many batches are copied, so that the rows are never held twice. */
#define BATCHES_PER_TRIM 32

static void
deliver_batch (guint index, gpointer batches)
{
  BsTaken *batch = ((GPtrArray *) batches)->pdata[index];
  guint width = batch->job->width;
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
    bs_system_trim_memory ();
}

/* Gives each class its block of rows, and copies each batch's rows to their places. */
static void
gather_rows (BsExtract *self, const BsTaking *job, GPtrArray *batches, BsLabels *labels, BsLabels **outcomes)
{
  gsize counts[BS_MAX_CLASSES] = { 0 }, width = job->width;

  for (guint pass = 0; pass < 2; pass++)
    {
      for (guint i = 0; i < batches->len; i++)
        {
          BsTaken *batch = batches->pdata[i];
          for (guint j = 0; j < BS_MAX_CLASSES; j++)
            if (batch->counts[j])
              {
                int group = self->labels ? bs_labels_add_name (labels, batch->labels->names->pdata[j]) : 0;
                batch->targets[j] = pass ? self->rows[group]->values + counts[group] * width : NULL;
                counts[group] += batch->counts[j];
              }
        }
      for (guint i = 0; pass == 0 && i < self->n_groups; counts[i++] = 0)
        self->rows[i] = bs_rows_new (counts[i], width, NULL);
    }
  for (guint i = 0; i < batches->len; i++)
    for (guint column = 0; column < BS_MAX_FEATURES; column++)
      {
        BsTaken *batch = batches->pdata[i];
        const GPtrArray *names = outcomes[column] ? batch->outcomes[column]->names : NULL;

        batch->outcome_indices[column] = names ? g_new (int, names->len) : NULL;
        for (guint j = 0; names && j < names->len; j++)
          batch->outcome_indices[column][j] = bs_labels_add_name (outcomes[column], names->pdata[j]);
      }
  bs_parallel_for (batches->len, deliver_batch, batches);
}

static void
count_rows (BsExtract *self, const BsTaken *batch, BsLabels *labels, BsLabels **outcomes)
{
  for (guint i = 0; i < BS_MAX_CLASSES && i < batch->labels->names->len; i++)
    if (batch->counts[i])
      bs_labels_add_name (labels, batch->labels->names->pdata[i]);
  for (guint column = 0; column < BS_MAX_FEATURES; column++)
    for (guint i = 0; outcomes[column] && i < batch->outcomes[column]->names->len; i++)
      bs_labels_add_name (outcomes[column], batch->outcomes[column]->names->pdata[i]);
  self->n_rows += batch->n_rows;
}

/* Whether it is an empty cell under its column's last value. `gaps` has those cells. */
static gboolean
is_after_end (const BsAside *aside, const BsSelection *selection, const BsLineList *gaps)
{
  for (guint i = 0; selection->by_column && i < selection->n_columns; i++)
    if ((int) selection->columns[i] == aside->column && gaps[i].count
        && !bs_place_precedes (bs_aside_get_place (aside), gaps[i].places[0]))
      {
        g_auto (GStrv) cells = g_strsplit (aside->text, "\t", -1);

        return !*cells[aside->column];
      }
  return FALSE;
}

static void
gather_dropped (BsExtract *self, const BsTaking *job, const GPtrArray *batches)
{
  BsLineList dropped = { 0 }, gaps[BS_MAX_CLASSES] = { 0 };

  self->left_out = job->selection->explained ? bs_asides_new () : NULL;
  for (guint i = 0; i < batches->len; i++)
    {
      BsTaken *batch = batches->pdata[i];

      bs_line_list_join (&dropped, &batch->dropped);
      for (guint k = 0; k < BS_MAX_CLASSES; k++)
        {
          if (batch->counts[k])
            {
              bs_line_list_join (&dropped, &gaps[k]);
              gaps[k].count = 0;
            }
          bs_line_list_join (&gaps[k], &batch->gaps[k]);
        }
      while (self->left_out && self->left_out->len < BS_PREVIEW_ROWS && batch->left_out->len)
        g_ptr_array_add (self->left_out, g_ptr_array_steal_index (batch->left_out, 0));
    }
  self->by_column = job->selection->by_column;
  self->n_dropped = dropped.count;
  self->dropped_lines = bs_line_list_describe (&dropped, job->table->text);
  if (!self->left_out)
    return;
  for (guint i = self->left_out->len; i-- > 0;)
    if (is_after_end (self->left_out->pdata[i], job->selection, gaps))
      g_ptr_array_remove_index (self->left_out, i);
  bs_asides_number (self->left_out, job->table);
}

static void
warn_of_limits (const BsTaking *job, const GPtrArray *batches, GStrvBuilder *warnings)
{
  gsize n = 0;

  for (guint i = 0; i < batches->len; i++)
    n += ((const BsTaken *) batches->pdata[i])->n_beyond_limit;
  if (n == 0)
    return;

  g_autofree char *warning = g_strdup_printf (
      job->table->conventions.censored == BS_CENSORED_HALF
          ? ngettext ("%zu value beyond a limit counts as half of it if below, and as the limit if above.",
                      "%zu values beyond a limit count as half of it if below, and as the limit if above.", n)
          : ngettext ("%zu value beyond a limit counts as the limit.", "%zu values beyond a limit count as the limit.",
                      n),
      n);
  g_strv_builder_add (warnings, warning);
}

static void
warn_of_totals (const GPtrArray *batches, GStrvBuilder *warnings)
{
  guint n = 0;

  for (guint i = 0; i < batches->len; i++)
    n += ((const BsTaken *) batches->pdata[i])->n_totals;
  if (n)
    g_strv_builder_add (warnings, n == 1 ? _ ("The last row holds totals or averages, and was left out.")
                                         : _ ("The last rows hold totals or other statistics, and were left out."));
}

static gboolean
check_only (const BsTaking *job, const GPtrArray *batches, const BsLabels *found, GError **error)
{
  const BsTaken *first = batches->pdata[0];

  for (guint i = 0; i < first->n_wanted; i++)
    if (!g_hash_table_contains (found->indices, first->labels->names->pdata[i]))
      {
        g_autoptr (BsLabels) all = bs_labels_new ();

        if (job->selection->by_column)
          return bs_fail (error, _ ("%s: The column “%s” holds no numbers."), job->table->name, job->wanted[i]);
        for (guint j = 0; j < batches->len; j++)
          {
            const BsTaken *batch = batches->pdata[j];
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
check_selection (const BsTaking *job, GError **error)
{
  const BsSelection *selection = job->selection;

  /* A regression also takes a response and its standard deviations. */
  if (selection->n_columns > BS_MAX_FEATURES + (selection->grouped ? 0U : 2U))
    return bs_fail (error, _ ("%s: More columns were chosen than the limit of 32 features."), job->table->name);
  if (selection->by_column)
    {
      g_autoptr (BsLabels) names = bs_labels_new ();

      for (guint i = 0; i < job->n_wanted; i++)
        if (bs_labels_add_name (names, job->wanted[i]) != (int) i)
          return bs_fail (error, _ ("%s: Two classes would both be named “%s”."), job->table->name, job->wanted[i]);
    }
  return job->n_wanted <= BS_MAX_CLASSES
         || bs_fail (error, _ ("%s: More labels were chosen than the limit of 32 classes."), job->table->name);
}

BsExtract *
bs_table_extract (const BsTable *table, const BsSelection *selection, BsProgress *progress, GError **error)
{
  g_autoptr (GPtrArray) wanted = g_ptr_array_new ();
  gboolean classes = selection->grouped || selection->by_column;
  BsDecimal decimal = table->layout.decimal;

  g_return_val_if_fail (selection->n_columns > 0, NULL);
  for (guint i = 0; selection->by_column && i < selection->n_columns; i++)
    g_ptr_array_add (wanted, table->columns[selection->columns[i]].name);
  for (guint i = 0; selection->grouped && selection->only && selection->only[i]; i++)
    g_ptr_array_add (wanted, (char *) selection->only[i]);

  BsTaking job = { table, selection, (const char *const *) wanted->pdata, wanted->len,
                   selection->by_column ? 1 : selection->n_columns };
  if (!check_selection (&job, error))
    return NULL;
  g_autoptr (GPtrArray) batches = bs_table_walk (table, &bs_taker, &job, NULL, progress, error);
  if (!batches)
    return NULL;

  g_autoptr (BsExtract) self = g_new0 (BsExtract, 1);
  g_autoptr (BsLabels) labels = bs_labels_new ();
  g_autoptr (GPtrArray) lists = g_ptr_array_new_with_free_func ((GDestroyNotify) bs_labels_free);
  g_ptr_array_set_size (lists, BS_MAX_FEATURES);

  BsLabels **outcomes = (BsLabels **) lists->pdata;
  guint most_outcomes = 0;
  bs_outcomes_init (outcomes, selection);
  for (guint i = 0; i < batches->len; i++)
    count_rows (self, batches->pdata[i], labels, outcomes);
  for (guint i = 0; i < BS_MAX_FEATURES; i++)
    most_outcomes = MAX (most_outcomes, outcomes[i] ? outcomes[i]->names->len : 0);
  memcpy (self->columns, selection->columns, selection->n_columns * sizeof *self->columns);
  gather_dropped (self, &job, batches);
  if (!check_only (&job, batches, labels, error))
    return NULL;

  const char *refusal = labels->names->len > BS_MAX_CLASSES ? bs_too_many_classes ()
                        : most_outcomes > BS_MAX_OUTCOMES   ? bs_too_many_outcomes ()
                        : self->n_rows == 0 ? _ ("Every row has a missing value in one of the chosen columns.")
                                            : NULL;
  if (refusal)
    {
      bs_fail_with (error, (BsRemedy){ labels->names->len > BS_MAX_CLASSES ? "only" : NULL }, "%s: %s%s%s", table->name,
                    refusal, table->uncalculated ? " " : "", table->uncalculated ? table->note : "");
      return NULL;
    }

  g_autoptr (GStrvBuilder) warnings = g_strv_builder_new ();
  self->n_groups = MAX (labels->names->len, 1);
  self->numeric_labels = classes && bs_labels_sort (labels, decimal);
  self->labels = classes ? copy_names (labels, decimal, warnings) : NULL;
  for (guint i = 0; i < BS_MAX_FEATURES; i++)
    if (outcomes[i])
      {
        bs_labels_sort (outcomes[i], decimal);
        self->outcomes[i] = copy_names (outcomes[i], decimal, warnings);
      }
  gather_rows (self, &job, batches, labels, outcomes);
  warn_of_limits (&job, batches, warnings);
  warn_of_totals (batches, warnings);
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
  g_clear_pointer (&self->left_out, g_ptr_array_unref);
  g_strfreev (self->warnings);
  g_free (self);
}

char *
bs_extract_describe_dropped (const BsExtract *self)
{
  if (self->n_dropped == 0)
    return NULL;
  return g_strdup_printf (
      self->by_column
          ? ngettext ("%zu cell was left out (line %s).", "%zu cells were left out (lines %s).", self->n_dropped)
          : ngettext ("%zu row was left out (line %s).", "%zu rows were left out (lines %s).", self->n_dropped),
      self->n_dropped, self->dropped_lines);
}
