/* Shows a canvas's marks as a grid of render nodes. A tile whose marks are as they were keeps its node, and GTK
 * repaints only where the nodes are not those of the last frame. */
#pragma once

#include "plot/canvas.h"

#include <gtk/gtk.h>

typedef struct
{
  GArray *grid; /* Row by row. */
  BsStyle style;
  guint32 colours[BS_MAX_CLASSES];
} BsTiles;

/* Starts from zeroes. The canvas's style must be transparent. */
void bs_tiles_snapshot (BsTiles *self, const BsCanvas *canvas, GtkSnapshot *snapshot);
void bs_tiles_clear (BsTiles *self);
