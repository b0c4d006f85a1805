#include "app/dialogs/import/classify-dialog.h"

#include "app/dialogs/dialogs.h"
#include "app/dialogs/import/column-chooser.h"
#include "io/decision/rows/classify.h"
#include "widgets/theme.h"

struct _BsClassifyDialog
{
  BsTableDialog parent_instance;

  BsProblem *problem;
  BsColumnChooser *chooser;
  GBytes *result;
  char *counts;
};

G_DEFINE_FINAL_TYPE (BsClassifyDialog, bs_classify_dialog, BS_TYPE_TABLE_DIALOG)

typedef struct
{
  BsProblem *problem;
  BsTable *table;
  BsBatchColumns columns;
  const char *missing; /* The first feature that has no column, or NULL. */
  GBytes *result;
  BsAppended counts;
  char *note;
} Classifying;

static gboolean
classify (gpointer data, BsProgress *progress, GError **error)
{
  Classifying *job = data;

  if (job->missing)
    return bs_fail (error, _ ("Choose the column that holds “%s”."), job->missing);
  job->result = bs_classify (bs_decision (job->problem), job->table, job->columns.inputs, &job->counts, &job->note,
                             progress, error);
  return job->result != NULL;
}

static void
finish_classifying (BsTableDialog *dialog, gpointer data, const GError *error)
{
  BsClassifyDialog *self = BS_CLASSIFY_DIALOG (dialog);
  Classifying *job = data;

  if (error)
    return;

  g_autofree char *outcome = g_strdup_printf (
      ngettext ("%zu row was classified.", "%zu rows were classified.", job->counts.n_filled), job->counts.n_filled);
  self->result = g_steal_pointer (&job->result);
  g_free (self->counts);
  self->counts = g_strjoin (" ", outcome, job->note, NULL);
  bs_table_dialog_report (dialog, outcome, job->note ? job->note : "");
  if (job->counts.n_beyond_limit)
    bs_table_dialog_offer (dialog, BS_CENSORED_REMEDY);
}

static void
free_classifying (gpointer data)
{
  g_autofree Classifying *job = data;

  bs_problem_unref (job->problem);
  bs_table_unref (job->table);
  g_bytes_unref (job->result);
  g_free (job->note);
}

static void
start_classifying (BsClassifyDialog *self)
{
  static const BsTableJobType type = { N_ ("Classifying the rows…"), classify, finish_classifying, free_classifying };
  BsTableDialog *dialog = BS_TABLE_DIALOG (self);
  BsTable *table = bs_table_dialog_get_table (dialog);

  if (!table)
    return;

  Classifying job = { bs_problem_ref (self->problem), bs_table_ref (table) };
  job.missing = bs_column_chooser_read (self->chooser, bs_table_dialog_get_preview (dialog), &job.columns);
  g_clear_pointer (&self->result, g_bytes_unref);
  bs_table_dialog_run (dialog, &type, g_memdup2 (&job, sizeof job));
}

static void
bs_classify_dialog_table_changed (BsTableDialog *dialog, BsTable *table)
{
  bs_column_chooser_set_table (BS_CLASSIFY_DIALOG (dialog)->chooser, table);
  start_classifying (BS_CLASSIFY_DIALOG (dialog));
}

typedef struct
{
  BsTable *table;
  GFile *source, *file;
  GBytes *bytes;
} Writing;

static gboolean
write_result (gpointer data, BsProgress *progress, GError **error)
{
  const Writing *job = data;

  return bs_classify_write (job->table, g_file_peek_path (job->source), job->bytes, g_file_peek_path (job->file),
                            progress->cancellable, error);
}

static void
finish_writing (BsTableDialog *dialog, gpointer data, const GError *error)
{
  if (error)
    return;
  bs_widget_notify (GTK_WIDGET (gtk_window_get_transient_for (GTK_WINDOW (dialog))),
                    BS_CLASSIFY_DIALOG (dialog)->counts);
  gtk_window_destroy (GTK_WINDOW (dialog));
}

static void
free_writing (gpointer data)
{
  g_autofree Writing *job = data;

  bs_table_unref (job->table);
  g_object_unref (job->source);
  g_object_unref (job->file);
  g_bytes_unref (job->bytes);
}

static void
on_destination_chosen (GtkWindow *dialog, GFile *file, gpointer data)
{
  static const BsTableJobType type = { N_ ("Writing the table…"), write_result, finish_writing, free_writing };
  BsClassifyDialog *self = BS_CLASSIFY_DIALOG (dialog);
  GFile *source = bs_table_dialog_get_file (BS_TABLE_DIALOG (self));
  Writing job = { bs_table_ref (bs_table_dialog_get_table (BS_TABLE_DIALOG (self))), g_object_ref (source),
                  g_object_ref (file), g_bytes_ref (self->result) };
  bs_table_dialog_run (BS_TABLE_DIALOG (dialog), &type, g_memdup2 (&job, sizeof job));
}

static const char *
bs_classify_dialog_known_name (BsTableDialog *dialog)
{
  return bs_decision (BS_CLASSIFY_DIALOG (dialog)->problem)->features[0];
}

static gboolean
bs_classify_dialog_is_ready (BsTableDialog *dialog)
{
  return BS_CLASSIFY_DIALOG (dialog)->result != NULL;
}

static void
bs_classify_dialog_accept (BsTableDialog *dialog)
{
  g_autofree char *stem = bs_table_dialog_dup_stem (dialog);
  /* Translators: the end of a file's name, after that of the table. */
  BsSaving saving = { _ ("Save the Classified Table"), stem, _ ("-classified.csv"), bs_table_dialog_get_file (dialog) };

  bs_dialog_save (GTK_WINDOW (dialog), &saving, on_destination_chosen, NULL);
}

static void
bs_classify_dialog_finalize (GObject *object)
{
  BsClassifyDialog *self = BS_CLASSIFY_DIALOG (object);

  bs_problem_unref (self->problem);
  g_bytes_unref (self->result);
  g_free (self->counts);
  G_OBJECT_CLASS (bs_classify_dialog_parent_class)->finalize (object);
}

static void
bs_classify_dialog_class_init (BsClassifyDialogClass *klass)
{
  BsTableDialogClass *dialog_class = BS_TABLE_DIALOG_CLASS (klass);

  G_OBJECT_CLASS (klass)->finalize = bs_classify_dialog_finalize;
  dialog_class->known_name = bs_classify_dialog_known_name;
  dialog_class->table_changed = bs_classify_dialog_table_changed;
  dialog_class->is_ready = bs_classify_dialog_is_ready;
  dialog_class->accept = bs_classify_dialog_accept;
}

static void
bs_classify_dialog_init (BsClassifyDialog *self)
{
}

static BsTableDialog *
dialog_new (const BsProblem *decision)
{
  BsClassifyDialog *self = g_object_new (BS_TYPE_CLASSIFY_DIALOG, NULL);

  self->problem = bs_problem_ref (decision);
  self->chooser = bs_column_chooser_new (decision, FALSE);
  g_signal_connect_object (self->chooser, "changed", G_CALLBACK (start_classifying), self, G_CONNECT_SWAPPED);
  bs_table_dialog_set_up (BS_TABLE_DIALOG (self), _ ("Classify a Table"), _ ("_Save…"), GTK_WIDGET (self->chooser));
  bs_table_dialog_set_conventions (BS_TABLE_DIALOG (self), &bs_decision (decision)->conventions);
  bs_table_dialog_accept (BS_TABLE_DIALOG (self));
  return BS_TABLE_DIALOG (self);
}

static void
on_table_chosen (GtkWindow *window, GFile *file, gpointer data)
{
  const BsProblem *problem = bs_document_get_problem (bs_dialog_get_context (window)->document);

  if (problem->kind == &bs_kind_decision)
    bs_table_dialog_open (dialog_new (problem), window, file, NULL);
}

void
bs_classify_dialog_choose_table (GtkWindow *window)
{
  bs_dialog_open (window, _ ("Choose a Table to Classify"), BS_FILES_TABLES, on_table_chosen, NULL);
}
