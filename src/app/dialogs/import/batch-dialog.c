#include "app/dialogs/import/batch-dialog.h"

#include "app/dialogs/dialogs.h"
#include "app/dialogs/import/column-chooser.h"
#include "io/decision/rows/classify.h"
#include "io/import/import.h"
#include "model/decision/edits.h"
#include "model/decision/rows/refit.h"
#include "widgets/theme.h"

typedef struct
{
  const char *chooser_title, *title, *accept_label; /* Marked for translation. */
  BsBatchFunc take;                                 /* NULL to classify. */
} Purpose;

static const Purpose classifying = { N_ ("Choose a Table to Classify"), N_ ("Classify a Table"), N_ ("_Save…") };
static const Purpose testing = { N_ ("Choose a Table to Test On"), N_ ("Test on a Table"), N_ ("_Test"),
                                 bs_batch_test };
static const Purpose replacing = { N_ ("Choose the New Data"), N_ ("Replace Data"), N_ ("_Replace"), bs_batch_replace };

struct _BsBatchDialog
{
  BsTableDialog parent_instance;

  const Purpose *purpose;
  BsColumnChooser *chooser;
  BsProblem *problem, *result;
  gboolean ready;
};

G_DEFINE_FINAL_TYPE (BsBatchDialog, bs_batch_dialog, BS_TYPE_TABLE_DIALOG)

typedef struct
{
  const Purpose *purpose;
  BsProblem *problem;
  char *path, *output; /* The table's file, and the one to write or NULL. */
  BsBatchColumns columns;
  const char *missing; /* The first name that has no column, or NULL. */

  char *outcome, *notes;
  BsProblem *result;
  GPtrArray *left_out;
  BsAppended counts;
} Work;

static gboolean
take_rows (Work *work, const BsTable *table, BsProgress *progress, GError **error)
{
  work->result =
      work->purpose->take (bs_decision (work->problem), table, &work->columns, &work->left_out, progress, error);
  if (!work->result)
    return FALSE;

  const BsDecision *result = bs_decision (work->result);
  gboolean tests = work->purpose == &testing;
  GStrv on_tests = bs_data_test_notes (result);
  GString *notes = g_string_new (NULL);

  for (GStrv note = tests ? on_tests : work->result->notes; note && *note && (tests || note < on_tests); note++)
    g_string_append_printf (notes, "%s%s", notes->len ? " " : "", *note);
  work->notes = g_string_free (notes, FALSE);
  work->outcome = bs_import_count_rows (result->names, tests ? result->tests : result->samples, result->classes.n,
                                        work->columns.by_column);
  return TRUE;
}

static gboolean
classify (Work *work, const BsTable *table, BsProgress *progress, GError **error)
{
  const BsDecision *problem = bs_decision (work->problem);
  const guint *columns = work->columns.inputs;
  g_autoptr (GBytes) csv = NULL;

  if (work->output ? !bs_classify_write (problem, table, columns, work->path, work->output, &work->counts, &work->notes,
                                         progress, error)
                   : !(csv = bs_classify (problem, table, columns, &work->counts, &work->notes, progress, error)))
    return FALSE;
  work->outcome = g_strdup_printf (
      ngettext ("%zu row was classified.", "%zu rows were classified.", work->counts.n_filled), work->counts.n_filled);
  return TRUE;
}

static gboolean
do_work (const BsTable *table, gpointer data, BsProgress *progress, GError **error)
{
  Work *work = data;

  if (work->missing)
    return bs_fail (error, _ ("Choose the column that holds “%s”."), work->missing);
  return (work->purpose->take ? take_rows : classify) (work, table, progress, error);
}

static void
finish_work (BsTableDialog *dialog, gpointer data, const GError *error)
{
  BsBatchDialog *self = BS_BATCH_DIALOG (dialog);
  Work *work = data;

  bs_preview_set_left_out (bs_table_dialog_get_preview (dialog), work->left_out);
  /* After a failure to write, another name can be tried. */
  self->ready = !error || work->output;
  if (error)
    return;
  if (work->output)
    {
      g_autofree char *message = g_strjoin (" ", work->outcome, work->notes, NULL);

      bs_widget_notify (GTK_WIDGET (gtk_window_get_transient_for (GTK_WINDOW (dialog))), message);
      gtk_window_destroy (GTK_WINDOW (dialog));
      return;
    }
  self->result = g_steal_pointer (&work->result);
  bs_table_dialog_report (dialog, work->outcome, work->notes);
  if (work->counts.n_beyond_limit)
    bs_table_dialog_offer (dialog, BS_CENSORED_REMEDY);
}

static void
free_work (gpointer data)
{
  g_autofree Work *work = data;

  bs_problem_unref (work->problem);
  bs_problem_unref (work->result);
  g_free (work->path);
  g_free (work->output);
  g_free (work->outcome);
  g_free (work->notes);
  g_clear_pointer (&work->left_out, g_ptr_array_unref);
}

/* `output` is NULL unless the classified table is to be written. */
static void
start_work (GtkWindow *window, GFile *output, gpointer data)
{
  static const BsTableJobType type = { do_work, finish_work, free_work };
  BsBatchDialog *self = BS_BATCH_DIALOG (window);
  BsTableDialog *dialog = BS_TABLE_DIALOG (self);

  g_clear_pointer (&self->result, bs_problem_unref);
  if (!bs_table_dialog_get_table (dialog))
    return;

  Work work = { self->purpose, bs_problem_ref (self->problem), g_file_get_path (bs_table_dialog_get_file (dialog)),
                output ? g_file_get_path (output) : NULL };
  const char *doing = self->purpose->take ? _ ("Reading the rows and fitting…")
                      : output            ? _ ("Writing the table…")
                                          : _ ("Classifying the rows…");
  work.missing = bs_column_chooser_read (self->chooser, bs_table_dialog_get_preview (dialog), &work.columns);
  bs_table_dialog_run (dialog, doing, &type, g_memdup2 (&work, sizeof work));
}

static void
try_columns (GtkWindow *window)
{
  start_work (window, NULL, NULL);
}

static void
bs_batch_dialog_table_changed (BsTableDialog *dialog, BsTable *table)
{
  bs_column_chooser_set_table (BS_BATCH_DIALOG (dialog)->chooser, table);
  try_columns (GTK_WINDOW (dialog));
}

static gboolean
bs_batch_dialog_is_ready (BsTableDialog *dialog)
{
  return BS_BATCH_DIALOG (dialog)->ready;
}

static void
bs_batch_dialog_accept (BsTableDialog *dialog)
{
  BsBatchDialog *self = BS_BATCH_DIALOG (dialog);
  GtkWindow *window = GTK_WINDOW (dialog);

  if (self->purpose->take)
    {
      bs_document_apply (bs_dialog_get_context (window)->document, BS_EDIT (bs_edit_take_rows, 0, 0),
                         (BsInput){ .problem = self->result }, NULL);
      gtk_window_destroy (window);
      return;
    }

  g_autofree char *stem = bs_table_dialog_dup_stem (dialog);
  /* Translators: the end of a file's name, after that of the table. */
  BsSaving saving = { _ ("Save the Classified Table"), stem, _ ("-classified.csv"), bs_table_dialog_get_file (dialog) };
  bs_dialog_save (window, &saving, start_work, NULL);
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
  dialog_class->table_changed = bs_batch_dialog_table_changed;
  dialog_class->is_ready = bs_batch_dialog_is_ready;
  dialog_class->accept = bs_batch_dialog_accept;
}

static void
bs_batch_dialog_init (BsBatchDialog *self)
{
}

static void
on_table_chosen (GtkWindow *window, GFile *file, gpointer data)
{
  const BsProblem *problem = bs_document_get_problem (bs_dialog_get_context (window)->document);
  const Purpose *purpose = data;

  if (problem->kind != &bs_kind_decision)
    return;

  BsBatchDialog *self = g_object_new (BS_TYPE_BATCH_DIALOG, NULL);
  BsTableDialog *dialog = BS_TABLE_DIALOG (self);
  self->purpose = purpose;
  self->problem = bs_problem_ref (problem);
  self->chooser = bs_column_chooser_new (problem, purpose->take != NULL);
  g_signal_connect_object (self->chooser, "changed", G_CALLBACK (try_columns), self, G_CONNECT_SWAPPED);
  bs_table_dialog_set_up (dialog, _ (purpose->title), _ (purpose->accept_label), GTK_WIDGET (self->chooser));
  bs_table_dialog_expect (dialog, bs_decision (problem)->features[0], &bs_decision (problem)->conventions);
  if (!purpose->take)
    bs_table_dialog_accept (dialog);
  bs_table_dialog_open (dialog, window, file, NULL);
}

void
bs_batch_dialog_choose_unlabelled (GtkWindow *window)
{
  bs_dialog_open (window, _ (classifying.chooser_title), BS_FILES_TABLES, on_table_chosen, (gpointer) &classifying);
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
