/* Marks as SVG. Cairo would write each text as outlines, which no editor can retype. */
#pragma once

#include "plot/canvas.h"

/* The canvas's last frame, `scale` times its size. A `fitted` one is for a reader who may lack the font: each line
 * of text keeps its width in any other. */
GBytes *bs_svg_write (const BsCanvas *canvas, double scale, gboolean fitted);
