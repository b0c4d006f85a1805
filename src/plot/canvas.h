/* What a figure is drawn on: a cairo context, and what lasts from one frame to the next.
 *
 * Lengths are in logical pixels, in which ordinary text is 14 high. A figure is a stack of layers over shared axes.
 * Each layer draws, and leaves its handles here, so that the window can hit-test what it last drew. */
#pragma once

#include "plot/palette.h"

#include <pango/pangocairo.h>

/* With it, cairo 1.16 writes past the end of a buffer, where the sanitizers cannot see. */
#pragma GCC poison CAIRO_ANTIALIAS_FAST

typedef struct
{
  double x, y;
} BsPoint;

typedef struct
{
  double x, y, width, height;
} BsRect;

typedef struct
{
  BsTheme theme;
  double zoom; /* Enlarges text and lines together. 0 means 1. */
  gboolean high_contrast;
  gboolean transparent;
  gboolean interactive; /* With handles, and with axes that stay put while they can. */
  gboolean with_probe;  /* Marks the probe. If not interactive, its numbers go under the plot too. */
  gboolean thumbnail;   /* The first panel alone, with no text. */
} BsStyle;

typedef struct
{
  cairo_t *cr;
  BsStyle style;
  BsRect page;
  double pixels; /* Device pixels in a logical one. */

  /* Set by the window. */
  gboolean dragging; /* Every range holds still. */
  BsEdit hovered, focused;

  /* Left by the last frame. */
  GArray *handles; /* BsHandle */
  GArray *panels;  /* BsAxes */
  GStringChunk *strings;
  gboolean unfinished; /* A layer is waiting for another thread, and wants to be drawn again soon. */

  /* If set, called for each named curve with its points in data coordinates. */
  void (*record) (const char *panel, const char *curve, const BsPoint *points, guint n, gpointer data);
  gpointer record_data;

  GData *kept; /* What layers keep from one frame to the next. */
  GHashTable *ranges;
  PangoContext *pango;
  GHashTable *layouts, *old_layouts;
  GArray *labels;    /* BsRect */
  GByteArray *inked; /* A coarse grid of where lines run. */
} BsCanvas;

BsCanvas *bs_canvas_new (void);
void bs_canvas_free (BsCanvas *self);

/* Starts a frame of this size, in the context's units, and paints the paper. */
void bs_canvas_begin (BsCanvas *self, cairo_t *cr, double width, double height, const BsStyle *style);
void bs_canvas_end (BsCanvas *self);

/* Text that lasts until the next frame. */
const char *bs_canvas_printf (BsCanvas *self, const char *format, ...) G_GNUC_PRINTF (2, 3);
BsRgb bs_canvas_colour (const BsCanvas *self, int colour);
void bs_canvas_set_colour (BsCanvas *self, int colour, double opacity);
/* The nearest edge of a device pixel. */
double bs_canvas_snap (const BsCanvas *self, double position);

/* The range for the axis known as `key`: the wanted one, made finite and not empty. In the window it is the last
 * frame's all through a drag, and afterwards too while that still suits. */
BsRange bs_canvas_range (BsCanvas *self, const char *key, BsRange wanted);
/* The view's zoom[which] if it is set, else bs_canvas_range. */
BsRange bs_canvas_zoomed (BsCanvas *self, const BsView *view, guint which, const char *key, BsRange wanted);
/* A length in the layout that holds still during a drag. */
double bs_canvas_steady (BsCanvas *self, const char *key, double wanted);
void bs_canvas_forget_ranges (BsCanvas *self);

/* Cut a strip off one side of `self` and return it. */
BsRect bs_rect_take_top (BsRect *self, double height);
BsRect bs_rect_take_bottom (BsRect *self, double height);
BsRect bs_rect_take_right (BsRect *self, double width);
BsRect bs_rect_inset (BsRect self, double by);
gboolean bs_rect_contains (BsRect self, BsPoint point);
gboolean bs_rect_overlaps (BsRect a, BsRect b);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (BsCanvas, bs_canvas_free)
