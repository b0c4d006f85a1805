/* Keeping a rule on one feature to what its rows bear out. */
#pragma once

#include "math/decide/line/regions.h"

/* Gives each of these to a neighbour: a region that decides a class and holds no rows, and one that repeats an action
 * without clearly lowering the risk on the rows. `sorted` and `thinning` are as in BsInputs. */
BsRegions *bs_regions_prune (const BsRegions *regions, const BsClasses *classes, BsRows *const *sorted,
                             const double *thinning);
