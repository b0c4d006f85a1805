#include "widgets/progress-overlay.h"

#define PROGRESS_MS 200
#define STOP_TOP 46 /* Under the headline's first line. */
#define STOP_END 20

static void
show_stop_button (BsProgressOverlay *self, gboolean shown)
{
  if (shown && !self->stop_button)
    {
      self->stop_button = g_object_new (GTK_TYPE_BUTTON, "label", _ ("Stop Calculating"), "action-name", "win.stop",
                                        "halign", GTK_ALIGN_END, "valign", GTK_ALIGN_START, "margin-top", STOP_TOP,
                                        "margin-end", STOP_END, "focus-on-click", FALSE, NULL);
      gtk_widget_set_tooltip_text (self->stop_button, _ ("Drop the change that is being calculated (Escape)"));
      gtk_widget_add_css_class (self->stop_button, "suggested-action");
      gtk_overlay_add_overlay (self->overlay, self->stop_button);
    }
  if (self->stop_button)
    gtk_widget_set_visible (self->stop_button, shown);
}

/* The bar shows only once work has lasted a while. */
static gboolean
on_timer (gpointer data)
{
  BsProgressOverlay *self = data;
  double fraction = bs_document_get_progress (self->document);

  gtk_widget_set_visible (self->bar, !isnan (fraction) && !bs_document_get_drag (self->document));
  show_stop_button (self, gtk_widget_get_visible (self->bar) && bs_document_is_busy (self->document));
  if (fraction > 0)
    gtk_progress_bar_set_fraction (GTK_PROGRESS_BAR (self->bar), fraction);
  else
    gtk_progress_bar_pulse (GTK_PROGRESS_BAR (self->bar));
  if (isnan (fraction))
    self->timer = 0;
  return !isnan (fraction);
}

void
bs_progress_overlay_watch (BsProgressOverlay *self)
{
  if (!self->timer && !isnan (bs_document_get_progress (self->document)))
    self->timer = g_timeout_add (PROGRESS_MS, on_timer, self);
}

void
bs_progress_overlay_clear (BsProgressOverlay *self)
{
  g_clear_handle_id (&self->timer, g_source_remove);
}
