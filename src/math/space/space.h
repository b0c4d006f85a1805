/* Probabilities of decisions with two features or more, for normal and mixture classes. */
#pragma once

#include "math/line/decider.h"

/* Fills in confusion, rejected, tolerance and estimated for the rule of least risk under `weighed`. Classes with a
 * prior of 0 get their column too. FALSE when cancelled. */
gboolean bs_space_confusion (const BsClasses *weighed, BsPerformance *out, BsProgress *progress);
