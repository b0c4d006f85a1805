/* What would outlast a frame in a decision problem, and so is left to another thread. */
#pragma once

#include "model/decision/decision.h"

/* One feature: finding the regions. */
gboolean bs_regions_are_slow (const BsDecision *self);
/* One feature and two classes: the ROC curve, the area under it and the bounds. */
gboolean bs_overlap_is_slow (const BsDecision *self);
gboolean bs_simulation_is_slow (const BsDecisionSolution *self);
/* The curves of one feature. */
gboolean bs_curves_are_slow (const BsDecision *self);
