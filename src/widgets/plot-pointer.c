/* The plot view under the pointer: hovering, dragging, clicking, panning and zooming. */
#include "widgets/plot-view-private.h"

#define CLICK_SLACK 3.0
#define WHEEL_ZOOM 1.15
#define PIXELS_PER_NOTCH 20.0

static BsPoint
to_canvas (BsPlotView *self, double x, double y)
{
  return (BsPoint){ x / self->canvas->style.zoom, y / self->canvas->style.zoom };
}

static void
hover (BsPlotView *self, const BsHandle *handle)
{
  static const char *const cursors[] = { NULL, "ew-resize", "ns-resize", "move" };
  BsEdit edit = handle ? handle->edit : (BsEdit){ 0 };

  gtk_widget_set_cursor_from_name (GTK_WIDGET (self), handle ? cursors[handle->moves] : NULL);
  if (!bs_edit_equal (&edit, &self->canvas->hovered))
    gtk_widget_queue_draw (GTK_WIDGET (self));
  self->canvas->hovered = edit;
}

static void
on_motion (BsPlotView *self, double x, double y)
{
  self->pointer = to_canvas (self, x, y);
  if (!self->grabbed.edit.apply && !self->pressed.key)
    hover (self, bs_handle_at (self->canvas, self->pointer));
}

static void
on_leave (BsPlotView *self)
{
  on_motion (self, -100, -100);
}

static gboolean
on_query_tooltip (BsPlotView *self, int x, int y, gboolean keyboard, GtkTooltip *tooltip)
{
  const BsHandle *handle =
      keyboard || self->grabbed.edit.apply ? NULL : bs_handle_at (self->canvas, to_canvas (self, x, y));

  if (handle)
    gtk_tooltip_set_text (tooltip,
                          handle->shape == BS_HANDLE_TEXT ? _ ("Drag to move, or double-click to edit") : handle->name);
  return handle != NULL;
}

static void
on_drag_begin (BsPlotView *self, double x, double y)
{
  /* Taking the focus applies whatever was being typed. */
  gtk_widget_grab_focus (GTK_WIDGET (self));
  gtk_window_set_focus_visible (GTK_WINDOW (gtk_widget_get_root (GTK_WIDGET (self))), FALSE);
  bs_plot_view_stop_picking (self);
  self->press = to_canvas (self, x, y);
  self->moved = FALSE;

  const BsHandle *handle = bs_handle_at (self->canvas, self->press);
  const BsAxes *panel = bs_panel_at (self->canvas, self->press);
  if (handle)
    bs_plot_view_grab (self, handle);
  else if (panel)
    self->pressed = *panel;
}

static void
on_drag_update (BsPlotView *self, double x, double y)
{
  self->moved |= hypot (x, y) >= (self->grabbed.edit.apply && self->grabbed.shape != BS_HANDLE_TEXT ? 1 : CLICK_SLACK);
  if (self->moved && self->grabbed.edit.apply)
    bs_plot_view_drag (self, to_canvas (self, x, y));
  else if (self->moved && self->pressed.key && self->pressed.x.zooms)
    {
      gtk_widget_set_cursor_from_name (GTK_WIDGET (self), "grabbing");
      bs_plot_view_move_axes (self, &self->pressed, self->press, 1, to_canvas (self, x, y));
    }
}

static void
on_drag_end (BsPlotView *self)
{
  if (self->pressed.key && !self->moved)
    bs_plot_view_apply (self, self->pressed.click, bs_panel_input (&self->pressed, self->press));
  self->pressed.key = NULL;
  bs_plot_view_release (self);
  hover (self, bs_handle_at (self->canvas, self->pointer));
}

static void
on_secondary_click (BsPlotView *self, int n_presses, double x, double y)
{
  const BsHandle *handle = bs_handle_at (self->canvas, to_canvas (self, x, y));

  if (self->grabbed.edit.apply || self->pressed.key)
    return;
  if (handle && handle->shape == BS_HANDLE_TEXT)
    bs_plot_view_edit_text (self, handle);
  else if (handle && handle->remove.apply)
    bs_plot_view_remove (self, handle);
  else
    bs_plot_view_show_menu (self, to_canvas (self, x, y));
}

static void
on_primary_click (BsPlotView *self, int n_presses, double x, double y)
{
  const BsHandle *handle = bs_handle_at (self->canvas, to_canvas (self, x, y));

  if (n_presses == 2 && !self->moved && handle && handle->shape == BS_HANDLE_TEXT)
    bs_plot_view_edit_text (self, handle);
}

/* Several events can come between two frames, so the ranges are the view's where it has them. */
static gboolean
zoom_at_pointer (BsPlotView *self, double factor, double shift)
{
  const BsAxes *panel = bs_panel_at (self->canvas, self->pointer);

  if (!panel || !panel->x.zooms || self->grabbed.edit.apply)
    return FALSE;

  const BsView *view = bs_document_get_view (self->document);
  BsAxes axes = *panel;
  if (!axes.y.zooms && !isnan (view->zoom[0].low))
    axes.x.range = view->zoom[0];
  bs_plot_view_move_axes (self, &axes, self->pointer, factor, (BsPoint){ shift, 0 });
  return TRUE;
}

static gboolean
on_scroll (BsPlotView *self, double dx, double dy, GtkEventControllerScroll *scroll)
{
  double notch = gtk_event_controller_scroll_get_unit (scroll) == GDK_SCROLL_UNIT_WHEEL ? 1 : PIXELS_PER_NOTCH;

  return zoom_at_pointer (self, pow (WHEEL_ZOOM, dy / notch), -dx / notch * PIXELS_PER_NOTCH);
}

static void
on_pinch_begin (BsPlotView *self)
{
  self->pinch = 1;
}

static void
on_pinch (BsPlotView *self, double scale)
{
  zoom_at_pointer (self, self->pinch / scale, 0);
  self->pinch = scale;
}

void
bs_plot_view_add_pointer (BsPlotView *self)
{
  GtkEventController *motion = gtk_event_controller_motion_new ();
  GtkEventController *scroll = gtk_event_controller_scroll_new (GTK_EVENT_CONTROLLER_SCROLL_BOTH_AXES);
  GtkGesture *drag = gtk_gesture_drag_new (), *click = gtk_gesture_click_new (), *pinch = gtk_gesture_zoom_new ();
  GtkGesture *primary = gtk_gesture_click_new ();
  gpointer controllers[] = { motion, scroll, drag, click, primary, pinch };

  gtk_gesture_single_set_button (GTK_GESTURE_SINGLE (click), GDK_BUTTON_SECONDARY);
  g_signal_connect_swapped (motion, "motion", G_CALLBACK (on_motion), self);
  g_signal_connect_swapped (motion, "leave", G_CALLBACK (on_leave), self);
  g_signal_connect_swapped (scroll, "scroll", G_CALLBACK (on_scroll), self);
  g_signal_connect_swapped (drag, "drag-begin", G_CALLBACK (on_drag_begin), self);
  g_signal_connect_swapped (drag, "drag-update", G_CALLBACK (on_drag_update), self);
  g_signal_connect_swapped (drag, "drag-end", G_CALLBACK (on_drag_end), self);
  g_signal_connect_swapped (click, "released", G_CALLBACK (on_secondary_click), self);
  g_signal_connect_swapped (primary, "released", G_CALLBACK (on_primary_click), self);
  g_signal_connect_swapped (pinch, "begin", G_CALLBACK (on_pinch_begin), self);
  g_signal_connect_swapped (pinch, "scale-changed", G_CALLBACK (on_pinch), self);
  for (guint i = 0; i < G_N_ELEMENTS (controllers); i++)
    gtk_widget_add_controller (GTK_WIDGET (self), controllers[i]);
  gtk_widget_set_has_tooltip (GTK_WIDGET (self), TRUE);
  g_signal_connect (self, "query-tooltip", G_CALLBACK (on_query_tooltip), NULL);
}
