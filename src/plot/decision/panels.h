/* The panels of a decision problem that have axes of their own. Any number of features, unless said otherwise. */
#pragma once

#include "plot/canvas.h"

/* Categorical problems. */
void bs_frequencies_draw (BsCanvas *canvas, BsRect box, const BsScene *scene);
/* Two classes. */
void bs_roc_draw (BsCanvas *canvas, BsRect box, const BsScene *scene);
void bs_prior_sweep_draw (BsCanvas *canvas, BsRect box, const BsScene *scene);

void bs_simulation_draw (BsCanvas *canvas, BsRect box, const BsScene *scene);
