/* The panels of a decision problem. Any number of features, unless said otherwise. */
#pragma once

#include "model/decision/decision.h"
#include "plot/axes.h"

/* The colour of a region. */
static inline int
bs_action_colour (int action)
{
  return action >= 0 ? action : BS_MUTED;
}

/* The feature's name and, unless it is linear, its scale. */
const char *bs_feature_title (BsCanvas *canvas, const BsDecision *problem, guint feature);

/* Draws the panels along one feature that the scene shows. With `keyed`, a legend above gives the names. */
void bs_line_draw (BsCanvas *canvas, BsRect box, const BsScene *scene, gboolean keyed);

/* Draws the title at the top of the box, arranges the axes under it, and begins them. */
void bs_side_panel_begin (BsCanvas *canvas, BsRect box, BsAxes *axes, const char *title);

/* Categorical problems. */
void bs_frequencies_draw (BsCanvas *canvas, BsRect box, const BsScene *scene);
/* Two classes. */
void bs_roc_draw (BsCanvas *canvas, BsRect box, const BsScene *scene);
void bs_prior_sweep_draw (BsCanvas *canvas, BsRect box, const BsScene *scene);
/* Every class has rows. The last two need two classes. */
void bs_calibration_draw (BsCanvas *canvas, BsRect box, const BsScene *scene);
void bs_precision_recall_draw (BsCanvas *canvas, BsRect box, const BsScene *scene);
void bs_features_draw (BsCanvas *canvas, BsRect box, const BsScene *scene);

void bs_simulation_draw (BsCanvas *canvas, BsRect box, const BsScene *scene);
