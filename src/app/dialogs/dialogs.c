#include "app/dialogs/dialogs.h"

#include "app/origin.h"
#include "io/output.h"
#include "system/system.h"
#include "widgets/excerpt.h"

#include <adwaita.h>
#include <glib/gi18n.h>

/* Room for a panel and a frame. */
#define SCREEN_MARGIN 40
#define CONTEXT_KEY "bs-dialog-context"

typedef struct
{
  GtkWindow *parent; /* Weak. */
  BsFileFunc chosen;
  gpointer data;
  char *ending; /* NULL when opening. */
  GFile *may_replace;
  GFile *file;
} Choice;

static void
free_choice (gpointer data)
{
  Choice *choice = data;

  g_clear_weak_pointer (&choice->parent);
  g_clear_object (&choice->file);
  g_clear_object (&choice->may_replace);
  g_free (choice->ending);
  g_free (choice);
}

G_DEFINE_AUTOPTR_CLEANUP_FUNC (Choice, free_choice)

void
bs_dialog_set_context (GtkWindow *window, const BsDialogContext *context)
{
  g_object_set_data (G_OBJECT (window), CONTEXT_KEY, (gpointer) context);
}

const BsDialogContext *
bs_dialog_get_context (GtkWindow *window)
{
  static const BsDialogContext none;

  while (window && !g_object_get_data (G_OBJECT (window), CONTEXT_KEY))
    window = gtk_window_get_transient_for (window);
  return window ? g_object_get_data (G_OBJECT (window), CONTEXT_KEY) : &none;
}

static gboolean
check_output (const Choice *choice, GError **error)
{
  const BsDialogContext *context = bs_dialog_get_context (choice->parent);
  const char *path = g_file_peek_path (choice->file);
  GFile *inputs[] = { context->table, context->file };

  if (choice->may_replace && bs_system_same_file (path, g_file_peek_path (choice->may_replace)))
    return TRUE;
  for (guint i = 0; i < G_N_ELEMENTS (inputs); i++)
    if (inputs[i] && !bs_output_check (path, g_file_peek_path (inputs[i]), error))
      return FALSE;
  return TRUE;
}

static void
on_replace_answered (GtkWindow *parent, BsAnswer answer, gpointer data)
{
  Choice *choice = data;

  if (answer == BS_ANSWER_ACCEPT)
    choice->chosen (parent, choice->file, choice->data);
}

/* Returns whether the file changed. */
static gboolean
add_ending (Choice *choice)
{
  const char *path = g_file_peek_path (choice->file);

  if (g_regex_match_simple ("\\.[A-Za-z]{1,5}$", path, G_REGEX_RAW, 0))
    return FALSE;

  g_autofree char *longer = g_strconcat (path, choice->ending, NULL);
  g_object_unref (choice->file);
  choice->file = g_file_new_for_path (longer);
  return TRUE;
}

static void
on_response (GtkFileChooser *chooser, int response, gpointer data)
{
  g_autoptr (Choice) choice = data;
  g_autoptr (GError) error = NULL;
  GtkWindow *parent = choice->parent;

  choice->file = response == GTK_RESPONSE_ACCEPT ? gtk_file_chooser_get_file (chooser) : NULL;
  g_object_unref (chooser);
  if (!choice->file || !parent)
    return;

  gboolean usable = bs_file_check_local (choice->file, &error),
           renamed = usable && choice->ending && add_ending (choice);
  if (!usable || (choice->ending && !check_output (choice, &error)))
    bs_dialog_error (parent, _ ("Cannot Use That Place"), error->message);
  else if (renamed && g_file_query_exists (choice->file, NULL))
    {
      /* The chooser asked only about the name as it was typed. */
      g_autofree char *name = bs_file_short_name (choice->file);
      g_autofree char *message = g_strdup_printf (_ ("A file named “%s” is already there."), name);

      bs_dialog_ask (parent,
                     &(BsQuestion){ _ ("Replace the File?"), message, .accept = _ ("_Replace"), BS_ANSWER_ACCEPT },
                     on_replace_answered, g_steal_pointer (&choice), free_choice);
    }
  else
    choice->chosen (parent, choice->file, choice->data);
}

static void
show_chooser (GtkFileChooserNative *chooser, GtkWindow *parent, Choice wanted)
{
  Choice *choice = g_memdup2 (&wanted, sizeof wanted);
  GFile *document = bs_dialog_get_context (parent)->file;
  g_autoptr (GFile) folder = document ? g_file_get_parent (document) : NULL;

  if (folder && g_file_query_exists (folder, NULL))
    gtk_file_chooser_set_current_folder (GTK_FILE_CHOOSER (chooser), folder, NULL);
  g_set_weak_pointer (&choice->parent, parent);
  g_signal_connect (chooser, "response", G_CALLBACK (on_response), choice);
  gtk_native_dialog_set_modal (GTK_NATIVE_DIALOG (chooser), TRUE);
  gtk_native_dialog_show (GTK_NATIVE_DIALOG (chooser));
}

static void
add_filter (GtkFileChooserNative *chooser, const char *name, BsFileTypes types)
{
  static const char *const table_endings[] = { "csv", "tsv", "txt", "dat", "data", "xlsx", "xlsm" };
  g_autoptr (GtkFileFilter) filter = gtk_file_filter_new ();

  gtk_file_filter_set_name (filter, name);
  if (types & BS_FILES_DOCUMENTS)
    gtk_file_filter_add_suffix (filter, "bayes");
  for (guint i = 0; types & BS_FILES_TABLES && i < G_N_ELEMENTS (table_endings); i++)
    gtk_file_filter_add_suffix (filter, table_endings[i]);
  if (types & BS_FILES_OTHER)
    gtk_file_filter_add_pattern (filter, "*");
  gtk_file_chooser_add_filter (GTK_FILE_CHOOSER (chooser), filter);
}

void
bs_dialog_open (GtkWindow *parent, const char *title, BsFileTypes types, BsFileFunc chosen, gpointer data)
{
  GtkFileChooserNative *chooser = gtk_file_chooser_native_new (title, parent, GTK_FILE_CHOOSER_ACTION_OPEN, NULL, NULL);

  add_filter (chooser,
              types == BS_FILES_TABLES      ? _ ("Tables")
              : types == BS_FILES_DOCUMENTS ? _ ("Documents")
                                            : _ ("Documents and tables"),
              types);
  add_filter (chooser, _ ("All files"), BS_FILES_OTHER);
  show_chooser (chooser, parent, (Choice){ NULL, chosen, data });
}

void
bs_dialog_save (GtkWindow *parent, const BsSaving *saving, BsFileFunc chosen, gpointer data)
{
  GtkFileChooserNative *chooser =
      gtk_file_chooser_native_new (saving->title, parent, GTK_FILE_CHOOSER_ACTION_SAVE, NULL, NULL);
  g_autofree char *name =
      g_strconcat (saving->stem ? saving->stem : bs_dialog_get_context (parent)->stem, saving->ending, NULL);
  Choice choice = { NULL, chosen, data, g_strdup (strrchr (name, '.')) };

  g_set_object (&choice.may_replace, saving->may_replace);
  gtk_file_chooser_set_current_name (GTK_FILE_CHOOSER (chooser), name);
  show_chooser (chooser, parent, choice);
}

void
bs_dialog_error (GtkWindow *parent, const char *heading, const char *message)
{
  g_autofree char *excerpt = bs_excerpt (message, BS_MAX_MESSAGE_SHOWN);
  GtkWidget *dialog = adw_message_dialog_new (parent, heading, excerpt);

  adw_message_dialog_add_response (ADW_MESSAGE_DIALOG (dialog), "close", _ ("_Close"));
  gtk_window_present (GTK_WINDOW (dialog));
}

typedef struct
{
  GtkWindow *parent; /* The dialog may have closed, and let go of it, by the time that it answers. */
  BsAnswerFunc answered;
  gpointer data;
  GDestroyNotify destroy;
} Asking;

static const char *const answer_keys[] = {
  [BS_ANSWER_CANCEL] = "cancel",
  [BS_ANSWER_OTHER] = "other",
  [BS_ANSWER_ACCEPT] = "accept",
};

static void
free_asking (gpointer data, GClosure *closure)
{
  Asking *asking = data;

  if (asking->destroy)
    asking->destroy (asking->data);
  g_free (asking);
}

static void
on_answer (GtkWindow *dialog, const char *key, Asking *asking)
{
  /* The answer may destroy the parent, which a closed dialog would still point to. */
  gtk_window_set_transient_for (dialog, NULL);
  for (BsAnswer answer = 0; answer < G_N_ELEMENTS (answer_keys); answer++)
    if (g_str_equal (key, answer_keys[answer]))
      asking->answered (asking->parent, answer, asking->data);
}

void
bs_dialog_ask (GtkWindow *parent, const BsQuestion *question, BsAnswerFunc answered, gpointer data,
               GDestroyNotify destroy)
{
  AdwMessageDialog *dialog = ADW_MESSAGE_DIALOG (adw_message_dialog_new (parent, question->heading, question->message));
  const char *labels[] = { question->cancel ? question->cancel : _ ("_Cancel"), question->other, question->accept };
  gboolean safe = question->destructive != BS_ANSWER_ACCEPT;

  for (BsAnswer answer = 0; answer < G_N_ELEMENTS (answer_keys); answer++)
    if (labels[answer])
      adw_message_dialog_add_response (dialog, answer_keys[answer], labels[answer]);
  if (safe)
    adw_message_dialog_set_response_appearance (dialog, answer_keys[BS_ANSWER_ACCEPT], ADW_RESPONSE_SUGGESTED);
  if (question->destructive)
    adw_message_dialog_set_response_appearance (dialog, answer_keys[question->destructive], ADW_RESPONSE_DESTRUCTIVE);
  adw_message_dialog_set_default_response (dialog, answer_keys[safe ? BS_ANSWER_ACCEPT : BS_ANSWER_CANCEL]);
  adw_message_dialog_set_close_response (dialog, answer_keys[BS_ANSWER_CANCEL]);
  gtk_window_set_destroy_with_parent (GTK_WINDOW (dialog), TRUE);
  g_signal_connect_data (dialog, "response", G_CALLBACK (on_answer),
                         g_memdup2 (&(Asking){ parent, answered, data, destroy }, sizeof (Asking)), free_asking, 0);
  gtk_window_present (GTK_WINDOW (dialog));
}

void
bs_dialog_about (GtkWindow *parent)
{
  adw_show_about_window (parent, "application-name", "Bayescope", "application-icon", BS_APP_ID, "version", BS_VERSION,
                         "comments", _ ("Bayescope makes Bayesian decisions visible and exact."), "license-type",
                         GTK_LICENSE_GPL_3_0, NULL);
}

void
bs_window_fit_screen (GtkWindow *window, int width, int height)
{
  g_autoptr (GdkMonitor) monitor = g_list_model_get_item (gdk_display_get_monitors (gdk_display_get_default ()), 0);
  GdkRectangle screen = { 0, 0, G_MAXINT, G_MAXINT };

  if (monitor)
    gdk_monitor_get_geometry (monitor, &screen);
  gtk_window_set_default_size (window, MIN (width, screen.width), MIN (height, screen.height - SCREEN_MARGIN));
}

void
bs_dialog_present (gpointer dialog, GtkWindow *parent, int width, int height)
{
  GtkEventController *keys = gtk_shortcut_controller_new ();

  gtk_shortcut_controller_add_shortcut (
      GTK_SHORTCUT_CONTROLLER (keys),
      gtk_shortcut_new (gtk_keyval_trigger_new (GDK_KEY_Escape, 0), gtk_named_action_new ("window.close")));
  gtk_widget_add_controller (dialog, keys);
  g_object_set (dialog, "transient-for", parent, "modal", TRUE, "destroy-with-parent", TRUE, NULL);
  bs_window_fit_screen (dialog, width, height);
  gtk_window_present (dialog);
}
