/* A scene's figure, for the window, exports and thumbnails alike. */
#pragma once

#include "plot/painter.h"

/* Leaves the figure in the canvas's marks. With the working, the canvas's page grows past the size. */
void bs_figure_build (BsCanvas *canvas, double width, double height, const BsScene *scene, const BsStyle *style);

/* Each kind draws its panels in the box that the headline leaves. For a thumbnail the scene shows one panel. */
void bs_decision_draw (BsCanvas *canvas, BsRect box, const BsScene *scene);
void bs_estimation_draw (BsCanvas *canvas, BsRect box, const BsScene *scene);
void bs_regression_draw (BsCanvas *canvas, BsRect box, const BsScene *scene);
