/* Labels that find a free place: never over another label, and off the lines where they can be. */
#pragma once

#include "plot/paths.h"

#define BS_LABEL_STRIDE 8 /* Along a curve, between the places that are worth trying. */

/* Where a label may lie about the point that it names. */
typedef struct
{
  BsPoint towards; /* The side it would rather be on, such as { 0, −1 } for above. */
  double gap;      /* The least distance. With 0 it may lie on the point. */
  double reach;    /* How much further it may go. Far from the point it gets a leader line. */
  gboolean clear;  /* It would rather be left out than lie over a line. */
} BsLeeway;

/* Place labels after everything that they should avoid is drawn. `at` is on the canvas. Returns FALSE, and draws
 * nothing, if the canvas's panel has no room. */
gboolean bs_label_place (BsCanvas *canvas, const char *text, BsFont font, BsPoint at, BsLeeway leeway);
/* Draws text as bs_text_draw does, but only if it lies inside `within` and over no label. */
gboolean bs_label_try (BsCanvas *canvas, BsRect within, const char *text, BsFont font, BsPoint at, BsPoint anchor);

/* Whether a label of this size has a clear place close to the point, on the side that it would rather be. */
gboolean bs_label_has_room (BsCanvas *canvas, BsPoint size, BsPoint at, BsLeeway leeway);
/* Whether no line or mark runs through the box. */
gboolean bs_labels_is_clear (BsCanvas *canvas, BsRect box);

typedef struct
{
  const char *text;
  BsPen pen;
  const char *key;
} BsLegendEntry;

/* Draws a key in rows or columns, and takes its room from the top of `box`. */
void bs_legend_draw (BsCanvas *canvas, BsRect *box, const BsLegendEntry *entries, guint n);

void bs_labels_begin (BsCanvas *canvas);
/* Keeps labels out of the box altogether. */
void bs_labels_reserve (BsCanvas *canvas, BsRect box);
/* The drawing functions call these for what they draw. */
void bs_labels_avoid_line (BsCanvas *canvas, BsPoint from, BsPoint to);
void bs_labels_avoid_box (BsCanvas *canvas, BsRect box);
