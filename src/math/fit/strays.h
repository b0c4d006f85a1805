/* A few wild values, such as slips of the pen, would settle a normal's mean and spread by themselves. */
#pragma once

#include "math/fit/fit.h"

/* Where all but a few of each class's values of a feature lie. A stray lies far outside it. */
BsRange bs_find_bulk (const BsTraining *sample, guint feature);
gboolean bs_is_stray (BsRange bulk, double x);
/* Winsorises: each stray moves to the nearer end of its feature's bulk. The rows are swapped for a copy, so
 * `rows` has to hold references. Returns how many there were. */
gsize bs_draw_in_strays (BsTraining *rows, const BsRange *bulks);
