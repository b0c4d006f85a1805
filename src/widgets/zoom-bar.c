#include "widgets/zoom-bar.h"

#include "widgets/plot-view-private.h"

/* The buttons are not drawn in a drag, or while presenting. */
static void
on_pointer (GtkWidget *bar, double x, double y)
{
  GtkWidget *overlay = gtk_widget_get_parent (bar);
  BsPlotView *plot = BS_PLOT_VIEW (gtk_overlay_get_child (GTK_OVERLAY (overlay)));
  double zoom = plot->canvas->style.zoom;
  const BsHandle *under = bs_handle_at (plot->canvas, (BsPoint){ x / zoom, y / zoom });
  /* They would cover a title that was moved to the end of its axis. */
  gboolean shown = !(under && under->shape == BS_HANDLE_TEXT) && bs_plot_view_main_panel (plot)
                   && !gtk_widget_has_css_class (overlay, "presented") && !plot->grabbed.edit.apply;

  if (shown == gtk_widget_get_child_visible (bar))
    return;
  gtk_widget_set_child_visible (bar, shown);
  gtk_widget_set_visible (bar, TRUE);
  /* GTK 4.8 does not redraw for a child that comes back. */
  gtk_widget_queue_draw (overlay);
}

static void
hide (GtkWidget *bar)
{
  gtk_widget_set_child_visible (bar, FALSE);
}

void
bs_zoom_bar_attach (GtkWidget *bar)
{
  GtkWidget *overlay = gtk_widget_get_parent (bar);
  GtkEventController *motion = gtk_event_controller_motion_new ();

  hide (bar);
  g_signal_connect_swapped (motion, "motion", G_CALLBACK (on_pointer), bar);
  g_signal_connect_swapped (motion, "leave", G_CALLBACK (hide), bar);
  g_signal_connect_swapped (gtk_overlay_get_child (GTK_OVERLAY (overlay)), "resize", G_CALLBACK (hide), bar);
  gtk_widget_add_controller (overlay, motion);
}
