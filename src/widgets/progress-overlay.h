/* Shows over the plot that a document is at work, with a button to stop it. */
#pragma once

#include "model/document.h"

#include <gtk/gtk.h>

/* The owner sets the first three, and keeps them alive. */
typedef struct
{
  BsDocument *document;
  GtkOverlay *overlay;
  GtkWidget *bar;
  GtkWidget *stop_button;
  guint timer;
} BsProgressOverlay;

/* Follows any work that the document has begun, until it ends. */
void bs_progress_overlay_watch (BsProgressOverlay *self);
void bs_progress_overlay_clear (BsProgressOverlay *self);
