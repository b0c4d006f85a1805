/* A seeded storm of random widgets, pointer drags and window actions over each kind of document. Any warning or
 * critical fails it. STORM_STEPS and STORM_SEED make it longer. */
#include "support/drive.h"
#include "support/storm.h"
#include "support/window.h"

static void
collect (GtkWidget *widget, GPtrArray *inputs)
{
  if (!gtk_widget_get_mapped (widget) || !gtk_widget_is_sensitive (widget))
    return;
  /* A button with an action opens a dialog. */
  if (GTK_IS_SCALE (widget) || GTK_IS_ENTRY (widget) || GTK_IS_SWITCH (widget) || GTK_IS_DROP_DOWN (widget)
      || (GTK_IS_BUTTON (widget) && !gtk_actionable_get_action_name (GTK_ACTIONABLE (widget))))
    g_ptr_array_add (inputs, widget);
  else
    for (GtkWidget *child = gtk_widget_get_first_child (widget); child; child = gtk_widget_get_next_sibling (child))
      collect (child, inputs);
}

static void
use_widget (GtkWidget *input, GRand *random)
{
  static const char *const texts[] = { "", "0", "1/3", "-2", "40%", "1e100", "1e-9", "<b>&", "1; 2", "7" };

  gtk_widget_grab_focus (input);
  if (GTK_IS_SCALE (input))
    gtk_range_set_value (GTK_RANGE (input), g_rand_double_range (random, -0.1, 1.1));
  else if (GTK_IS_DROP_DOWN (input))
    gtk_drop_down_set_selected (
        GTK_DROP_DOWN (input),
        pick (random, g_list_model_get_n_items (gtk_drop_down_get_model (GTK_DROP_DOWN (input)))));
  else if (GTK_IS_SWITCH (input))
    gtk_switch_set_active (GTK_SWITCH (input), !gtk_switch_get_active (GTK_SWITCH (input)));
  else if (GTK_IS_BUTTON (input))
    g_signal_emit_by_name (input, "clicked");
  else
    {
      gtk_editable_set_text (GTK_EDITABLE (input), texts[pick (random, G_N_ELEMENTS (texts))]);
      /* Otherwise it is applied when the focus moves on. */
      if (pick (random, 2))
        g_signal_emit_by_name (input, "activate");
    }
}

static void
take_step (BsWindow *window, GRand *random)
{
  static const char *const actions[] = { "undo",     "undo",          "redo",      "zoom-in",      "zoom-out",
                                         "fit",      "show-working",  "pin",       "copy-results", "edit-figure",
                                         "add-step", "previous-step", "next-step", "remove-step" };
  BsPlotView *plot = bs_page_get_plot (bs_window_get_page (window));
  const BsCanvas *canvas = bs_plot_view_get_canvas (plot);
  BsPoint to = { canvas->page.width * g_rand_double (random), canvas->page.height * g_rand_double (random) };
  g_autoptr (GPtrArray) inputs = g_ptr_array_new ();
  guint choice = pick (random, 10);

  collect (GTK_WIDGET (bs_window_get_page (window)), inputs);
  if (choice == 0 && canvas->handles->len)
    pointer_drag (
        plot, bs_handle_position (&g_array_index (canvas->handles, BsHandle, pick (random, canvas->handles->len))), to);
  else if (choice == 1)
    pointer_click (plot, to);
  else if (choice < 4)
    g_action_group_activate_action (G_ACTION_GROUP (window), actions[pick (random, G_N_ELEMENTS (actions))], NULL);
  else
    use_widget (inputs->pdata[pick (random, inputs->len)], random);
  wait_for_frame (window);
}

static void
test_storm (gconstpointer example)
{
  g_autoptr (GRand) random = g_rand_new_with_seed (storm_setting ("STORM_SEED", 1) + g_str_hash (example));
  BsWindow *window = open_example (example);

  for (guint step = 0; step < storm_setting ("STORM_STEPS", 20); step++)
    take_step (window, random);

  g_autofree char *saved = document_to_text (bs_window_get_document (window));
  g_object_unref (document_from_text (saved));
  close_window (window);
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  start_application ();
  g_test_add_data_func ("/window-storm/line", "two-bumps", test_storm);
  g_test_add_data_func ("/window-storm/plane", "two-features", test_storm);
  g_test_add_data_func ("/window-storm/estimation", "coin", test_storm);
  g_test_add_data_func ("/window-storm/regression", "least-squares", test_storm);
  return g_test_run ();
}
