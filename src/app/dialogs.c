#include "app/dialogs.h"

#include <adwaita.h>
#include <glib/gi18n.h>

typedef struct
{
  GtkWindow *parent; /* Weak. */
  BsFileFunc chosen;
  gpointer data;
} Choice;

static void
on_response (GtkFileChooser *chooser, int response, Choice *choice)
{
  g_autoptr (GFile) file = response == GTK_RESPONSE_ACCEPT ? gtk_file_chooser_get_file (chooser) : NULL;

  if (file && choice->parent)
    choice->chosen (choice->parent, file, choice->data);
  g_clear_weak_pointer (&choice->parent);
  g_free (choice);
  g_object_unref (chooser);
}

static void
show_chooser (GtkFileChooserNative *chooser, GtkWindow *parent, BsFileFunc chosen, gpointer data)
{
  Choice *choice = g_new0 (Choice, 1);

  choice->chosen = chosen;
  choice->data = data;
  g_set_weak_pointer (&choice->parent, parent);
  g_signal_connect (chooser, "response", G_CALLBACK (on_response), choice);
  gtk_native_dialog_set_modal (GTK_NATIVE_DIALOG (chooser), TRUE);
  gtk_native_dialog_show (GTK_NATIVE_DIALOG (chooser));
}

static void
add_filter (GtkFileChooserNative *chooser, const char *name, BsFileTypes types)
{
  static const char *const table_endings[] = { "csv", "tsv", "txt", "dat", "data" };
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

  add_filter (chooser, types == BS_FILES_TABLES ? _ ("Tables") : _ ("Documents and tables"), types);
  add_filter (chooser, _ ("All files"), BS_FILES_OTHER);
  show_chooser (chooser, parent, chosen, data);
}

void
bs_dialog_save (GtkWindow *parent, const char *title, const char *name, BsFileFunc chosen, gpointer data)
{
  GtkFileChooserNative *chooser = gtk_file_chooser_native_new (title, parent, GTK_FILE_CHOOSER_ACTION_SAVE, NULL, NULL);

  gtk_file_chooser_set_current_name (GTK_FILE_CHOOSER (chooser), name);
  show_chooser (chooser, parent, chosen, data);
}

void
bs_dialog_error (GtkWindow *parent, const char *heading, const char *message)
{
  GtkWidget *dialog = adw_message_dialog_new (parent, heading, message);

  adw_message_dialog_add_response (ADW_MESSAGE_DIALOG (dialog), "close", _ ("_Close"));
  gtk_window_present (GTK_WINDOW (dialog));
}
