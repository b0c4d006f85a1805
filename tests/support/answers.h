/* Finding the application's windows, and answering its dialogs. */
#pragma once

#include "app/open.h"
#include "support/files.h"
#include "support/window.h"

#ifdef __SANITIZE_ADDRESS__
#include <sanitizer/lsan_interface.h>
#endif

/* Returns how many are shown, and the latest of them. */
static inline guint
count_windows (GType type, gpointer *latest)
{
  GListModel *all = gtk_window_get_toplevels ();
  guint n = 0;

  for (guint i = 0; i < g_list_model_get_n_items (all); i++)
    {
      g_autoptr (GtkWidget) window = g_list_model_get_item (all, i);

      if (G_TYPE_CHECK_INSTANCE_TYPE (window, type) && gtk_widget_get_mapped (window) && ++n && latest)
        *latest = window;
    }
  return n;
}

static inline gpointer
await_window (GType type)
{
  gpointer window = NULL;

  wait_until (count_windows (type, &window) > 0);
  wait_for_frame (window);
  return window;
}

static inline void
fire (gpointer widget, const char *action)
{
  g_assert_true (gtk_widget_activate_action (widget, action, NULL));
}

static inline GtkWidget *
find_button (GtkWidget *widget, const char *label)
{
  GtkWidget *found = GTK_IS_BUTTON (widget) && g_strcmp0 (gtk_button_get_label (GTK_BUTTON (widget)), label) == 0
                             && gtk_widget_get_mapped (widget)
                         ? widget
                         : NULL;

  for (GtkWidget *child = gtk_widget_get_first_child (widget); child && !found;
       child = gtk_widget_get_next_sibling (child))
    found = find_button (child, label);
  return found;
}

/* Waits for a message that has `words` in it, and presses a button. */
static inline void
answer (const char *words, const char *label)
{
  GtkWidget *dialog = await_window (ADW_TYPE_MESSAGE_DIALOG), *button = find_button (dialog, label);
  const char *message = adw_message_dialog_get_body (ADW_MESSAGE_DIALOG (dialog));

  if (!strstr (message, words) || !button)
    g_error ("expected “%s” and the button %s, but the message is “%s”", words, label, message);
  g_signal_emit_by_name (button, "clicked");
}

/* GTK's file chooser leaks, in callbacks that no suppression can single out. So the tests that use it come last, and
 * each begins with this, which brings the leak check forward from the end of the program. */
static inline void
check_leaks_before_chooser (void)
{
#ifdef __SANITIZE_ADDRESS__
  __lsan_do_leak_check ();
#endif
}

static inline gboolean
is_modified (BsWindow *window)
{
  return bs_document_is_modified (bs_window_get_document (window));
}

static inline void
set_mean (BsWindow *window, double mean)
{
  g_assert_true (use_control (bs_window_get_document (window), "bs_edit_parameter", 0, 0, (BsInput){ mean }, NULL));
}

static inline void
assert_saved_in (BsWindow *window, const char *path)
{
  g_autofree char *text = document_to_text (bs_window_get_document (window));

  wait_until (!is_modified (window));
  assert_file_holds (path, text);
}
