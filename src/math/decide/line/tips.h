/* A strong pole or a very heavy tail holds mass where doubles cannot follow it. There a density is a power of the
 * distance t, which is an exponential in |log t|. So where two classes share such a tip, it is solved on that scale. */
#pragma once

#include "math/decide/line/regions.h"

/* Writes the tips that two classes or more share, ascending and not yet solved, and returns their number. */
guint bs_tips_find (const BsClasses *classes, BsTip tips[BS_MAX_TIPS]);
/* Gives `regions` the same tips, solved under these log priors. */
void bs_tips_solve (BsRegions *regions, const BsClasses *classes, const double *log_priors);
void bs_tips_clear (BsRegions *regions);

/* A density's mass in a tip, and the rate of its exponential there. */
typedef struct
{
  double mass, rate;
} BsTipLaw;

BsTipLaw bs_tip_law (const BsTip *self, const BsDensity *density);
/* The density on the tip's own scale. Without any mass it lies below 0, where it meets no other. */
BsDensity *bs_tip_law_density (BsTipLaw law);
