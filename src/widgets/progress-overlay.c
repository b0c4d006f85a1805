#include "widgets/progress-overlay.h"

#define PROGRESS_MS 200

/* The bar shows only once work has lasted a while. */
static gboolean
on_timer (gpointer data)
{
  BsProgressOverlay *self = data;
  double fraction = bs_document_get_progress (self->document);

  gtk_widget_set_visible (self->bar, !isnan (fraction) && !bs_document_get_drag (self->document));
  gtk_widget_set_visible (self->stop_button,
                          gtk_widget_get_visible (self->bar) && bs_document_is_busy (self->document));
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
