/* Regions under construction, from left to right. */
#pragma once

#include "math/decide/line/regions.h"

/* Starts zeroed, and can be used again and again. `regions` is valid after every call, but takes no reference. */
typedef struct
{
  BsRegions regions;
  guint capacity;
} BsCuts;

/* Makes one region of the whole line. */
void bs_cuts_start (BsCuts *self, int action);
/* Takes `action` beyond `edge`. An edge at or before the last one replaces the last region's action. */
void bs_cuts_add (BsCuts *self, double edge, int action);
/* Follows `regions` from `edge` on, as far as `end`. */
void bs_cuts_follow (BsCuts *self, const BsRegions *regions, double edge, double end);
BsRegions *bs_cuts_to_regions (const BsCuts *self);
void bs_cuts_clear (BsCuts *self);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (BsCuts, bs_cuts_clear)
