/* The handles of a drawn curve: one on each point, and a small one half-way along each segment that adds a point. */
#pragma once

#include "math/families/density.h"
#include "plot/handles.h"

/* Adds nothing for another family. The curve is plotted as `weight` times the density. `model` gives the handles their
 * edit, which goes to bs_edit_point, the curve's name and its colour. */
void bs_handles_add_points (BsCanvas *canvas, const BsDensity *density, double weight, BsHandle model);
