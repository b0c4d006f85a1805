#include "app/dialogs/import/table-dialog.h"

#include "app/dialogs/dialogs.h"
#include "app/dialogs/import/import-resources.h"
#include "app/dialogs/import/reading-bar.h"
#include "app/origin.h"
#include "io/file.h"
#include "model/job.h"
#include "model/names.h"

/* A job that ends sooner than this shows no progress. */
#define TICK_MS 150

typedef struct
{
  BsTableDialog *dialog; /* Not kept alive: it cancels the job when it goes. */
  const BsTableJobType *type;
  gpointer data;
  BsTable *table;
} Job;

typedef struct
{
  GFile *file;
  char *name, *known_name;
  GBytes *bytes;
  BsWorkbook *workbook;
  BsTable *table;
  BsJob *job;
  const char *doing;
  guint ticker;
  gboolean accepting;

  AdwWindowTitle *heading;
  GtkButton *accept_button;
  AdwBin *sidebar;
  BsReadingBar *reading;
  GtkWidget *frame, *notice;
  BsPreview *preview;
  GtkImage *icon;
  GtkLabel *outcome, *notes;
  GtkBox *answers;
  GtkProgressBar *progress;
} BsTableDialogPrivate;

G_DEFINE_ABSTRACT_TYPE_WITH_PRIVATE (BsTableDialog, bs_table_dialog, ADW_TYPE_WINDOW)

static void
mark_controls (GtkWidget *widget, const BsRemedy *remedies)
{
  gboolean named = FALSE;

  for (const BsRemedy *remedy = remedies; remedy && remedy->option; remedy++)
    named |= g_str_equal (remedy->option, gtk_widget_get_name (widget));
  (named ? gtk_widget_add_css_class : gtk_widget_remove_css_class) (widget, "accent");
  for (GtkWidget *child = gtk_widget_get_first_child (widget); child; child = gtk_widget_get_next_sibling (child))
    if (!GTK_IS_POPOVER (child))
      mark_controls (child, remedies);
}

static void
show_notice (BsTableDialog *self, const char *icon, const char *style, const char *outcome, const char *notes,
             const BsRemedy *remedies)
{
  BsTableDialogPrivate *priv = bs_table_dialog_get_instance_private (self);
  GtkWidget *answers = GTK_WIDGET (priv->answers);

  mark_controls (GTK_WIDGET (self), remedies);
  gtk_image_set_from_icon_name (priv->icon, icon);
  gtk_widget_set_css_classes (GTK_WIDGET (priv->icon), (const char *[]){ style, NULL });
  gtk_label_set_text (priv->outcome, outcome);
  gtk_label_set_text (priv->notes, notes);
  gtk_widget_set_visible (GTK_WIDGET (priv->notes), *notes);
  gtk_widget_set_visible (GTK_WIDGET (priv->progress), FALSE);
  gtk_accessible_update_property (GTK_ACCESSIBLE (priv->notice), GTK_ACCESSIBLE_PROPERTY_LABEL, outcome, -1);

  if (gtk_widget_get_focus_child (answers))
    gtk_widget_grab_focus (GTK_WIDGET (priv->accept_button));
  for (GtkWidget *answer; (answer = gtk_widget_get_first_child (answers));)
    gtk_box_remove (priv->answers, answer);
  for (; remedies && remedies->option; remedies++)
    bs_reading_bar_offer_answers (priv->reading, *remedies, priv->answers);
  gtk_widget_set_visible (answers, gtk_widget_get_first_child (answers) != NULL);
}

void
bs_table_dialog_report (BsTableDialog *self, const char *outcome, const char *notes)
{
  if (notes && *notes)
    show_notice (self, "dialog-warning-symbolic", "warning", outcome, notes, NULL);
  else
    show_notice (self, "object-select-symbolic", "success", outcome, "", NULL);
}

void
bs_table_dialog_offer (BsTableDialog *self, BsRemedy remedy)
{
  BsTableDialogPrivate *priv = bs_table_dialog_get_instance_private (self);

  priv->accepting = FALSE;
  bs_reading_bar_offer_answers (priv->reading, remedy, priv->answers);
  gtk_widget_set_visible (GTK_WIDGET (priv->answers), TRUE);
}

static void
show_error (BsTableDialog *self, const GError *error)
{
  BsTableDialogPrivate *priv = bs_table_dialog_get_instance_private (self);
  gboolean question = g_error_matches (error, BS_ERROR, BS_ERROR_AMBIGUOUS);
  g_autofree char *message = bs_text_flatten (error->message);

  show_notice (self, question ? "dialog-information-symbolic" : "dialog-error-symbolic", question ? "accent" : "error",
               message, "", bs_error_get_remedies (error));
  if (gtk_widget_is_focus (GTK_WIDGET (priv->accept_button)))
    gtk_widget_child_focus (GTK_WIDGET (priv->answers), GTK_DIR_TAB_FORWARD);
}

/* Call it whenever a job has started or ended. */
static void
settle (BsTableDialog *self)
{
  BsTableDialogPrivate *priv = bs_table_dialog_get_instance_private (self);
  BsTableDialogClass *klass = BS_TABLE_DIALOG_GET_CLASS (self);
  gboolean ready = !priv->job && priv->table && klass->is_ready (self), accepting = priv->accepting;

  gtk_widget_set_sensitive (GTK_WIDGET (priv->accept_button), ready || priv->job);
  if (priv->job)
    return;
  priv->accepting = FALSE;
  if (ready && accepting)
    klass->accept (self);
}

void
bs_table_dialog_accept (BsTableDialog *self)
{
  BsTableDialogPrivate *priv = bs_table_dialog_get_instance_private (self);

  priv->accepting = TRUE;
  if (priv->name)
    settle (self);
}

static void
drop_job (BsTableDialog *self)
{
  BsTableDialogPrivate *priv = bs_table_dialog_get_instance_private (self);

  g_clear_handle_id (&priv->ticker, g_source_remove);
  bs_job_cancel (&priv->job);
}

static gboolean
on_tick (gpointer self)
{
  BsTableDialogPrivate *priv = bs_table_dialog_get_instance_private (self);
  double fraction = bs_job_get_progress (priv->job);

  if (!gtk_widget_get_visible (GTK_WIDGET (priv->progress)))
    show_notice (self, "content-loading-symbolic", "dim-label", priv->doing, "", NULL);
  gtk_widget_set_visible (GTK_WIDGET (priv->progress), TRUE);
  if (fraction > 0 && fraction < 1)
    gtk_progress_bar_set_fraction (priv->progress, fraction);
  else
    gtk_progress_bar_pulse (priv->progress);
  return G_SOURCE_CONTINUE;
}

static gboolean
work (gpointer data, BsProgress *progress, GError **error)
{
  Job *job = data;

  return job->type->work (job->table, job->data, progress, error);
}

static void
finish (gpointer data, const GError *error)
{
  Job *job = data;
  g_autoptr (BsTableDialog) self = g_object_ref (job->dialog);

  drop_job (self);
  if (error)
    show_error (self, error);
  job->type->finish (self, job->data, error);
  if (gtk_widget_get_visible (GTK_WIDGET (self)))
    settle (self);
}

static void
free_job (gpointer data)
{
  g_autofree Job *job = data;

  job->type->free_data (job->data);
  bs_table_unref (job->table);
}

void
bs_table_dialog_run (BsTableDialog *self, const char *doing, const BsTableJobType *type, gpointer data)
{
  static const BsJobType in_dialog = { work, finish, free_job };
  BsTableDialogPrivate *priv = bs_table_dialog_get_instance_private (self);

  /* What was accepted is not what the user now asks for. */
  priv->accepting &= !priv->job;
  drop_job (self);
  bs_job_start (&priv->job, &in_dialog,
                g_memdup2 (&(Job){ self, type, data, bs_table_ref (priv->table) }, sizeof (Job)));
  priv->doing = doing;
  priv->ticker = g_timeout_add (TICK_MS, on_tick, self);
  if (gtk_widget_get_visible (GTK_WIDGET (priv->progress)))
    gtk_label_set_text (priv->outcome, doing);
  settle (self);
}

typedef struct
{
  GFile *file;
  char *name;
  BsTableOptions options; /* Owns what it points to. */
  GBytes *bytes;
  BsTable *table;
  guint sheet; /* The likeliest, of a workbook that is read for the first time. A command would ask which. */
} Reading;

/* Gets the text, or opens the workbook. */
static gboolean
load (Reading *reading, BsProgress *progress, GError **error)
{
  const char *path = reading->file ? g_file_peek_path (reading->file) : NULL;
  BsTableOptions *options = &reading->options;

  if (!reading->bytes
      && !(bs_file_check_local (reading->file, error)
           && (bs_is_workbook_file (path) || (reading->bytes = bs_file_read (path, progress->cancellable, error)))))
    return FALSE;
  if (reading->bytes && !bs_is_workbook (reading->bytes))
    return TRUE;
  options->workbook = bs_workbook_open (reading->bytes, path, reading->name, progress, error);
  if (!options->workbook)
    return FALSE;
  reading->sheet = bs_workbook_propose_sheet (options->workbook, progress);
  options->sheet = g_strdup (bs_workbook_get_sheets (options->workbook)[reading->sheet]);
  return TRUE;
}

static gboolean
read_table (const BsTable *none, gpointer data, BsProgress *progress, GError **error)
{
  Reading *reading = data;

  if (reading->options.workbook || load (reading, progress, error))
    reading->table = bs_table_open (reading->bytes, reading->name, &reading->options, progress, error);
  return reading->table != NULL;
}

static void
finish_reading (BsTableDialog *self, gpointer data, const GError *error)
{
  BsTableDialogPrivate *priv = bs_table_dialog_get_instance_private (self);
  Reading *reading = data;

  if (!priv->bytes)
    priv->bytes = g_steal_pointer (&reading->bytes);
  priv->table = g_steal_pointer (&reading->table);
  if (!priv->workbook && (priv->workbook = bs_workbook_ref (reading->options.workbook)))
    bs_reading_bar_show_sheets (priv->reading, bs_workbook_get_sheets (priv->workbook), reading->sheet);
  gtk_widget_set_visible (priv->frame, !error);
  gtk_widget_set_sensitive (GTK_WIDGET (priv->sidebar), !error);
  if (error)
    return;
  bs_reading_bar_show_layout (priv->reading, bs_table_get_layout (priv->table));
  bs_preview_set_table (priv->preview, priv->table);
  BS_TABLE_DIALOG_GET_CLASS (self)->table_changed (self, priv->table);
}

static void
free_reading (gpointer data)
{
  g_autofree Reading *reading = data;

  g_clear_object (&reading->file);
  g_free (reading->name);
  g_free ((char *) reading->options.known_name);
  g_free ((char *) reading->options.sheet);
  bs_conventions_clear (&reading->options.conventions);
  bs_workbook_unref (reading->options.workbook);
  g_bytes_unref (reading->bytes);
  g_clear_pointer (&reading->table, bs_table_unref);
}

static void
start_reading (BsTableDialog *self)
{
  static const BsTableJobType type = { read_table, finish_reading, free_reading };
  BsTableDialogPrivate *priv = bs_table_dialog_get_instance_private (self);
  Reading reading = { priv->file ? g_object_ref (priv->file) : NULL, g_strdup (priv->name),
                      bs_reading_bar_get_options (priv->reading), priv->bytes ? g_bytes_ref (priv->bytes) : NULL };

  reading.options.workbook = bs_workbook_ref (priv->workbook);
  reading.options.sheet = g_strdup (reading.options.sheet);
  reading.options.conventions.missing = g_strdupv (reading.options.conventions.missing);
  reading.options.known_name = g_strdup (priv->known_name);
  g_clear_pointer (&priv->table, bs_table_unref);
  bs_table_dialog_run (self, _ ("Reading the table…"), &type, g_memdup2 (&reading, sizeof reading));
}

void
bs_table_dialog_open (BsTableDialog *self, GtkWindow *parent, GFile *file, GBytes *pasted)
{
  BsTableDialogPrivate *priv = bs_table_dialog_get_instance_private (self);

  g_set_object (&priv->file, file);
  priv->bytes = file ? NULL : g_bytes_ref (pasted);
  priv->name = file ? bs_file_short_name (file) : g_strdup (_ ("Pasted cells"));
  adw_window_title_set_subtitle (priv->heading, priv->name);
  start_reading (self);
  bs_dialog_present (self, parent, 1000, 620);
  gtk_widget_grab_focus (GTK_WIDGET (priv->accept_button));
}

void
bs_table_dialog_set_up (BsTableDialog *self, const char *title, const char *accept_label, GtkWidget *sidebar)
{
  BsTableDialogPrivate *priv = bs_table_dialog_get_instance_private (self);

  gtk_window_set_title (GTK_WINDOW (self), title);
  adw_window_title_set_title (priv->heading, title);
  gtk_button_set_label (priv->accept_button, accept_label);
  adw_bin_set_child (priv->sidebar, sidebar);
}

void
bs_table_dialog_expect (BsTableDialog *self, const char *known_name, const BsConventions *conventions)
{
  BsTableDialogPrivate *priv = bs_table_dialog_get_instance_private (self);

  priv->known_name = g_strdup (known_name);
  bs_reading_bar_set_conventions (priv->reading, conventions);
}

BsPreview *
bs_table_dialog_get_preview (BsTableDialog *self)
{
  return ((BsTableDialogPrivate *) bs_table_dialog_get_instance_private (self))->preview;
}

BsTable *
bs_table_dialog_get_table (BsTableDialog *self)
{
  return ((BsTableDialogPrivate *) bs_table_dialog_get_instance_private (self))->table;
}

GFile *
bs_table_dialog_get_file (BsTableDialog *self)
{
  return ((BsTableDialogPrivate *) bs_table_dialog_get_instance_private (self))->file;
}

char *
bs_table_dialog_dup_stem (BsTableDialog *self)
{
  BsTableDialogPrivate *priv = bs_table_dialog_get_instance_private (self);
  const char *dot = strrchr (priv->name, '.');

  if (!priv->file)
    return NULL;
  return dot && dot > priv->name ? g_strndup (priv->name, dot - priv->name) : g_strdup (priv->name);
}

/* Something else may still hold a reference to a closed window, so the work stops here and not at its disposal. */
static void
bs_table_dialog_unrealize (GtkWidget *widget)
{
  drop_job (BS_TABLE_DIALOG (widget));
  GTK_WIDGET_CLASS (bs_table_dialog_parent_class)->unrealize (widget);
}

static void
bs_table_dialog_finalize (GObject *object)
{
  BsTableDialogPrivate *priv = bs_table_dialog_get_instance_private (BS_TABLE_DIALOG (object));

  drop_job (BS_TABLE_DIALOG (object));
  g_clear_object (&priv->file);
  g_free (priv->name);
  g_free (priv->known_name);
  g_bytes_unref (priv->bytes);
  bs_workbook_unref (priv->workbook);
  g_clear_pointer (&priv->table, bs_table_unref);
  G_OBJECT_CLASS (bs_table_dialog_parent_class)->finalize (object);
}

static void
bs_table_dialog_class_init (BsTableDialogClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  G_OBJECT_CLASS (klass)->finalize = bs_table_dialog_finalize;
  widget_class->unrealize = bs_table_dialog_unrealize;
  /* The linker drops a static library's resources unless something refers to them. */
  g_resources_register (bs_import_get_resource ());
  g_type_ensure (BS_TYPE_PREVIEW);
  g_type_ensure (BS_TYPE_READING_BAR);
  gtk_widget_class_set_template_from_resource (widget_class, "/org/bayescope/Bayescope/import/table-dialog.ui");
  gtk_widget_class_bind_template_child_private (widget_class, BsTableDialog, heading);
  gtk_widget_class_bind_template_child_private (widget_class, BsTableDialog, accept_button);
  gtk_widget_class_bind_template_child_private (widget_class, BsTableDialog, sidebar);
  gtk_widget_class_bind_template_child_private (widget_class, BsTableDialog, reading);
  gtk_widget_class_bind_template_child_private (widget_class, BsTableDialog, frame);
  gtk_widget_class_bind_template_child_private (widget_class, BsTableDialog, preview);
  gtk_widget_class_bind_template_child_private (widget_class, BsTableDialog, notice);
  gtk_widget_class_bind_template_child_private (widget_class, BsTableDialog, icon);
  gtk_widget_class_bind_template_child_private (widget_class, BsTableDialog, outcome);
  gtk_widget_class_bind_template_child_private (widget_class, BsTableDialog, notes);
  gtk_widget_class_bind_template_child_private (widget_class, BsTableDialog, answers);
  gtk_widget_class_bind_template_child_private (widget_class, BsTableDialog, progress);
  gtk_widget_class_bind_template_callback (widget_class, bs_table_dialog_accept);
  gtk_widget_class_bind_template_callback (widget_class, start_reading);
}

static void
bs_table_dialog_init (BsTableDialog *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
}
