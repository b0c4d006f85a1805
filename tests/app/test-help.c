/* Help in the real window. */
#include "app/dialogs/manual/manual.h"
#include "support/window.h"

static GtkWidget *
find_page (GtkWindow *manual)
{
  return adw_clamp_get_child (find_widget (manual, ADW_TYPE_CLAMP));
}

static const char *
title_of (GtkWindow *manual)
{
  return gtk_label_get_text (GTK_LABEL (gtk_widget_get_first_child (find_page (manual))));
}

static void
follow (GtkWindow *manual, const char *link)
{
  gboolean handled;

  g_signal_emit_by_name (gtk_widget_get_first_child (find_page (manual)), "activate-link", link, &handled);
  wait_for_frame (manual);
}

static void
test_reading (void)
{
  BsWindow *window = open_example ("coin");
  guint n_windows = g_list_model_get_n_items (gtk_window_get_toplevels ());

  send_input (window, "key F1");
  wait_until (g_list_model_get_n_items (gtk_window_get_toplevels ()) > n_windows);

  GtkWindow *manual = bs_manual_show (GTK_WINDOW (window), NULL);
  wait_for_frame (manual);
  g_assert_cmpstr (title_of (manual), ==, "Estimating a parameter");
  g_assert_nonnull (find_widget (manual, GTK_TYPE_PICTURE));

  follow (manual, "regression.md#panels");
  g_assert_cmpstr (title_of (manual), ==, "Fitting a curve");
  GtkWidget *scroller = gtk_widget_get_ancestor (find_page (manual), GTK_TYPE_SCROLLED_WINDOW);
  wait_until (gtk_adjustment_get_value (gtk_scrolled_window_get_vadjustment (GTK_SCROLLED_WINDOW (scroller))) > 0);
  follow (manual, "nowhere.md");
  gtk_widget_activate_action (GTK_WIDGET (manual), "manual.back", NULL);
  g_assert_cmpstr (title_of (manual), ==, "Estimating a parameter");

  /* Every page of the contents exists, and markup that GTK refused would be a fatal warning. */
  GtkListBox *contents = find_widget (manual, GTK_TYPE_LIST_BOX);
  g_assert_nonnull (gtk_list_box_get_row_at_index (contents, 5));
  for (int i = 0; gtk_list_box_get_row_at_index (contents, i); i++)
    {
      g_autofree char *before = g_strdup (title_of (manual));

      g_signal_emit_by_name (contents, "row-activated", gtk_list_box_get_row_at_index (contents, i));
      g_assert_cmpstr (title_of (manual), !=, before);
    }
  close_window (manual);
  close_window (window);
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  start_application ();
  g_test_add_func ("/help/reading", test_reading);
  return g_test_run ();
}
