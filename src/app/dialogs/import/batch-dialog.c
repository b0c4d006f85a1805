#include "app/dialogs/import/batch-dialog.h"

#include "app/dialogs/dialogs.h"
#include "app/dialogs/import/column-chooser.h"
#include "io/import/import.h"
#include "model/decision/edits.h"
#include "model/decision/rows/refit.h"

typedef struct
{
  const char *chooser_title, *title, *accept_label; /* Marked for translation. */
  BsBatchFunc take;
} Purpose;

static const Purpose testing = { N_ ("Choose a Table to Test On"), N_ ("Test on a Table"), N_ ("_Test"),
                                 bs_batch_test };
static const Purpose replacing = { N_ ("Choose the New Data"), N_ ("Replace Data"), N_ ("_Replace"), bs_batch_replace };

struct _BsBatchDialog
{
  BsTableDialog parent_instance;

  const Purpose *purpose;
  BsColumnChooser *chooser;
  BsProblem *problem, *result;
};

G_DEFINE_FINAL_TYPE (BsBatchDialog, bs_batch_dialog, BS_TYPE_TABLE_DIALOG)

typedef struct
{
  const Purpose *purpose;
  BsProblem *problem, *result;
  BsTable *table;
  BsBatchColumns columns;
  const char *missing; /* The first name that has no column, or NULL. */
  GPtrArray *left_out;
} Taking;

static gboolean
take (gpointer data, BsProgress *progress, GError **error)
{
  Taking *job = data;

  if (job->missing)
    return bs_fail (error, _ ("Choose the column that holds “%s”."), job->missing);
  job->result =
      job->purpose->take (bs_decision (job->problem), job->table, &job->columns, &job->left_out, progress, error);
  return job->result != NULL;
}

static void
finish_taking (BsTableDialog *dialog, gpointer data, const GError *error)
{
  BsBatchDialog *self = BS_BATCH_DIALOG (dialog);
  Taking *job = data;

  bs_preview_set_left_out (bs_table_dialog_get_preview (dialog), job->left_out);
  if (error)
    return;
  self->result = g_steal_pointer (&job->result);

  const BsDecision *result = bs_decision (self->result);
  gboolean tests = self->purpose == &testing;
  GStrv first = self->result->notes;

  /* A test's notes follow those that the problem had. */
  while (tests && first && *first && !bs_data_is_test_note (*first))
    first++;

  g_autofree char *notes = first ? g_strjoinv (" ", first) : NULL;
  g_autofree char *outcome = bs_import_count_rows (result->names, tests ? result->tests : result->samples,
                                                   result->classes.n, job->columns.by_column);

  bs_table_dialog_report (dialog, outcome, notes ? notes : "");
}

static void
free_taking (gpointer data)
{
  g_autofree Taking *job = data;

  bs_problem_unref (job->problem);
  bs_problem_unref (job->result);
  bs_table_unref (job->table);
  g_clear_pointer (&job->left_out, g_ptr_array_unref);
}

static void
start_taking (BsBatchDialog *self)
{
  static const BsTableJobType type = { N_ ("Reading the rows and fitting…"), take, finish_taking, free_taking };
  BsTableDialog *dialog = BS_TABLE_DIALOG (self);
  BsTable *table = bs_table_dialog_get_table (dialog);

  g_clear_pointer (&self->result, bs_problem_unref);
  if (!table)
    return;

  Taking job = { self->purpose, bs_problem_ref (self->problem), NULL, bs_table_ref (table) };
  job.missing = bs_column_chooser_read (self->chooser, bs_table_dialog_get_preview (dialog), &job.columns);
  bs_table_dialog_run (dialog, &type, g_memdup2 (&job, sizeof job));
}

static void
bs_batch_dialog_table_changed (BsTableDialog *dialog, BsTable *table)
{
  bs_column_chooser_set_table (BS_BATCH_DIALOG (dialog)->chooser, table);
  start_taking (BS_BATCH_DIALOG (dialog));
}

static const char *
bs_batch_dialog_known_name (BsTableDialog *dialog)
{
  return bs_decision (BS_BATCH_DIALOG (dialog)->problem)->features[0];
}

static gboolean
bs_batch_dialog_is_ready (BsTableDialog *dialog)
{
  return BS_BATCH_DIALOG (dialog)->result != NULL;
}

static void
bs_batch_dialog_accept (BsTableDialog *dialog)
{
  BsDocument *document = bs_dialog_get_context (gtk_window_get_transient_for (GTK_WINDOW (dialog)))->document;

  bs_document_apply (document, BS_EDIT (bs_edit_take_rows, 0, 0),
                     (BsInput){ .problem = BS_BATCH_DIALOG (dialog)->result }, NULL);
  gtk_window_destroy (GTK_WINDOW (dialog));
}

static void
bs_batch_dialog_finalize (GObject *object)
{
  bs_problem_unref (BS_BATCH_DIALOG (object)->problem);
  bs_problem_unref (BS_BATCH_DIALOG (object)->result);
  G_OBJECT_CLASS (bs_batch_dialog_parent_class)->finalize (object);
}

static void
bs_batch_dialog_class_init (BsBatchDialogClass *klass)
{
  BsTableDialogClass *dialog_class = BS_TABLE_DIALOG_CLASS (klass);

  G_OBJECT_CLASS (klass)->finalize = bs_batch_dialog_finalize;
  dialog_class->known_name = bs_batch_dialog_known_name;
  dialog_class->table_changed = bs_batch_dialog_table_changed;
  dialog_class->is_ready = bs_batch_dialog_is_ready;
  dialog_class->accept = bs_batch_dialog_accept;
}

static void
bs_batch_dialog_init (BsBatchDialog *self)
{
}

static void
on_table_chosen (GtkWindow *window, GFile *file, gpointer purpose)
{
  const BsProblem *problem = bs_document_get_problem (bs_dialog_get_context (window)->document);

  if (problem->kind != &bs_kind_decision)
    return;

  BsBatchDialog *self = g_object_new (BS_TYPE_BATCH_DIALOG, NULL);
  self->purpose = purpose;
  self->problem = bs_problem_ref (problem);
  self->chooser = bs_column_chooser_new (problem, TRUE);
  g_signal_connect_object (self->chooser, "changed", G_CALLBACK (start_taking), self, G_CONNECT_SWAPPED);
  bs_table_dialog_set_up (BS_TABLE_DIALOG (self), _ (self->purpose->title), _ (self->purpose->accept_label),
                          GTK_WIDGET (self->chooser));
  bs_table_dialog_set_conventions (BS_TABLE_DIALOG (self), &bs_decision (problem)->conventions);
  bs_table_dialog_open (BS_TABLE_DIALOG (self), window, file, NULL);
}

void
bs_batch_dialog_choose_tests (GtkWindow *window)
{
  bs_dialog_open (window, _ (testing.chooser_title), BS_FILES_TABLES, on_table_chosen, (gpointer) &testing);
}

void
bs_batch_dialog_choose_replacement (GtkWindow *window)
{
  bs_dialog_open (window, _ (replacing.chooser_title), BS_FILES_TABLES, on_table_chosen, (gpointer) &replacing);
}
