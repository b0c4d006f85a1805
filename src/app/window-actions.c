/* The "win." actions, and what is dropped on the window. */
#include "app/window-private.h"

#include "app/dialogs/dialogs.h"
#include "app/dialogs/export-dialog.h"
#include "app/dialogs/exporting.h"
#include "app/dialogs/gallery.h"
#include "app/dialogs/import/batch-dialog.h"
#include "app/dialogs/shortcuts.h"
#include "app/dialogs/title-dialog.h"
#include "app/open.h"
#include "model/decision/rows/rows.h"
#include "model/numbers.h"
#include "model/report.h"
#include "model/retouch-edits.h"

static void
on_notify (GSimpleAction *action, GVariant *message, gpointer self)
{
  bs_window_notify (self, g_variant_get_string (message, NULL));
}

static void
on_open_chosen (GtkWindow *window, GFile *file, gpointer data)
{
  bs_open_file (BS_WINDOW (window), file, NULL);
}

static void
on_open (GSimpleAction *action, GVariant *parameter, gpointer self)
{
  bs_dialog_open (self, _ ("Open"), BS_FILES_DOCUMENTS | BS_FILES_TABLES, on_open_chosen, NULL);
}

static void
on_open_uri (GSimpleAction *action, GVariant *uri, gpointer self)
{
  g_autoptr (GFile) file = g_file_new_for_uri (g_variant_get_string (uri, NULL));

  bs_open_file (self, file, NULL);
}

static void
on_pasted (GObject *clipboard, GAsyncResult *result, gpointer data)
{
  g_autoptr (BsWindow) self = data;
  const GValue *value = gdk_clipboard_read_value_finish (GDK_CLIPBOARD (clipboard), result, NULL);

  if (!gtk_widget_get_visible (GTK_WIDGET (self)))
    return;
  if (value)
    bs_open_value (self, value);
  else
    bs_window_notify (self, _ ("The clipboard holds no table or document"));
}

static void
on_paste (GSimpleAction *action, GVariant *parameter, gpointer self)
{
  GdkClipboard *clipboard = gtk_widget_get_clipboard (self);
  gboolean files = gdk_content_formats_contain_gtype (gdk_clipboard_get_formats (clipboard), GDK_TYPE_FILE_LIST);

  gdk_clipboard_read_value_async (clipboard, files ? GDK_TYPE_FILE_LIST : G_TYPE_STRING, G_PRIORITY_DEFAULT, NULL,
                                  on_pasted, g_object_ref (self));
}

static gboolean
on_drop (BsWindow *self, const GValue *value)
{
  bs_open_value (self, value);
  return TRUE;
}

static void
on_example_chosen (GtkWindow *window, const char *name)
{
  bs_open_example (BS_WINDOW (window), name);
}

static void
on_examples (GSimpleAction *action, GVariant *parameter, gpointer self)
{
  bs_gallery_show (self, on_example_chosen);
}

static void
on_revert (GSimpleAction *action, GVariant *parameter, gpointer self)
{
  bs_document_revert (BS_WINDOW (self)->document);
  bs_window_notify (self, _ ("Reverted. Undo brings the changes back."));
}

static void
on_undo (GSimpleAction *action, GVariant *parameter, gpointer self)
{
  bs_document_undo (BS_WINDOW (self)->document);
}

static void
on_redo (GSimpleAction *action, GVariant *parameter, gpointer self)
{
  bs_document_redo (BS_WINDOW (self)->document);
}

static void
on_stop (GSimpleAction *action, GVariant *parameter, gpointer self)
{
  bs_window_notify (self, _ ("Stopped the calculation"));
  bs_document_stop (BS_WINDOW (self)->document);
}

static void
on_add_pin (GSimpleAction *action, GVariant *parameter, gpointer self)
{
  g_autoptr (GError) error = NULL;

  bs_field_apply_typed (self);
  bs_document_apply (BS_WINDOW (self)->document, BS_EDIT (bs_edit_add_pin, 0, 0), (BsInput){ 0 }, &error);
  bs_window_notify (self, error ? error->message : _ ("Pinned the curves. Change something to compare."));
}

static void
on_pin (GSimpleAction *action, GVariant *pinned, gpointer self)
{
  BsDocument *document = BS_WINDOW (self)->document;
  guint n_pins = bs_document_get_problem (document)->figure->n_pins;

  if (n_pins)
    bs_document_apply (document, BS_EDIT (bs_edit_remove_pins, 0, n_pins), (BsInput){ 0 }, NULL);
  else
    on_add_pin (action, NULL, self);
}

static void
on_zoom (GSimpleAction *action, GVariant *parameter, gpointer self)
{
  bs_plot_view_zoom (bs_page_get_plot (BS_WINDOW (self)->page),
                     g_str_equal (g_action_get_name (G_ACTION (action)), "zoom-in") ? 0.8 : 1.25);
}

static void
on_fit (GSimpleAction *action, GVariant *parameter, gpointer self)
{
  bs_plot_view_fit (bs_page_get_plot (BS_WINDOW (self)->page));
}

static void
on_present (GSimpleAction *action, GVariant *parameter, gpointer self)
{
  bs_window_set_presenting (self, !BS_WINDOW (self)->presenting);
}

static void
copy_results_if_ready (BsWindow *self)
{
  BsScene scene = bs_document_get_scene (self->document);

  self->copy_results = scene.solution->pending;
  if (scene.solution->pending)
    return;
  scene.view.digits = BS_ALL_DIGITS;

  g_autofree char *text = bs_scene_to_text (&scene, scene.view.probe, 1);
  gdk_clipboard_set_text (gtk_widget_get_clipboard (GTK_WIDGET (self)), text);
  bs_window_notify (self, _ ("Copied the results"));
}

static void
copy_results (GtkWindow *window)
{
  BsWindow *self = BS_WINDOW (window);

  copy_results_if_ready (self);
  if (self->copy_results)
    bs_window_notify (self, _ ("Calculating…"));
}

static void
on_copy_table (GSimpleAction *action, GVariant *parameter, gpointer self)
{
  BsScene scene = bs_document_get_scene (BS_WINDOW (self)->document);
  g_autofree char *tabbed = NULL;
  char *html;

  if (scene.solution->pending)
    {
      bs_window_notify (self, _ ("Calculating…"));
      return;
    }
  bs_data_measures_to_table (&scene, &tabbed, &html);

  g_autoptr (GBytes) markup = g_bytes_new_take (html, strlen (html));
  g_autoptr (GdkContentProvider) both = gdk_content_provider_new_union (
      (GdkContentProvider *[]){ gdk_content_provider_new_for_bytes ("text/html", markup),
                                gdk_content_provider_new_typed (G_TYPE_STRING, tabbed) },
      2);
  gdk_clipboard_set_content (gtk_widget_get_clipboard (GTK_WIDGET (self)), both);
  bs_window_notify (self, _ ("Copied the table"));
}

/* The actions that need nothing but the window. Those that use the results wait for them. */
static const struct
{
  const char *name;
  BsWindowFunc func;
  gboolean waits;
} commands[] = {
  { "save", bs_window_save, TRUE },
  { "save-as", bs_window_save_as, TRUE },
  { "export", bs_export_dialog_show, TRUE },
  { "export-curves", bs_export_curves, TRUE },
  { "copy-figure", bs_export_copy, TRUE },
  { "copy-results", copy_results, TRUE },
  { "classify", bs_batch_dialog_choose_unlabelled, TRUE },
  { "test", bs_batch_dialog_choose_tests, TRUE },
  { "replace-data", bs_batch_dialog_choose_replacement, TRUE },
  { "change-title", bs_title_dialog_show },
  { "shortcuts", bs_shortcuts_show },
  { "about", bs_dialog_about },
};

static void
on_command (GSimpleAction *action, GVariant *parameter, gpointer self)
{
  guint i = 0;

  while (!g_str_equal (commands[i].name, g_action_get_name (G_ACTION (action))))
    i++;
  if (commands[i].waits)
    bs_window_when_ready (self, commands[i].func);
  else
    commands[i].func (self);
}

GSimpleAction *
bs_window_enable (BsWindow *self, const char *name, gboolean enabled)
{
  GSimpleAction *action = G_SIMPLE_ACTION (g_action_map_lookup_action (G_ACTION_MAP (self), name));

  g_simple_action_set_enabled (action, enabled);
  return action;
}

void
bs_window_update_actions (BsWindow *self)
{
  const BsProblem *problem = bs_document_get_problem (self->document);

  bs_window_enable (self, "undo", bs_document_can_undo (self->document));
  bs_window_enable (self, "redo", bs_document_can_redo (self->document));
  bs_window_enable (self, "revert", bs_document_can_revert (self->document));
  bs_window_enable (self, "stop", bs_document_is_busy (self->document));
  bs_window_enable (self, "classify", problem->kind->id == BS_KIND_DECISION);
  bs_window_enable (self, "copy-table", bs_data_has_measures (problem));
  bs_window_enable (self, "save-as", !self->saving);
  bs_window_enable (self, "stop-presenting", self->presenting);
  g_simple_action_set_state (bs_window_enable (self, "pin", TRUE), g_variant_new_boolean (problem->figure->n_pins > 0));
  bs_window_update_lesson (self);
  if (self->copy_results)
    copy_results_if_ready (self);
}

void
bs_window_add_actions (BsWindow *self)
{
  static const GActionEntry actions[] = {
    { "notify", on_notify, "s" },
    { "open", on_open },
    { "open-uri", on_open_uri, "s" },
    { "paste", on_paste },
    { "examples", on_examples },
    { "revert", on_revert },
    { "undo", on_undo },
    { "redo", on_redo },
    { "stop", on_stop },
    { "pin", NULL, NULL, "false", on_pin },
    { "add-pin", on_add_pin },
    { "zoom-in", on_zoom },
    { "zoom-out", on_zoom },
    { "fit", on_fit },
    { "present", on_present },
    { "stop-presenting", on_present },
    { "copy-table", on_copy_table },
  };
  GtkDropTarget *drop = gtk_drop_target_new (G_TYPE_INVALID, GDK_ACTION_COPY);

  g_action_map_add_action_entries (G_ACTION_MAP (self), actions, G_N_ELEMENTS (actions), self);
  for (guint i = 0; i < G_N_ELEMENTS (commands); i++)
    g_action_map_add_action_entries (G_ACTION_MAP (self), &(GActionEntry){ commands[i].name, on_command }, 1, self);
  bs_window_add_lesson_actions (self);
  bs_shortcuts_add_yielding (GTK_WIDGET (self));
  gtk_drop_target_set_gtypes (drop, (GType[]){ GDK_TYPE_FILE_LIST, G_TYPE_STRING }, 2);
  g_signal_connect_swapped (drop, "drop", G_CALLBACK (on_drop), self);
  gtk_widget_add_controller (GTK_WIDGET (self), GTK_EVENT_CONTROLLER (drop));
}
