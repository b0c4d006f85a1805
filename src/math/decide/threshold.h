/* The minimax and Neyman-Pearson rules: the search for a threshold on the likelihood ratio of two classes. */
#pragma once

#include "math/decide/decider.h"

/* Sets the decider's weighed classes, threshold, regions and coin gain. `weighed` must come with 0-1 loss. For minimax,
 * each class must cost less under one action than under the other, and not both under the same. FALSE when cancelled.
 */
gboolean bs_threshold_search (BsDecider *decider, const BsAmendment *amendment, BsProgress *progress);
