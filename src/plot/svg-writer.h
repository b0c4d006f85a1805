/* Marks as SVG. Cairo would write each text as outlines, which no editor can retype. */
#pragma once

#include "plot/canvas.h"

/* The canvas's last frame, `scale` times its size. */
GBytes *bs_svg_write (const BsCanvas *canvas, double scale);
