/* The one place where marks become cairo calls. */
#pragma once

#include "plot/canvas.h"

#include <cairo.h>

/* With it, cairo 1.16 writes past the end of a buffer, where the sanitizers cannot see. */
#pragma GCC poison CAIRO_ANTIALIAS_FAST

/* Paints the paper, unless the style is transparent, and then the canvas's marks. */
void bs_paint (const BsCanvas *canvas, cairo_t *cr);
