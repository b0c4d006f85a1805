#include "app/import/import.h"

#include "app/dialogs.h"
#include "app/import/classify-dialog.h"
#include "app/import/import-dialog.h"

void
bs_import_open (BsWindow *parent, GFile *file, GBytes *pasted, BsImportFunc done)
{
  bs_table_dialog_open (bs_import_dialog_new (done), GTK_WINDOW (parent), file, pasted);
}

static void
on_table_chosen (GtkWindow *window, GFile *file, gpointer data)
{
  const BsProblem *problem = bs_document_get_problem (bs_window_get_document (BS_WINDOW (window)));

  if (problem->kind->id == BS_KIND_DECISION)
    bs_table_dialog_open (bs_classify_dialog_new (problem), window, file, NULL);
}

static void
on_classify (GtkWindow *window)
{
  bs_dialog_open (window, _ ("Choose a Table to Classify"), BS_FILES_TABLES, on_table_chosen, NULL);
}

static void
on_document_changed (BsDocument *document, GSimpleAction *classify)
{
  g_simple_action_set_enabled (classify, bs_document_get_problem (document)->kind->id == BS_KIND_DECISION);
}

void
bs_import_add_actions (BsWindow *window)
{
  g_autoptr (GSimpleAction) classify = g_simple_action_new ("classify", NULL);
  BsDocument *document = bs_window_get_document (window);

  g_signal_connect_object (classify, "activate", G_CALLBACK (on_classify), window, G_CONNECT_SWAPPED);
  g_signal_connect_object (document, "changed", G_CALLBACK (on_document_changed), classify, G_CONNECT_DEFAULT);
  on_document_changed (document, classify);
  g_action_map_add_action (G_ACTION_MAP (window), G_ACTION (classify));
}
