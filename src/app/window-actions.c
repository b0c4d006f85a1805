/* The "win." actions, and what is dropped on the window. */
#include "app/window-private.h"

#include "app/dialogs/dialogs.h"
#include "app/dialogs/export-dialog.h"
#include "app/dialogs/exporting.h"
#include "app/dialogs/gallery.h"
#include "app/dialogs/import/batch-dialog.h"
#include "app/dialogs/import/classify-dialog.h"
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
on_save (GSimpleAction *action, GVariant *parameter, gpointer self)
{
  bs_window_when_ready (self, bs_window_save);
}

static void
on_save_as (GSimpleAction *action, GVariant *parameter, gpointer self)
{
  bs_window_when_ready (self, bs_window_save_as);
}

static void
on_revert (GSimpleAction *action, GVariant *parameter, gpointer self)
{
  bs_document_revert (BS_WINDOW (self)->document);
  bs_window_notify (self, _ ("Reverted. Undo brings the changes back."));
}

static void
on_change_title (GSimpleAction *action, GVariant *parameter, gpointer self)
{
  bs_title_dialog_show (self);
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

  bs_window_apply_typed (self);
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
on_export (GSimpleAction *action, GVariant *parameter, gpointer self)
{
  bs_window_when_ready (self, bs_export_dialog_show);
}

static void
on_export_curves (GSimpleAction *action, GVariant *parameter, gpointer self)
{
  bs_window_when_ready (self, bs_export_curves);
}

static void
on_copy_figure (GSimpleAction *action, GVariant *parameter, gpointer self)
{
  bs_window_when_ready (self, bs_export_copy);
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
on_copy_results (GSimpleAction *action, GVariant *parameter, gpointer self)
{
  bs_window_when_ready (self, copy_results);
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

static void
on_classify (GSimpleAction *action, GVariant *parameter, gpointer self)
{
  bs_window_when_ready (self, bs_classify_dialog_choose_table);
}

static void
on_test (GSimpleAction *action, GVariant *parameter, gpointer self)
{
  bs_window_when_ready (self, bs_batch_dialog_choose_tests);
}

static void
on_replace_data (GSimpleAction *action, GVariant *parameter, gpointer self)
{
  bs_window_when_ready (self, bs_batch_dialog_choose_replacement);
}

static void
on_shortcuts (GSimpleAction *action, GVariant *parameter, gpointer self)
{
  bs_shortcuts_show (self);
}

static void
on_about (GSimpleAction *action, GVariant *parameter, gpointer self)
{
  bs_dialog_about (self);
}

static GSimpleAction *
find (BsWindow *self, const char *name)
{
  return G_SIMPLE_ACTION (g_action_map_lookup_action (G_ACTION_MAP (self), name));
}

void
bs_window_update_actions (BsWindow *self)
{
  g_simple_action_set_enabled (find (self, "undo"), bs_document_can_undo (self->document));
  g_simple_action_set_enabled (find (self, "redo"), bs_document_can_redo (self->document));
  g_simple_action_set_enabled (find (self, "revert"), bs_document_can_revert (self->document));
  g_simple_action_set_enabled (find (self, "stop"), bs_document_is_busy (self->document));
  g_simple_action_set_enabled (find (self, "classify"),
                               bs_document_get_problem (self->document)->kind->id == BS_KIND_DECISION);
  g_simple_action_set_enabled (find (self, "copy-table"),
                               bs_data_has_measures (bs_document_get_problem (self->document)));
  g_simple_action_set_enabled (find (self, "save-as"), !self->saving);
  g_simple_action_set_enabled (find (self, "stop-presenting"), self->presenting);
  g_simple_action_set_state (find (self, "pin"),
                             g_variant_new_boolean (bs_document_get_problem (self->document)->figure->n_pins > 0));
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
    { "save", on_save },
    { "save-as", on_save_as },
    { "change-title", on_change_title },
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
    { "export", on_export },
    { "export-curves", on_export_curves },
    { "copy-figure", on_copy_figure },
    { "copy-results", on_copy_results },
    { "copy-table", on_copy_table },
    { "classify", on_classify },
    { "test", on_test },
    { "replace-data", on_replace_data },
    { "shortcuts", on_shortcuts },
    { "about", on_about },
  };
  GtkDropTarget *drop = gtk_drop_target_new (G_TYPE_INVALID, GDK_ACTION_COPY);

  g_action_map_add_action_entries (G_ACTION_MAP (self), actions, G_N_ELEMENTS (actions), self);
  bs_window_add_lesson_actions (self);
  bs_shortcuts_add_yielding (GTK_WIDGET (self));
  gtk_drop_target_set_gtypes (drop, (GType[]){ GDK_TYPE_FILE_LIST, G_TYPE_STRING }, 2);
  g_signal_connect_swapped (drop, "drop", G_CALLBACK (on_drop), self);
  gtk_widget_add_controller (GTK_WIDGET (self), GTK_EVENT_CONTROLLER (drop));
}
