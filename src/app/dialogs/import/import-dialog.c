/* Every change of the plan is tried at once on the whole table. So counts, errors and questions appear before Import
 * is pressed, and Import has only to hand over the result. */
#include "app/dialogs/import/import-dialog.h"

#include "app/dialogs/import/plan-view.h"

enum
{
  FEATURE_COLOUR,
  TARGET_COLOUR,
  SD_COLOUR,
};

struct _BsImportDialog
{
  BsTableDialog parent_instance;

  BsImportFunc done;
  BsPlanView *plan_view;
  guint last_target, n_features; /* As last marked, to scroll to what has changed. */
  BsProblem *problem;
  BsView view;
};

G_DEFINE_FINAL_TYPE (BsImportDialog, bs_import_dialog, BS_TYPE_TABLE_DIALOG)

typedef struct
{
  BsImportPlan plan; /* Owns `only`. */
  gboolean wants_labels;

  GStrv labels;
  char *outcome, *notes;
  BsRemedy code; /* Its option is NULL unless a value looks like one. */
  GPtrArray *left_out;
  BsProblem *problem;
  BsView view;
} Trial;

static void start_trial (BsImportDialog *self);

/* All that the class column holds, also beyond the limit of classes, so that some can be chosen. */
static GStrv
list_labels (const BsTable *table, guint column, BsProgress *progress)
{
  BsSelection selection = { &column, 1, .categorical = 1 };
  g_autoptr (BsExtract) rows = bs_table_extract (table, &selection, progress, NULL);

  return rows ? g_steal_pointer (&rows->outcomes[0]) : g_new0 (char *, 1);
}

/* A doubt about a code comes first, since buttons answer it. */
static char *
list_notes (const BsTable *table, const BsExtract *rows, BsRemedy *code)
{
  g_autofree char *doubt = bs_import_suspect_code (table, rows, code);
  g_auto (GStrv) notes = bs_import_notes_new (table, rows);
  g_autofree char *rest = notes ? g_strjoinv (" ", notes) : NULL;

  return doubt ? g_strjoin (" ", doubt, rest, NULL) : g_steal_pointer (&rest);
}

static gboolean
try_plan (const BsTable *table, gpointer data, BsProgress *progress, GError **error)
{
  Trial *trial = data;
  const BsImportPlan *plan = &trial->plan;

  if (trial->wants_labels)
    trial->labels = list_labels (table, plan->target, progress);
  if (plan->only && g_strv_length ((GStrv) plan->only) < 2)
    return bs_fail_with (error, (BsRemedy){ "only" }, _ ("Choose at least two classes."));
  if (plan->kind == BS_KIND_ESTIMATION && plan->likelihood->scale_key && plan->noise <= 0)
    return bs_fail_with (error, (BsRemedy){ "noise" }, _ ("The known spread must be a number above 0."));

  g_autoptr (BsExtract) rows = bs_import_read (plan, table, progress, error);
  if (!rows)
    return FALSE;
  trial->outcome = bs_import_count_rows (rows->labels, rows->rows, rows->n_groups, rows->by_column);
  trial->notes = list_notes (table, rows, &trial->code);
  trial->left_out = g_steal_pointer (&rows->left_out);
  trial->problem = bs_import_make (plan, table, rows, &trial->view, progress, error);
  return trial->problem != NULL;
}

static void
finish_trial (BsTableDialog *dialog, gpointer data, const GError *error)
{
  BsImportDialog *self = BS_IMPORT_DIALOG (dialog);
  Trial *trial = data;

  bs_preview_set_left_out (bs_table_dialog_get_preview (dialog), trial->left_out);
  if (trial->labels && bs_plan_view_set_labels (self->plan_view, (const char *const *) trial->labels))
    {
      start_trial (self);
      return;
    }
  if (!error)
    {
      self->problem = g_steal_pointer (&trial->problem);
      self->view = trial->view;
      bs_table_dialog_report (dialog, trial->outcome, trial->notes);
    }
  /* A code may also be why the fit has failed. */
  if (trial->code.option)
    bs_table_dialog_offer (dialog, trial->code);
}

static void
free_trial (gpointer data)
{
  g_autofree Trial *trial = data;

  g_strfreev ((GStrv) trial->plan.only);
  g_strfreev (trial->labels);
  g_free (trial->outcome);
  g_free (trial->notes);
  g_clear_pointer (&trial->left_out, g_ptr_array_unref);
  bs_problem_unref (trial->problem);
}

static void
mark_columns (BsImportDialog *self, const BsImportPlan *plan)
{
  const char *const targets[BS_N_KINDS] = {
    [BS_KIND_DECISION] = _ ("Class"),
    [BS_KIND_ESTIMATION] = _ ("Observed"),
    [BS_KIND_REGRESSION] = _ ("Response"),
  };
  BsPreview *preview = bs_table_dialog_get_preview (BS_TABLE_DIALOG (self));
  guint n_features = plan->kind == BS_KIND_ESTIMATION ? 0 : plan->n_features;

  bs_preview_clear_marks (preview);
  for (guint i = 0; i < n_features; i++)
    bs_preview_mark (preview, plan->features[i], plan->by_column ? _ ("Class") : _ ("Feature"), FEATURE_COLOUR);
  if (!plan->by_column)
    bs_preview_mark (preview, plan->target, targets[plan->kind], TARGET_COLOUR);
  if (plan->kind == BS_KIND_REGRESSION && plan->sd_column >= 0)
    bs_preview_mark (preview, plan->sd_column, _ ("SD"), SD_COLOUR);

  if (plan->target != self->last_target && !plan->by_column)
    bs_preview_reveal (preview, plan->target);
  else if (n_features > self->n_features)
    bs_preview_reveal (preview, plan->features[n_features - 1]);
  self->last_target = plan->target;
  self->n_features = n_features;
}

static void
start_trial (BsImportDialog *self)
{
  static const BsTableJobType type = { try_plan, finish_trial, free_trial };

  g_clear_pointer (&self->problem, bs_problem_unref);
  if (!bs_table_dialog_get_table (BS_TABLE_DIALOG (self)))
    return;

  Trial *trial = g_new0 (Trial, 1);
  trial->plan = *bs_plan_view_get_plan (self->plan_view);
  trial->plan.only = (const char *const *) g_strdupv ((GStrv) trial->plan.only);
  trial->plan.explained = TRUE;
  trial->wants_labels = bs_plan_view_needs_labels (self->plan_view);
  mark_columns (self, &trial->plan);
  bs_table_dialog_run (BS_TABLE_DIALOG (self), _ ("Reading the rows and fitting…"), &type, trial);
}

static void
bs_import_dialog_table_changed (BsTableDialog *dialog, BsTable *table)
{
  bs_plan_view_set_table (BS_IMPORT_DIALOG (dialog)->plan_view, table);
  start_trial (BS_IMPORT_DIALOG (dialog));
}

static gboolean
bs_import_dialog_is_ready (BsTableDialog *dialog)
{
  return BS_IMPORT_DIALOG (dialog)->problem != NULL;
}

static void
bs_import_dialog_accept (BsTableDialog *dialog)
{
  g_autoptr (BsImportDialog) self = g_object_ref (BS_IMPORT_DIALOG (dialog));
  g_autoptr (BsProblem) problem = g_steal_pointer (&self->problem);
  GtkWindow *parent = gtk_window_get_transient_for (GTK_WINDOW (self));

  if (!problem->title)
    problem->title = bs_table_dialog_dup_stem (dialog);
  gtk_window_destroy (GTK_WINDOW (self));
  self->done (parent, problem, &self->view, bs_table_dialog_get_file (dialog));
}

static void
bs_import_dialog_finalize (GObject *object)
{
  bs_problem_unref (BS_IMPORT_DIALOG (object)->problem);
  G_OBJECT_CLASS (bs_import_dialog_parent_class)->finalize (object);
}

static void
bs_import_dialog_class_init (BsImportDialogClass *klass)
{
  BsTableDialogClass *dialog_class = BS_TABLE_DIALOG_CLASS (klass);

  G_OBJECT_CLASS (klass)->finalize = bs_import_dialog_finalize;
  dialog_class->table_changed = bs_import_dialog_table_changed;
  dialog_class->is_ready = bs_import_dialog_is_ready;
  dialog_class->accept = bs_import_dialog_accept;
}

static void
bs_import_dialog_init (BsImportDialog *self)
{
  BsTableDialog *dialog = BS_TABLE_DIALOG (self);

  self->plan_view = g_object_new (BS_TYPE_PLAN_VIEW, NULL);
  self->last_target = G_MAXUINT;
  bs_table_dialog_set_up (dialog, _ ("Import a Table"), _ ("_Import"), GTK_WIDGET (self->plan_view));
  g_signal_connect_object (self->plan_view, "changed", G_CALLBACK (start_trial), self, G_CONNECT_SWAPPED);
  g_signal_connect_object (bs_table_dialog_get_preview (dialog), "column-clicked",
                           G_CALLBACK (bs_plan_view_toggle_column), self->plan_view, G_CONNECT_SWAPPED);
}

void
bs_import_dialog_open (GtkWindow *parent, GFile *file, GBytes *pasted, BsImportFunc done)
{
  BsImportDialog *self = g_object_new (BS_TYPE_IMPORT_DIALOG, NULL);

  self->done = done;
  bs_table_dialog_open (BS_TABLE_DIALOG (self), parent, file, pasted);
}
