/* Labels that find a free place: never over another label, and off the lines where they can be. */
#pragma once

#include "plot/paths.h"
#include "plot/placing.h"

#define BS_CORNER_INSET ((BsPoint){ 8, 5 })

/* Place labels after everything that they should avoid is drawn. `at` is on the canvas. Returns FALSE, and draws
 * nothing, if the canvas's panel has no room. */
gboolean bs_label_place (BsCanvas *canvas, const char *text, BsFont font, BsPoint at, BsLeeway leeway);
/* A note in the panel's corner, which the two fractions give (0 is left or top). */
void bs_label_corner (BsCanvas *canvas, const char *text, BsFont font, BsPoint corner, BsPoint inset);
/* A narrower wording: the text broken at the end of the first `space`, such as ": ". NULL if it has none. */
const char *bs_label_break (BsCanvas *canvas, const char *text, const char *space);
/* For a label whose place says what it means, as a value's over its boundary. Draws text as bs_text_draw does, but only
 * if it lies inside `within` and over no label. */
gboolean bs_label_try (BsCanvas *canvas, BsRect within, const char *text, BsFont font, BsPoint at, BsPoint anchor);
