/* The one drawing function, for the window, exports and thumbnails. */
#pragma once

#include "plot/canvas.h"

void bs_figure_draw (BsCanvas *canvas, cairo_t *cr, double width, double height, const BsScene *scene,
                     const BsStyle *style);

/* Each kind draws its panels in the box that the headline leaves. For a thumbnail the scene shows one panel. */
void bs_decision_draw (BsCanvas *canvas, BsRect box, const BsScene *scene);
void bs_estimation_draw (BsCanvas *canvas, BsRect box, const BsScene *scene);
void bs_regression_draw (BsCanvas *canvas, BsRect box, const BsScene *scene);
