/* Saving, and asking before work is lost. */
#include "app/window-private.h"

#include "app/application.h"
#include "app/dialogs/dialogs.h"
#include "io/document-json.h"
#include "model/decision/rows/refit.h"
#include "model/job.h"
#include "model/lesson.h"
#include "widgets/excerpt.h"

typedef enum
{
  SAVE_MODEL_ONLY = 1,
  SAVE_THEN_CLOSE = 2,
  SAVE_IF_UNCHANGED = 4, /* Only if the file is as it was last read or written. */
} SaveFlags;

typedef struct
{
  BsWindow *window; /* Weak. */
  BsProblem *problem;
  BsView view;
  SaveFlags flags;
  BsOrigin origin; /* As it is expected to be, and afterwards as it is. */
} Save;

static void start_save (BsWindow *self, GFile *file, SaveFlags flags);
static void save_as (BsWindow *self, SaveFlags flags);

static gboolean
write_document (gpointer data, BsProgress *progress, GError **error)
{
  Save *save = data;
  BsSaveFlags flags = save->flags & SAVE_MODEL_ONLY ? BS_SAVE_NO_ROWS : 0;
  g_auto (BsOrigin) before = bs_origin_query (save->origin.file);

  if (save->flags & SAVE_IF_UNCHANGED && before.stamp && g_strcmp0 (before.stamp, save->origin.stamp) != 0)
    {
      g_autofree char *name = bs_file_short_name (before.file);

      g_set_error (error, G_IO_ERROR, G_IO_ERROR_WRONG_ETAG,
                   _ ("“%s” has changed on disk since it was opened or saved here. Replacing it loses those changes."),
                   name);
      return FALSE;
    }
  if (!bs_document_save (save->problem, &save->view, flags, g_file_peek_path (save->origin.file), error))
    return FALSE;
  bs_origin_clear (&save->origin);
  save->origin = bs_origin_query (before.file);
  return TRUE;
}

static void
on_conflict_answered (GtkWindow *window, BsAnswer answer, gpointer flags)
{
  BsWindow *self = BS_WINDOW (window);

  if (answer == BS_ANSWER_ACCEPT && self->origin.file)
    start_save (self, self->origin.file, GPOINTER_TO_UINT (flags));
  else if (answer != BS_ANSWER_CANCEL)
    save_as (self, GPOINTER_TO_UINT (flags));
}

static void
note_saved (BsWindow *self, const Save *save)
{
  g_autofree char *name = bs_file_short_name (save->origin.file), *message = NULL;
  const char *loss = bs_data_loss_without_rows (save->problem);
  gulong rows = bs_lesson_count_rows (save->problem);
  BsWindow *owner = bs_window_find (&save->origin);

  /* A document whose file now holds another one is in no file. A plain Save must not write there. */
  if (owner && owner != self)
    {
      bs_document_set_saved (owner->document, NULL);
      bs_window_set_origin (owner, NULL);
    }
  if (save->flags & SAVE_MODEL_ONLY)
    message = loss ? g_strdup_printf (_ ("Saved the model in “%1$s”. %2$s"), name, loss)
                   : g_strdup_printf (_ ("Saved the model in “%s”, without its rows"), name);
  else
    {
      bs_document_set_saved (self->document, save->problem);
      bs_window_set_origin (self, &save->origin);
      message =
          rows ? g_strdup_printf (ngettext ("Saved “%s” with %'lu row", "Saved “%s” with %'lu rows", rows), name, rows)
               : g_strdup_printf (_ ("Saved “%s”"), name);
    }
  bs_window_notify (self, message);
  bs_application_set_recent (BS_APPLICATION (g_application_get_default ()), save->origin.file, TRUE);
}

static void
on_saved (gpointer data, const GError *error)
{
  const Save *save = data;
  BsWindow *self = save->window;

  if (!self)
    return;

  SaveFlags closing = self->close_when_saved ? SAVE_THEN_CLOSE : 0;

  self->saving = self->close_when_saved = FALSE;
  if (g_error_matches (error, G_IO_ERROR, G_IO_ERROR_WRONG_ETAG))
    bs_dialog_ask (GTK_WINDOW (self),
                   &(BsQuestion){ _ ("The File Has Changed"), error->message, NULL, _ ("Save _As…"), _ ("_Replace"),
                                  BS_ANSWER_ACCEPT },
                   on_conflict_answered, GUINT_TO_POINTER (closing), NULL);
  else if (error)
    bs_dialog_error (GTK_WINDOW (self), _ ("Could Not Save"), error->message);
  else
    note_saved (self, save);
  bs_window_update_actions (self);

  gboolean again = self->save_again && self->origin.file;
  self->save_again = FALSE;
  if (!error && again)
    start_save (self, self->origin.file, SAVE_IF_UNCHANGED | closing);
  else if (!error && closing)
    gtk_window_close (GTK_WINDOW (self));
}

static void
free_save (gpointer data)
{
  Save *save = data;

  g_clear_weak_pointer (&save->window);
  bs_problem_unref (save->problem);
  bs_origin_clear (&save->origin);
  g_free (save);
}

static void
start_save (BsWindow *self, GFile *file, SaveFlags flags)
{
  static const BsJobType saving = { write_document, on_saved, free_save };
  Save *save = g_new0 (Save, 1);

  save->problem = bs_problem_ref (bs_document_get_problem (self->document));
  save->view = *bs_document_get_view (self->document);
  save->flags = flags;
  bs_origin_set (&save->origin, &(BsOrigin){ file, self->origin.stamp });
  g_set_weak_pointer (&save->window, self);
  self->saving = TRUE;
  self->close_when_saved = (flags & SAVE_THEN_CLOSE) != 0;
  bs_window_update_actions (self);
  bs_job_start (NULL, &saving, save);
}

static void
on_file_chosen (GtkWindow *window, GFile *file, gpointer flags)
{
  start_save (BS_WINDOW (window), file, GPOINTER_TO_UINT (flags));
}

static void
on_rows_answered (GtkWindow *window, BsAnswer answer, gpointer flags)
{
  if (answer == BS_ANSWER_ACCEPT)
    bs_dialog_save (window, &(BsSaving){ _ ("Save As"), NULL, ".bayes", BS_WINDOW (window)->origin.file },
                    on_file_chosen, flags);
  else if (answer == BS_ANSWER_OTHER)
    bs_dialog_save (window, &(BsSaving){ _ ("Save the Model Only"), .ending = "-model.bayes" }, on_file_chosen,
                    GUINT_TO_POINTER (GPOINTER_TO_UINT (flags) | SAVE_MODEL_ONLY));
}

static void
save_as (BsWindow *self, SaveFlags flags)
{
  gulong rows = bs_lesson_count_rows (bs_document_get_problem (self->document));
  g_autofree char *message = g_strdup_printf (
      ngettext (
          "The file will hold %'lu row of data, which anyone who gets it can read. “Model Only” leaves it out.",
          "The file will hold %'lu rows of data, which anyone who gets it can read. “Model Only” leaves them out.",
          rows),
      rows);

  if (rows)
    bs_dialog_ask (GTK_WINDOW (self),
                   &(BsQuestion){ _ ("Save the Data Too?"), message, NULL, _ ("_Model Only"), _ ("_With Rows") },
                   on_rows_answered, GUINT_TO_POINTER (flags), NULL);
  else
    on_rows_answered (GTK_WINDOW (self), BS_ANSWER_ACCEPT, GUINT_TO_POINTER (flags));
}

static void
save (BsWindow *self, SaveFlags flags)
{
  if (self->saving)
    {
      self->save_again = TRUE;
      self->close_when_saved |= (flags & SAVE_THEN_CLOSE) != 0;
    }
  else if (self->origin.file)
    start_save (self, self->origin.file, flags | SAVE_IF_UNCHANGED);
  else
    save_as (self, flags);
}

void
bs_window_save (GtkWindow *window)
{
  save (BS_WINDOW (window), 0);
}

void
bs_window_save_as (GtkWindow *window)
{
  save_as (BS_WINDOW (window), 0);
}

static void
save_and_close (GtkWindow *window)
{
  save (BS_WINDOW (window), SAVE_THEN_CLOSE);
}

static void
on_close_answered (GtkWindow *window, BsAnswer answer, gpointer data)
{
  BsWindow *self = BS_WINDOW (window);

  self->asking_to_close = FALSE;
  if (answer == BS_ANSWER_ACCEPT)
    bs_window_when_ready (self, save_and_close);
  else if (answer == BS_ANSWER_OTHER)
    {
      bs_window_set_presenting (self, FALSE);
      gtk_window_destroy (window);
    }
}

gboolean
bs_window_may_close (BsWindow *self)
{
  const char *title = bs_document_get_problem (self->document)->title;

  bs_field_apply_typed (self);
  self->close_when_saved = self->saving;
  if (self->saving || self->asking_to_close)
    return FALSE;
  if (!bs_document_is_modified (self->document))
    return TRUE;

  g_autofree char *name = self->origin.file ? bs_file_short_name (self->origin.file)
                                            : bs_excerpt (title ? title : _ ("Untitled"), BS_MAX_TITLE_SHOWN);
  g_autofree char *message = g_strdup_printf (_ ("“%s” has changes that are not saved."), name);
  self->asking_to_close = TRUE;
  bs_dialog_ask (GTK_WINDOW (self),
                 &(BsQuestion){ _ ("Save Changes?"), message, NULL, _ ("_Discard"), _ ("_Save"), BS_ANSWER_OTHER },
                 on_close_answered, NULL, NULL);
  return FALSE;
}
