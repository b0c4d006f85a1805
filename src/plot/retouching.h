/* How the user's changes bear on the text or the axis that is about to be drawn. */
#pragma once

#include "model/retouch.h"
#include "plot/text.h"

/* What the user did to the next text, or NULL. */
const BsLabelChange *bs_retouching_label (const BsCanvas *canvas);
/* What the next text says in place of its own words. NULL if it is hidden. */
const char *bs_retouching_words (BsCanvas *canvas, const char *own);
/* Where the next text goes in place of its own box, given the point that it names. */
BsRect bs_retouching_box (const BsCanvas *canvas, BsRect own, BsPoint anchor);
/* Lets the window's user take hold of the next text, if it is a label. */
void bs_retouching_offer (BsCanvas *canvas, const BsPlacedText *placed, BsRect box);

/* A panel as its notes know it. */
GQuark bs_retouching_panel_id (const BsCanvas *canvas, const BsAxes *axes);
/* `up` is 0 across and 1 up the panel. */
GQuark bs_retouching_axis_id (const BsCanvas *canvas, const BsAxes *axes, guint up);
/* Gives a panel's axes their chosen ranges, and takes away what is hidden, so that it needs no room. */
void bs_retouching_axes (const BsCanvas *canvas, BsAxes *axes);
/* The range that the user wants on the zooming axis: the view's zoom, else the figure's range. NAN for neither. */
BsRange bs_retouching_zoom (const BsCanvas *canvas, const BsView *view, guint up);
