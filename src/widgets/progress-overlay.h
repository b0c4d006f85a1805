/* Shows over the plot that a document is at work, with a button to stop it. */
#pragma once

#include "model/document.h"

#include <gtk/gtk.h>

/* The owner sets the first three, and keeps them alive. It removes the timer when it goes. */
typedef struct
{
  BsDocument *document;
  GtkWidget *bar, *stop_button;
  guint timer;
} BsProgressOverlay;

/* Follows any work that the document has begun, until it ends. */
void bs_progress_overlay_watch (BsProgressOverlay *self);
