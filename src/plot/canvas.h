/* What a figure is built on: this frame's marks, and what lasts from one frame to the next.
 *
 * Lengths are in logical pixels, in which ordinary text is 14 high. A figure is a stack of layers over shared axes.
 * Each layer adds marks, and leaves its handles here, so that the window can hit-test what it last showed. */
#pragma once

#include "math/transform.h"
#include "plot/marks.h"

typedef struct
{
  BsRange range;
  const char *title;  /* May be NULL. */
  gboolean zooms;     /* The wheel and a drag of the background set the view's zoom for this direction. */
  gboolean whole;     /* Ticks at whole numbers only. */
  gboolean powers;    /* The coordinate is a power of ten, and the ticks say 1, 10, 100. */
  gboolean bare;      /* No ticks. */
  char *const *names; /* Across only: the labels of 0, 1, 2…, ending in NULL. */
  BsTransform scale;  /* The coordinate is on this scale, and the ticks are in the user's units. */
} BsAxis;

typedef struct
{
  const char *key; /* The panel's. Static. */
  BsAxis x, y;
  double weight;     /* Its share of a stack's height. 0 means 1. */
  BsEdit click;      /* If set, what a click on the background does, given the point. */
  guint row, column; /* Where several have one key. A column shares its axis across, and a row its axis up. */

  /* Set by bs_axes_arrange. */
  BsRect area;
  double title_x, title_room; /* Of the title at the side. */
  gboolean level_title;
  gboolean inner; /* Another panel lies below, and carries the labels across. */
} BsAxes;

typedef struct
{
  BsTheme theme;
  double zoom; /* Enlarges text and lines together. 0 means 1. */
  gboolean high_contrast;
  gboolean transparent;
  gboolean interactive;  /* With handles, and with axes that stay put while they can. */
  gboolean with_probe;   /* Marks the probe. If not interactive, its numbers go under the plot too. */
  gboolean thumbnail;    /* The first panel alone, with no text. */
  gboolean with_working; /* The working goes under the figure. */
  double resolution;     /* Device pixels in a unit of the figure's size. 0 means 1, and a vector figure has ∞. */
} BsStyle;

typedef struct
{
  BsStyle style;
  BsRect page;
  double pixels; /* Device pixels in a logical one. */

  gboolean sweeping; /* Every range and length only grows, until it suits all the frames. */

  /* Set by the window. */
  gboolean dragging;     /* Every range holds still. */
  gboolean offers_texts; /* Labels and notes get handles. */
  BsEdit hovered, focused;
  void (*redraw) (gpointer data); /* Called when what a layer left to another thread is in. */
  gpointer redraw_data;

  BsRetouch *figure;     /* The user's changes. */
  char features[16];     /* Tells the zooming axes from those of other features. Empty for the first. */
  BsTransform scales[2]; /* Of the zooming axes. */

  /* For the marks that come next. */
  const char *const *hidden_keys; /* Left out in any layer, for the rest of the frame. May be NULL. */
  gboolean hiding;                /* They are left out. */
  BsAxes panel;                   /* It has only a key while there are no axes. */
  BsTag tag;
  BsRect clip;

  /* Left by the last frame. */
  GArray *marks;        /* BsMark */
  GArray *handles;      /* BsHandle */
  GArray *text_handles; /* Those that are not hidden join the others when the frame ends. */
  GArray *panels;       /* BsAxes */
  GStringChunk *strings;

  GData *kept; /* What layers keep from one frame to the next. */
  GHashTable *ranges;
  PangoContext *pango;
  GHashTable *layouts, *old_layouts;
  GArray *labels;    /* BsRect */
  GByteArray *inked; /* A coarse grid of where lines run. */
} BsCanvas;

BsCanvas *bs_canvas_new (void);
void bs_canvas_free (BsCanvas *self);

/* For the frames that follow. */
void bs_canvas_set_figure (BsCanvas *self, const BsRetouch *figure);
/* Starts a frame of this size. */
void bs_canvas_begin (BsCanvas *self, double width, double height, const BsStyle *style);
/* Tags the marks that come next. The key is never translated, and holds none of the user's text. */
void bs_canvas_tag (BsCanvas *self, BsLayer layer, const char *key_format, ...) G_GNUC_PRINTF (3, 4);
/* The same for a label, which is hidden along with the layer that it speaks of. */
void bs_canvas_tag_label (BsCanvas *self, BsLayer subject, const char *key_format, ...) G_GNUC_PRINTF (3, 4);
gboolean bs_canvas_hides (const BsCanvas *self, BsLayer layer);
/* Takes what the mark holds, and gives it a copy of the points. */
void bs_canvas_add (BsCanvas *self, BsMark mark, const BsPoint *points, guint n);

/* Text that lasts until the next frame. */
const char *bs_canvas_printf (BsCanvas *self, const char *format, ...) G_GNUC_PRINTF (2, 3);
BsRgb bs_canvas_colour (const BsCanvas *self, int colour);
/* The nearest edge of a device pixel. */
double bs_canvas_snap (const BsCanvas *self, double position);
/* Moves the box no more than it must. */
BsRect bs_canvas_keep_on_page (const BsCanvas *self, BsRect box);

/* The range for the axis known as `key`: the wanted one, made finite and not empty. In the window it is the last
 * frame's all through a drag, and afterwards too while that still suits. */
BsRange bs_canvas_range (BsCanvas *self, const char *key, BsRange wanted);
/* The range that the user wants, as bs_retouching_zoom finds it, or else bs_canvas_range. */
BsRange bs_canvas_zoomed (BsCanvas *self, const BsView *view, guint which, const char *key, BsRange wanted);
/* A length in the layout that holds still during a drag. */
double bs_canvas_steady (BsCanvas *self, const char *key, double wanted);
void bs_canvas_forget_ranges (BsCanvas *self);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (BsCanvas, bs_canvas_free)
