#include "app/dialogs/import/classify-dialog.h"

#include "app/dialogs/dialogs.h"
#include "app/dialogs/import/column-row.h"
#include "io/decision/rows/classify.h"
#include "widgets/theme.h"

struct _BsClassifyDialog
{
  BsTableDialog parent_instance;

  BsProblem *problem;
  AdwComboRow *rows[BS_MAX_FEATURES]; /* Each chooses a feature's column. */
  guint n_columns;
  gboolean showing;
  GBytes *result;
  char *counts;
};

G_DEFINE_FINAL_TYPE (BsClassifyDialog, bs_classify_dialog, BS_TYPE_TABLE_DIALOG)

typedef struct
{
  BsProblem *problem;
  BsTable *table;
  const char *missing; /* The first feature that has no column, or NULL. */
  GBytes *result;
  gsize n_classified;
  char *note;
} Classifying;

static gboolean
classify (gpointer data, BsProgress *progress, GError **error)
{
  Classifying *job = data;

  if (job->missing)
    return bs_fail (error, _ ("Choose the column that holds “%s”."), job->missing);
  job->result = bs_classify (bs_decision (job->problem), job->table, &job->n_classified, &job->note, progress, error);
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
      ngettext ("%zu row was classified.", "%zu rows were classified.", job->n_classified), job->n_classified);
  self->result = g_steal_pointer (&job->result);
  g_free (self->counts);
  self->counts = g_strjoin (" ", outcome, job->note, NULL);
  bs_table_dialog_report (dialog, outcome, job->note ? job->note : "");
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

/* The job gets a copy of the problem whose features are named after the columns chosen for them. */
static void
start_classifying (BsClassifyDialog *self)
{
  static const BsTableJobType type = { N_ ("Classifying the rows…"), classify, finish_classifying, free_classifying };
  BsTableDialog *dialog = BS_TABLE_DIALOG (self);
  BsTable *table = bs_table_dialog_get_table (dialog);

  if (!table || self->showing)
    return;

  BsDecision *decision = bs_problem_copy (self->problem);
  Classifying job = { &decision->parent, bs_table_ref (table) };
  bs_preview_clear_marks (bs_table_dialog_get_preview (dialog));
  for (guint i = 0; i < decision->n_features; i++)
    {
      guint position = adw_combo_row_get_selected (self->rows[i]);

      if (position == 0)
        {
          job.missing = job.missing ? job.missing : decision->features[i];
          continue;
        }
      g_free (decision->features[i]);
      decision->features[i] = g_strdup (bs_table_get_column (table, position - 1)->name);
      bs_preview_mark (bs_table_dialog_get_preview (dialog), position - 1, _ ("Feature"), 0);
    }
  g_clear_pointer (&self->result, g_bytes_unref);
  bs_table_dialog_run (dialog, &type, g_memdup2 (&job, sizeof job));
}

/* A feature called "2" is not whatever stands second. */
static gboolean
find_named (const BsTable *table, const char *name, guint *column)
{
  return bs_table_find_column (table, name, column, NULL)
         && (name[strspn (name, "0123456789")] || g_str_equal (name, bs_table_get_column (table, *column)->name));
}

static void
bs_classify_dialog_table_changed (BsTableDialog *dialog, BsTable *table)
{
  BsClassifyDialog *self = BS_CLASSIFY_DIALOG (dialog);
  const BsDecision *decision = bs_decision (self->problem);
  gboolean same_columns = self->n_columns == bs_table_get_n_columns (table);

  self->n_columns = bs_table_get_n_columns (table);
  self->showing = TRUE;
  for (guint i = 0; i < decision->n_features; i++)
    {
      guint position = same_columns ? adw_combo_row_get_selected (self->rows[i]) : 0, column;

      if (position == 0 && find_named (table, decision->features[i], &column))
        position = column + 1;
      if (i == 0)
        bs_column_row_fill (self->rows[i], table, TRUE);
      else
        bs_column_row_share (self->rows[i], self->rows[0]);
      adw_combo_row_set_selected (self->rows[i], position);
    }
  self->showing = FALSE;
  start_classifying (self);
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

/* The rows tell of a change as they lose their lists. */
static void
bs_classify_dialog_dispose (GObject *object)
{
  BS_CLASSIFY_DIALOG (object)->showing = TRUE;
  G_OBJECT_CLASS (bs_classify_dialog_parent_class)->dispose (object);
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

  G_OBJECT_CLASS (klass)->dispose = bs_classify_dialog_dispose;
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
  g_autoptr (GtkBuilder) builder =
      gtk_builder_new_from_resource ("/org/bayescope/Bayescope/import/classify-sidebar.ui");

  self->problem = bs_problem_ref (decision);
  for (guint i = 0; i < bs_decision (decision)->n_features; i++)
    {
      self->rows[i] = ADW_COMBO_ROW (adw_combo_row_new ());
      g_object_set (self->rows[i], "use-markup", FALSE, "title-lines", 2, NULL);
      adw_preferences_row_set_title (ADW_PREFERENCES_ROW (self->rows[i]), bs_feature_name (bs_decision (decision), i));
      g_signal_connect_object (self->rows[i], "notify::selected", G_CALLBACK (start_classifying), self,
                               G_CONNECT_SWAPPED);
      gtk_list_box_append (GTK_LIST_BOX (gtk_builder_get_object (builder, "list")), GTK_WIDGET (self->rows[i]));
    }
  bs_table_dialog_set_up (BS_TABLE_DIALOG (self), _ ("Classify a Table"), _ ("_Save…"),
                          GTK_WIDGET (gtk_builder_get_object (builder, "sidebar")));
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
