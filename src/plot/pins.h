/* What pinned curves have in common, whichever panel draws them. */
#pragma once

#include "model/pin.h"
#include "plot/canvas.h"

/* Tags the marks that come next as those of a pin. */
void bs_pin_tag (BsCanvas *canvas, guint pin);
/* Pins differ by their dashes. */
BsPen bs_pin_pen (guint pin, int colour, double width);
/* Names each pin once, where one of its lines stands clearest of the others. Call it when all panels are drawn. */
void bs_pins_label (BsCanvas *canvas, const BsScene *scene);
