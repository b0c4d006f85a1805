/* What labels have to keep off: boxes that are taken, and a coarse grid of where lines and markers lie. */
#pragma once

#include "plot/canvas.h"

#define BS_INK_CELL 5.0

void bs_ink_begin (BsCanvas *canvas);
/* Keeps labels out of the box altogether. */
void bs_ink_reserve (BsCanvas *canvas, BsRect box);
/* The drawing functions call these for what they draw. */
void bs_ink_add_line (BsCanvas *canvas, BsPoint from, BsPoint to, BsPen pen);
void bs_ink_add_box (BsCanvas *canvas, BsRect box);

gboolean bs_ink_is_reserved (const BsCanvas *canvas, BsRect box);
/* The inked cells under the box. A faint line's count for little, or for nothing. It stops counting above `enough`. */
double bs_ink_under (const BsCanvas *canvas, BsRect box, gboolean with_faint, double enough);
/* The inked cells that a line would cross, or ∞ if it would cross a reserved box. It stops at `enough`. */
double bs_ink_across (const BsCanvas *canvas, BsPoint from, BsPoint to, double enough);
