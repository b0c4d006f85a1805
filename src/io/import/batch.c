#include "io/import/batch.h"

#include "io/import/import.h"
#include "model/decision/rows/refit.h"

gboolean
bs_batch_find_column (const BsTable *table, const char *name, guint *column, GError **error)
{
  guint64 number;

  if (!bs_table_find_column (table, name, column, error))
    return FALSE;
  return !g_ascii_string_to_unsigned (name, 10, 1, BS_MAX_COLUMNS, &number, NULL)
         || g_str_equal (bs_table_get_column (table, *column)->name, name)
         || bs_fail (error, _ ("%1$s: No column is named “%2$s”."), bs_table_get_name (table), name);
}

gboolean
bs_batch_find_inputs (const BsDecision *problem, const BsTable *table, guint *columns, GError **error)
{
  for (guint i = 0; i < bs_decision_n_inputs (problem); i++)
    if (!bs_batch_find_column (table, bs_input_name (problem, i), &columns[i], error))
      return FALSE;
  return TRUE;
}

gboolean
bs_batch_check_inputs (const BsDecision *problem, const BsTable *table, const guint *columns, GError **error)
{
  for (guint i = 0; i < bs_decision_n_inputs (problem); i++)
    for (guint j = 0; j < i; j++)
      if (columns[j] == columns[i])
        return bs_fail (error, _ ("%1$s: The features “%2$s” and “%3$s” need a column each."),
                        bs_table_get_name (table), bs_input_name (problem, j), bs_input_name (problem, i));
  return TRUE;
}

static gboolean
names_classes (const BsDecision *problem, const BsTable *table, guint column)
{
  for (guint row = 0; row < bs_table_get_n_preview_rows (table); row++)
    {
      g_autofree char *text = bs_table_dup_preview_cell (table, row, column);

      if (!bs_table_preview_is_missing (table, row, column) && bs_decision_find_class (problem, text, NULL) < 0)
        return FALSE;
    }
  return bs_table_get_column (table, column)->n_values > 0;
}

gboolean
bs_batch_find_classes (const BsDecision *problem, const BsTable *table, guint *column, GError **error)
{
  guint n_found = 0;

  if (problem->class_column && bs_batch_find_column (table, problem->class_column, column, NULL))
    return TRUE;
  for (guint other = 0; other < bs_table_get_n_columns (table); other++)
    if (names_classes (problem, table, other))
      {
        *column = other;
        n_found++;
      }
  if (n_found == 1)
    return TRUE;
  return problem->class_column
             ? bs_batch_find_column (table, problem->class_column, column, error)
             : bs_fail (error, _ ("%s: Exactly one column has to hold the classes' names."), bs_table_get_name (table));
}

gboolean
bs_batch_find_groups (const BsDecision *problem, const BsTable *table, BsBatchColumns *columns)
{
  BsBatchColumns found = { .by_column = TRUE };

  if (bs_decision_n_inputs (problem) > 1 || problem->outcomes
      || bs_batch_find_column (table, problem->features[0], &found.classes, NULL))
    return FALSE;
  for (guint k = 0; k < problem->classes.n; k++)
    if (!bs_batch_find_column (table, problem->names[k], &found.inputs[k], NULL))
      return FALSE;
  *columns = found;
  return TRUE;
}

gboolean
bs_batch_find_columns (const BsDecision *problem, const BsTable *table, BsBatchColumns *columns, GError **error)
{
  columns->by_column = FALSE;
  return bs_batch_find_groups (problem, table, columns)
         || (bs_batch_find_inputs (problem, table, columns->inputs, error)
             && bs_batch_find_classes (problem, table, &columns->classes, error));
}

static int
find_name (GStrv names, const char *name)
{
  for (int i = 0; names[i]; i++)
    if (g_str_equal (names[i], name))
      return i;
  return -1;
}

/* Numbers the outcomes of a column as `known` does. A row with another is left out, and counted. */
static gsize
renumber (BsRows *rows, guint column, GStrv own, GStrv known)
{
  g_autofree int *indices = g_new (int, g_strv_length (own));
  gsize n_rows = rows->n_rows, size = rows->n_columns * sizeof (double);

  for (guint i = 0; own[i]; i++)
    indices[i] = find_name (known, own[i]);
  rows->n_rows = 0;
  for (gsize row = 0; row < n_rows; row++)
    {
      double *kept = memmove (rows->values + rows->n_rows * rows->n_columns, bs_rows_at (rows, row), size);

      kept[column] = indices[(guint) kept[column]];
      rows->n_rows += kept[column] >= 0;
    }
  return n_rows - rows->n_rows;
}

/* The notes on the test table stay last. */
static void
add_note (BsDecision *self, gboolean on_tests, const BsTable *table, char *note)
{
  const char *name = bs_table_get_name (table);
  guint n = self->parent.notes ? g_strv_length (self->parent.notes) : 0;
  guint place = on_tests ? n : n - MIN (self->n_test_notes, n);
  GStrv notes = self->parent.notes = g_renew (char *, self->parent.notes, n + 2);

  memmove (notes + place + 1, notes + place, (n - place) * sizeof *notes);
  notes[place] =
      on_tests ? g_strdup_printf ("%s %s: %s", _ ("Test table"), name, note) : g_strdup_printf ("%s: %s", name, note);
  notes[n + 1] = NULL;
  self->n_test_notes += on_tests;
  g_free (note);
}

/* Puts each class's rows in `rows`, in place of those that are there, with the problem's own outcomes. */
static gboolean
take_rows (BsDecision *self, const BsTable *table, const BsExtract *read, BsRows **rows, GError **error)
{
  g_auto (GStrv) notes = bs_import_notes_new (table, read);
  gboolean on_tests = rows == self->tests;
  char *doubt = bs_import_suspect_code (table, read, &(BsRemedy){ 0 });
  gsize n_unknown = 0;

  if (doubt)
    add_note (self, on_tests, table, doubt);
  for (guint i = 0; notes && notes[i]; i++)
    add_note (self, on_tests, table, g_strdup (notes[i]));
  for (guint k = 0; k < self->classes.n; k++)
    g_clear_pointer (&rows[k], bs_rows_unref);
  for (guint group = 0; group < read->n_groups; group++)
    {
      int k = bs_decision_find_class (self, read->labels[group], NULL);

      if (k < 0)
        add_note (self, on_tests, table,
                  g_strdup_printf (_ ("The rows of “%s” were left out, because there is no such class."),
                                   read->labels[group]));
      for (guint i = 0; k >= 0 && i < bs_decision_n_inputs (self); i++)
        if (read->outcomes[i])
          n_unknown += renumber (read->rows[group], i, read->outcomes[i], bs_input_outcomes (self, i));
      if (k >= 0 && !rows[k] && read->rows[group]->n_rows)
        rows[k] = bs_rows_ref (read->rows[group]);
    }
  if (n_unknown)
    add_note (
        self, on_tests, table,
        g_strdup_printf (ngettext ("%zu row was left out, because the fit has not seen its outcome.",
                                   "%zu rows were left out, because the fit has not seen their outcomes.", n_unknown),
                         n_unknown));
  for (guint k = 0; k < self->classes.n; k++)
    if (!rows[k])
      return bs_fail (error, _ ("%1$s: No complete row has the label “%2$s”."), bs_table_get_name (table),
                      self->names[k]);
  return TRUE;
}

static gboolean
select_inputs (const BsDecision *problem, const BsTable *table, const BsBatchColumns *columns, BsSelection *selection,
               GError **error)
{
  *selection = (BsSelection){ columns->inputs, bs_decision_n_inputs (problem), 0, TRUE, columns->classes };
  for (guint i = 0; i < selection->n_columns; i++)
    {
      selection->categorical |= (guint64) (bs_input_outcomes (problem, i) != NULL) << i;
      if (columns->inputs[i] == columns->classes)
        return bs_fail (error, _ ("The column “%s” is chosen twice."),
                        bs_table_get_column (table, columns->classes)->name);
    }
  return bs_batch_check_inputs (problem, table, columns->inputs, error);
}

static BsExtract *
read_rows (const BsDecision *problem, const BsTable *table, const BsBatchColumns *columns, GPtrArray **left_out,
           BsProgress *progress, GError **error)
{
  BsSelection selection = { columns->inputs, problem->classes.n, .by_column = TRUE };

  if (!columns->by_column && !select_inputs (problem, table, columns, &selection, error))
    return NULL;
  selection.explained = left_out != NULL;

  BsExtract *read = bs_table_extract (table, &selection, progress, error);
  if (read && left_out)
    *left_out = g_steal_pointer (&read->left_out);
  return read;
}

BsProblem *
bs_batch_test (const BsDecision *problem, const BsTable *table, const BsBatchColumns *columns, GPtrArray **left_out,
               BsProgress *progress, GError **error)
{
  if (bs_data_training (problem).n < problem->classes.n)
    {
      bs_fail (error, _ ("Only a problem that has rows in every class can be tested on a table."));
      return NULL;
    }

  g_autoptr (BsExtract) read = read_rows (problem, table, columns, left_out, progress, error);
  g_autoptr (BsProblem) copy = bs_problem_copy (&problem->parent);
  BsDecision *self = (BsDecision *) copy;

  bs_data_forget_tests (self);
  bs_conventions_merge (&self->conventions, bs_table_get_conventions (table));
  return read && take_rows (self, table, read, self->tests, error) ? g_steal_pointer (&copy) : NULL;
}

/* New outcomes come after the old ones, which keep their numbers. */
static gboolean
widen_outcomes (GStrv *known, GStrv more, GError **error)
{
  guint n = g_strv_length (*known);

  *known = g_renew (char *, *known, n + g_strv_length (more) + 1);
  for (; *more; more++)
    if (find_name (*known, *more) < 0)
      {
        (*known)[n + 1] = NULL;
        if (!((*known)[n++] = bs_name_new (*more, error)))
          return FALSE;
      }
  return n <= BS_MAX_OUTCOMES || bs_fail (error, _ ("there can be from 2 to %d outcomes"), BS_MAX_OUTCOMES);
}

BsProblem *
bs_batch_replace (const BsDecision *problem, const BsTable *table, const BsBatchColumns *columns, GPtrArray **left_out,
                  BsProgress *progress, GError **error)
{
  g_autoptr (BsExtract) read = read_rows (problem, table, columns, left_out, progress, error);
  g_autoptr (BsProblem) copy = bs_problem_copy (&problem->parent);
  BsDecision *self = (BsDecision *) copy;
  BsFitSettings settings = bs_data_fit_settings (problem);

  if (!read)
    return NULL;
  for (guint i = 0; i < bs_decision_n_inputs (self); i++)
    if (read->outcomes[i]
        && !widen_outcomes (i < self->n_features ? &self->outcomes : &self->factor_outcomes[i - self->n_features],
                            read->outcomes[i], error))
      return NULL;
  g_strfreev (copy->notes);
  copy->notes = problem->n_test_notes ? g_strdupv (bs_data_test_notes (problem)) : NULL;
  self->dropped = read->n_dropped;
  for (guint k = 0; k < self->classes.n; k++)
    g_clear_pointer (&self->spare[k], bs_rows_unref);
  bs_conventions_clear (&self->conventions);
  bs_conventions_merge (&self->conventions, bs_table_get_conventions (table));
  return take_rows (self, table, read, self->samples, error) && bs_data_refit (self, &settings, progress, error)
             ? g_steal_pointer (&copy)
             : NULL;
}
