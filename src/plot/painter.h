/* The one place where marks become cairo calls. */
#pragma once

#include "plot/canvas.h"

#include <cairo.h>

/* With it, cairo 1.16 writes past the end of a buffer, where the sanitizers cannot see. */
#pragma GCC poison CAIRO_ANTIALIAS_FAST

/* Paints the paper, unless the canvas's style is transparent, and then these marks in that style. */
void bs_paint_marks (const BsCanvas *canvas, const GArray *marks, cairo_t *cr);

/* Adds a line, an area or points to the path. */
void bs_trace_mark (cairo_t *cr, const BsMark *mark);
/* Writes up to four lengths, and returns how many. */
int bs_pen_dashes (BsPen pen, double *lengths);

static inline void
bs_paint (const BsCanvas *canvas, cairo_t *cr)
{
  bs_paint_marks (canvas, canvas->marks, cr);
}
