#include "widgets/zoom-bar.h"

#include "widgets/plot-view-private.h"
#include "widgets/theme.h"

static void
add_button (GtkWidget *bar, const char *label, const char *name, const char *action)
{
  /* The keyboard has shortcuts and the main menu for these. */
  GtkWidget *button = g_object_new (GTK_TYPE_BUTTON, "label", label, "tooltip-text", name, "action-name", action,
                                    "has-frame", FALSE, "can-focus", FALSE, NULL);

  gtk_accessible_reset_relation (GTK_ACCESSIBLE (button), GTK_ACCESSIBLE_RELATION_LABELLED_BY);
  bs_widget_set_accessible_name (button, name);
  gtk_box_append (GTK_BOX (bar), button);
}

/* The buttons are built when first needed, and are not drawn in a drag, or while presenting. */
static void
on_pointer (GtkOverlay *overlay, double x, double y)
{
  BsPlotView *plot = BS_PLOT_VIEW (gtk_overlay_get_child (overlay));
  GtkWidget *bar = g_object_get_data (G_OBJECT (overlay), "zoom-bar");
  double zoom = plot->canvas->style.zoom;
  const BsHandle *under = bs_handle_at (plot->canvas, (BsPoint){ x / zoom, y / zoom });
  /* They would cover a title that was moved to the end of its axis. */
  gboolean shown = !(under && under->shape == BS_HANDLE_TEXT) && bs_plot_view_main_panel (plot)
                   && !gtk_widget_has_css_class (GTK_WIDGET (overlay), "presented") && !plot->grabbed.edit.apply;

  if (!bar && shown)
    {
      bar = g_object_new (GTK_TYPE_BOX, "halign", GTK_ALIGN_END, "valign", GTK_ALIGN_END, NULL);
      gtk_widget_add_css_class (bar, "zoom-bar");
      add_button (bar, "−", _ ("Zoom out"), "win.zoom-out");
      add_button (bar, "+", _ ("Zoom in"), "win.zoom-in");
      add_button (bar, C_ ("zoom", "Fit"), _ ("Fit the plot"), "win.fit");
      gtk_overlay_add_overlay (overlay, bar);
      g_object_set_data (G_OBJECT (overlay), "zoom-bar", bar);
    }
  if (!bar || shown == gtk_widget_get_child_visible (bar))
    return;
  gtk_widget_set_child_visible (bar, shown);
  /* GTK 4.8 does not redraw for a child that comes back. */
  gtk_widget_queue_draw (GTK_WIDGET (overlay));
}

static void
on_leave (GObject *overlay)
{
  GtkWidget *bar = g_object_get_data (overlay, "zoom-bar");

  if (bar)
    gtk_widget_set_child_visible (bar, FALSE);
}

void
bs_zoom_bar_attach (GtkOverlay *overlay)
{
  GtkEventController *motion = gtk_event_controller_motion_new ();

  g_signal_connect_swapped (motion, "motion", G_CALLBACK (on_pointer), overlay);
  g_signal_connect_swapped (motion, "leave", G_CALLBACK (on_leave), overlay);
  g_signal_connect_swapped (gtk_overlay_get_child (overlay), "resize", G_CALLBACK (on_leave), overlay);
  gtk_widget_add_controller (GTK_WIDGET (overlay), motion);
}
