#include "app/open.h"

#include "app/application.h"
#include "app/dialogs/dialogs.h"
#include "app/dialogs/import/import-dialog.h"
#include "app/window-private.h"
#include "io/blanks.h"
#include "io/document-json.h"
#include "io/examples.h"
#include "io/file.h"
#include "model/job.h"
#include "widgets/excerpt.h"

#define PEEK_SIZE 4096
#define MAX_NAMED 8

typedef struct
{
  BsWindow *from; /* Weak. */
  GFile *file;    /* NULL for text that was pasted or piped. */
  char *name;
  GApplicationCommandLine *command_line;
  BsOpenedFunc take;
  GBytes *bytes; /* Of what cannot be read a second time. */
  BsProblem *problem;
  BsView view;
  BsOrigin origin;
} Reading;

static BsApplication *
application (void)
{
  return BS_APPLICATION (g_application_get_default ());
}

/* The windows of documents, the one last used first. */
static GList *
windows (void)
{
  return gtk_application_get_windows (GTK_APPLICATION (application ()));
}

BsWindow *
bs_open_any_window (void)
{
  for (GList *link = windows (); link; link = link->next)
    if (BS_IS_WINDOW (link->data))
      return link->data;
  return bs_open_start ();
}

BsWindow *
bs_window_find (const BsOrigin *origin)
{
  for (GList *link = windows (); link; link = link->next)
    if (BS_IS_WINDOW (link->data) && bs_origin_same_file (&BS_WINDOW (link->data)->origin, origin))
      return link->data;
  return NULL;
}

static BsWindow *
if_spare (BsWindow *window)
{
  return window && bs_window_is_spare (window) ? window : NULL;
}

/* Shows a problem in this window or, if that is NULL, in a new one. */
static BsWindow *
show (BsWindow *window, const BsProblem *problem, const BsView *view)
{
  if (!window)
    return BS_WINDOW (bs_application_show (application (), problem, view));

  g_autoptr (BsDocument) document = bs_document_new (problem, view);
  bs_window_set_document (window, document, NULL);
  gtk_window_present (GTK_WINDOW (window));
  return window;
}

static BsWindow *
show_unsaved (BsWindow *from, const BsProblem *problem, const BsView *view)
{
  BsWindow *window = show (if_spare (from), problem, view);

  bs_document_set_saved (window->document, NULL);
  return window;
}

static void
show_imported (GtkWindow *from, const BsProblem *problem, const BsView *view, GFile *table)
{
  BsWindow *window = show_unsaved (BS_WINDOW (from), problem, view);

  g_set_object (&window->context.table, table);
}

void
bs_open_example (BsWindow *from, const char *name)
{
  BsView view;
  g_autoptr (BsProblem) problem = bs_example_load (name, &view, NULL);

  if (problem)
    show (if_spare (from), problem, &view);
}

void
bs_open_new (const char *key)
{
  BsView view;
  g_autoptr (BsProblem) problem = bs_blank_load (key, &view);

  if (problem)
    show (NULL, problem, &view);
}

BsWindow *
bs_open_start (void)
{
  BsView view;
  g_autoptr (BsProblem) problem = bs_example_load (bs_example_names[0], &view, NULL);
  BsWindow *window = show (NULL, problem, &view);

  window->spare = TRUE;
  window->spare_view = *bs_document_get_view (window->document);
  return window;
}

/* A table may be huge, and the import reads it for itself. A file that fails here is left to the reader's message. */
static gboolean
begins_as_table (GFile *file, const char *name)
{
  g_autoptr (GFileInputStream) stream = g_file_read (file, NULL, NULL);
  g_autoptr (GBytes) head = stream ? g_input_stream_read_bytes (G_INPUT_STREAM (stream), PEEK_SIZE, NULL, NULL) : NULL;

  return head && !bs_is_document (name, head);
}

static gboolean
read_source (gpointer data, BsProgress *progress, GError **error)
{
  Reading *reading = data;
  const char *name = reading->name;

  if (reading->file)
    {
      const char *path = g_file_peek_path (reading->file);

      if (!bs_file_check_local (reading->file, error))
        return FALSE;
      if (!reading->take && g_file_test (path, G_FILE_TEST_IS_REGULAR))
        {
          reading->origin = bs_origin_query (reading->file);
          if (begins_as_table (reading->file, name))
            return TRUE;
        }
      if (!(reading->bytes = bs_file_read (path, NULL, error)))
        return FALSE;
    }
  return !(reading->take || bs_is_document (name, reading->bytes))
         || (reading->problem = bs_document_read (reading->bytes, name, &reading->view, error));
}

/* A file that is open already keeps its window, which catches up with the disk if it has nothing to lose. */
static void
show_file (const Reading *reading)
{
  BsWindow *window = bs_window_find (&reading->origin);

  if (window
      && (!bs_field_apply_typed (window) || bs_document_is_modified (window->document) || window->saving
          || g_strcmp0 (window->origin.stamp, reading->origin.stamp) == 0))
    gtk_window_present (GTK_WINDOW (window));
  else
    bs_window_set_origin (show (window ? window : if_spare (reading->from), reading->problem, &reading->view),
                          &reading->origin);
}

static void
on_read (gpointer data, const GError *error)
{
  Reading *reading = data;

  if (reading->from)
    gtk_widget_set_cursor (GTK_WIDGET (reading->from), NULL);
  if (error && reading->command_line)
    {
      g_autofree char *message = bs_text_flatten (error->message);

      g_application_command_line_printerr (reading->command_line, "bayescope: %s\n", message);
      g_application_command_line_set_exit_status (reading->command_line, EXIT_FAILURE);
    }
  if (reading->problem && reading->take)
    {
      if (reading->from)
        reading->take (reading->from, reading->problem, &reading->view);
    }
  else if (reading->problem && reading->origin.file)
    show_file (reading);
  else if (reading->problem)
    show_unsaved (reading->from, reading->problem, &reading->view);
  else if (error)
    bs_dialog_error (GTK_WINDOW (reading->from ? reading->from : bs_open_any_window ()), _ ("Could Not Open"),
                     error->message);
  else
    bs_import_dialog_open (GTK_WINDOW (reading->from ? reading->from : bs_open_any_window ()),
                           reading->bytes ? NULL : reading->file, reading->bytes, show_imported);
  if (!error && reading->origin.file)
    bs_application_set_recent (application (), reading->origin.file, TRUE);
  else if (g_error_matches (error, G_IO_ERROR, G_IO_ERROR_NOT_FOUND))
    bs_application_set_recent (application (), reading->file, FALSE);
}

static void
free_reading (gpointer data)
{
  Reading *reading = data;

  g_clear_weak_pointer (&reading->from);
  g_clear_object (&reading->file);
  g_clear_object (&reading->command_line);
  g_free (reading->name);
  g_bytes_unref (reading->bytes);
  bs_problem_unref (reading->problem);
  bs_origin_clear (&reading->origin);
  g_free (reading);
}

/* Holds on to all that `wanted` has. A file gives its own name. */
static void
start_reading (BsWindow *from, const char *name, Reading wanted)
{
  static const BsJobType type = { read_source, on_read, free_reading };
  Reading *reading = g_new0 (Reading, 1);

  g_set_weak_pointer (&reading->from, from);
  g_set_object (&reading->file, wanted.file);
  g_set_object (&reading->command_line, wanted.command_line);
  reading->name = wanted.file ? g_file_get_parse_name (wanted.file) : g_strdup (name);
  reading->bytes = wanted.bytes ? g_bytes_ref (wanted.bytes) : NULL;
  reading->take = wanted.take;
  if (from)
    gtk_widget_set_cursor_from_name (GTK_WIDGET (from), "progress");
  bs_job_start (NULL, &type, reading);
}

void
bs_open_file (BsWindow *from, GFile *file, GApplicationCommandLine *command_line)
{
  start_reading (from, NULL, (Reading){ .file = file, .command_line = command_line });
}

void
bs_open_bytes (BsWindow *from, const char *name, GBytes *bytes, GApplicationCommandLine *command_line)
{
  start_reading (from, name, (Reading){ .bytes = bytes, .command_line = command_line });
}

void
bs_open_for (BsWindow *from, GFile *file, BsOpenedFunc take)
{
  start_reading (from, NULL, (Reading){ .file = file, .take = take });
}

void
bs_open_value (BsWindow *from, const GValue *value)
{
  if (G_VALUE_HOLDS_STRING (value))
    {
      const char *text = g_value_get_string (value) ? g_value_get_string (value) : "";
      g_autoptr (GBytes) bytes = g_bytes_new (text, strlen (text));

      bs_open_bytes (from, _ ("pasted text"), bytes, NULL);
      return;
    }

  g_autoptr (GSList) files = gdk_file_list_get_files (g_value_get_boxed (value));
  for (GSList *link = files; link; link = link->next)
    bs_open_file (from, link->data, NULL);
}

static void
recover (BsWindow *from, const BsAbandoned *work)
{
  g_autoptr (BsDocument) document = bs_document_new (work->problem, &work->view);
  BsWindow *twin = bs_window_find (&work->origin), *window = if_spare (from);

  /* The same file may have been opened at this start. If it has changes too, only that window may save to it. */
  if (twin && !bs_document_is_modified (twin->document) && !twin->saving)
    window = twin;
  if (!window)
    window = show (NULL, work->problem, &work->view);
  bs_document_set_saved (document, NULL);
  bs_window_set_document (window, document, work->recovery);
  bs_window_set_origin (window, !twin || twin == window ? &work->origin : NULL);
}

static void
on_recovery_answered (GtkWindow *parent, BsAnswer answer, gpointer data)
{
  GPtrArray *found = data;

  for (guint i = 0; i < found->len; i++)
    {
      const BsAbandoned *work = found->pdata[i];

      if (answer == BS_ANSWER_OTHER)
        bs_recovery_discard (work->recovery);
      else if (answer == BS_ANSWER_ACCEPT && work->problem)
        recover (BS_WINDOW (parent), work);
      else if (answer == BS_ANSWER_ACCEPT)
        bs_dialog_error (parent, _ ("Could Not Recover"), work->error->message);
    }
  g_ptr_array_set_size (found, 0);
}

static gboolean
find_abandoned (gpointer found, BsProgress *progress, GError **error)
{
  *(GPtrArray **) found = bs_recovery_find_abandoned ();
  return TRUE;
}

static void
on_abandoned_found (gpointer data, const GError *error)
{
  g_autoptr (GPtrArray) found = *(GPtrArray **) data;
  g_autoptr (GString) message = g_string_new (_ ("Bayescope stopped before these changes were saved:"));

  if (!found->len)
    return;
  g_string_append_c (message, '\n');
  for (guint i = 0; i < MIN (found->len, MAX_NAMED); i++)
    {
      const BsAbandoned *work = found->pdata[i];
      g_autofree char *file = work->origin.file ? bs_file_short_name (work->origin.file) : NULL;
      const char *title = work->problem && work->problem->title ? work->problem->title : _ ("Untitled");
      g_autofree char *name = bs_excerpt (file ? file : title, BS_MAX_TITLE_SHOWN);

      g_string_append_printf (message, "\n%s", name);
    }
  if (found->len > MAX_NAMED)
    g_string_append (message, "\n…");
  bs_dialog_ask (GTK_WINDOW (bs_open_any_window ()),
                 &(BsQuestion){ _ ("Recover Unsaved Work?"), message->str, _ ("_Not Now"), _ ("_Discard"),
                                _ ("_Recover"), BS_ANSWER_OTHER },
                 on_recovery_answered, g_ptr_array_ref (found), (GDestroyNotify) g_ptr_array_unref);
}

void
bs_open_offer_recovery (void)
{
  static const BsJobType search = { find_abandoned, on_abandoned_found, g_free };

  bs_job_start (NULL, &search, g_new0 (GPtrArray *, 1));
}
