/* Whether a point's region holds rows, told by straight lines, where the regions themselves cannot be traced. */
#pragma once

#include "math/decide/joint.h"

/* Whether a straight line runs within x's region, which takes `action`, to a centre of that class or to one of the
 * rows, which are each class's. */
gboolean bs_sight_reaches_rows (const BsWeights *weights, BsRows *const *rows, const double *x, int action);
/* `action` if one does, or if it decides no class. Else that of the next region on the way to the class's centre. */
int bs_sight_amend (const BsWeights *weights, BsRows *const *rows, const double *x, int action);
