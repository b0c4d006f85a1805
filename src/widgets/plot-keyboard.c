/* The plot view from the keyboard. It is one stop for Tab, however many handles it has. */
#include "widgets/plot-view-private.h"

#include "plot/readout.h"
#include "widgets/theme.h"

#define STEP 4.0 /* Pixels. */
#define SHIFT_STEPS 8.0

/* A screen reader speaks the new name of the widget in focus. */
static void
announce (BsPlotView *self)
{
  const BsHandle *handle = bs_handle_find (self->canvas, &self->chosen);

  if (!handle)
    {
      bs_widget_set_accessible_name (GTK_WIDGET (self), _ ("Plot"));
      return;
    }

  g_autofree char *name =
      handle->own ? g_strdup_printf ("%s: %s", handle->name, handle->own) : bs_handle_describe (handle);
  bs_widget_set_accessible_name (GTK_WIDGET (self), name);
}

/* A handle has its new place once a frame has been drawn, which is by the second tick. */
static gboolean
announce_when_drawn (GtkWidget *widget, GdkFrameClock *clock, gpointer drawn)
{
  if (drawn)
    announce (BS_PLOT_VIEW (widget));
  else
    gtk_widget_add_tick_callback (widget, announce_when_drawn, widget, NULL);
  return G_SOURCE_REMOVE;
}

static void
choose_next (BsPlotView *self, gboolean backwards)
{
  const BsHandle *handles = (const BsHandle *) self->canvas->handles->data;
  const BsHandle *current = bs_handle_find (self->canvas, &self->chosen);
  guint n = self->canvas->handles->len, index = current ? current - handles : backwards ? 0 : n - 1;

  for (guint tried = 0; tried < n; tried++)
    {
      index = (index + (backwards ? n - 1 : 1)) % n;
      if (bs_handle_find (self->canvas, &handles[index].edit) != &handles[index])
        continue;
      self->chosen = handles[index].edit;
      self->picking = TRUE;
      announce (self);
      gtk_widget_queue_draw (GTK_WIDGET (self));
      return;
    }
}

void
bs_plot_view_stop_picking (BsPlotView *self)
{
  if (self->picking)
    gtk_widget_queue_draw (GTK_WIDGET (self));
  self->picking = FALSE;
}

/* A key that is held down is one drag. */
static gboolean
nudge (BsPlotView *self, BsPoint direction, GdkModifierType state)
{
  const BsHandle *handle = bs_handle_find (self->canvas, &self->chosen);
  const BsAxes *panel = bs_plot_view_main_panel (self);
  double steps = state & GDK_SHIFT_MASK ? SHIFT_STEPS : 1;

  if (state & GDK_CONTROL_MASK || (!handle && !self->grabbed.edit.apply))
    {
      if (panel)
        bs_plot_view_move_axes (self, panel, (BsPoint){ 0 }, 1, (BsPoint){ -40 * direction.x, -40 * direction.y });
      return panel != NULL;
    }
  if (!self->grabbed.edit.apply)
    bs_plot_view_grab (self, handle);

  const BsAxes *axes = &self->grabbed.axes;
  double unit = axes->x.whole ? axes->area.width / (axes->x.range.high - axes->x.range.low) : 0;
  self->nudged.x += direction.x * steps * fmax (STEP, unit);
  self->nudged.y += direction.y * steps * STEP;
  bs_plot_view_drag (self, self->nudged);
  return TRUE;
}

/* As a click in the middle of the first panel that takes one. */
static void
click_centre (BsPlotView *self)
{
  for (guint i = 0; i < self->canvas->panels->len; i++)
    {
      const BsAxes *axes = &g_array_index (self->canvas->panels, BsAxes, i);

      if (axes->click.apply && axes->click.apply != bs_edit_probe)
        {
          bs_plot_view_apply (self, axes->click,
                              bs_panel_input (axes, (BsPoint){ axes->area.x + axes->area.width / 2,
                                                               axes->area.y + axes->area.height / 2 }));
          return;
        }
    }
}

static gboolean
on_key_pressed (BsPlotView *self, guint key, guint code, GdkModifierType state)
{
  const BsHandle *handle = bs_handle_find (self->canvas, &self->chosen);

  /* The keys of a popover come by here too. */
  if (!gtk_widget_is_focus (GTK_WIDGET (self)))
    return FALSE;
  switch (key)
    {
    case GDK_KEY_Left:
    case GDK_KEY_Right:
      return nudge (self, (BsPoint){ key == GDK_KEY_Left ? -1 : 1, 0 }, state);
    case GDK_KEY_Up:
    case GDK_KEY_Down:
      return nudge (self, (BsPoint){ 0, key == GDK_KEY_Up ? -1 : 1 }, state);
    case GDK_KEY_space:
      bs_plot_view_release (self);
      choose_next (self, (state & GDK_SHIFT_MASK) != 0);
      return TRUE;
    case GDK_KEY_Insert:
    case GDK_KEY_Return:
      if (key == GDK_KEY_Return && handle && handle->shape == BS_HANDLE_TEXT)
        bs_plot_view_edit_text (self, handle);
      else
        click_centre (self);
      return TRUE;
    case GDK_KEY_Menu:
      bs_plot_view_show_menu (self, (BsPoint){ 0 });
      return TRUE;
    case GDK_KEY_Delete:
    case GDK_KEY_BackSpace:
      if (handle)
        bs_plot_view_remove (self, handle);
      return TRUE;
    case GDK_KEY_Escape:
      if (self->grabbed.edit.apply)
        {
          bs_document_cancel (self->document);
          return TRUE;
        }
      bs_plot_view_stop_picking (self);
      return FALSE;
    default:
      return FALSE;
    }
}

static void
end_nudge (BsPlotView *self)
{
  if (self->nudged.x != 0 || self->nudged.y != 0)
    bs_plot_view_release (self);
  if (self->chosen.apply)
    gtk_widget_add_tick_callback (GTK_WIDGET (self), announce_when_drawn, NULL, NULL);
}

void
bs_plot_view_add_keyboard (BsPlotView *self)
{
  GtkEventController *keys = gtk_event_controller_key_new (), *focus = gtk_event_controller_focus_new ();

  gtk_widget_set_focusable (GTK_WIDGET (self), TRUE);
  g_signal_connect_swapped (keys, "key-pressed", G_CALLBACK (on_key_pressed), self);
  g_signal_connect_swapped (keys, "key-released", G_CALLBACK (end_nudge), self);
  g_signal_connect_swapped (focus, "leave", G_CALLBACK (end_nudge), self);
  g_signal_connect_swapped (focus, "leave", G_CALLBACK (bs_plot_view_stop_picking), self);
  gtk_widget_add_controller (GTK_WIDGET (self), keys);
  gtk_widget_add_controller (GTK_WIDGET (self), focus);
}
