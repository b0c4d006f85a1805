/* The user's notes and marked lines. */
#pragma once

#include "plot/canvas.h"

/* Those of this panel. Labels that come afterwards keep clear of them. */
void bs_notes_draw (BsCanvas *canvas, const BsAxes *axes);
/* Whether one of them lies under its axis, and so needs room there. */
gboolean bs_notes_lie_below (BsCanvas *canvas, const BsAxes *axes);
