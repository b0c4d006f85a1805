/* The `regions` panel of a problem with two features or more. */
#pragma once

#include "plot/canvas.h"

/* With `keyed`, a legend above gives the names, and a class is labelled by its number from 1. */
void bs_plane_draw (BsCanvas *canvas, BsRect box, const BsScene *scene, gboolean keyed);
