/* A strong pole or a very heavy tail holds mass where doubles cannot follow it. There a density is a power of the
 * distance t, which is an exponential in |log t|. So where two classes share such a tail, it is solved on that scale.
 */
#pragma once

#include "math/decide/line/regions.h"

/* Writes the tails that two classes or more share, ascending and not yet solved, and returns their number. */
guint bs_singular_tails_find (const BsClasses *classes, BsSingularTail tails[BS_MAX_SINGULAR_TAILS]);
/* Gives `regions` the same tails, solved under these log priors. */
void bs_singular_tails_solve (BsRegions *regions, const BsClasses *classes, const double *log_priors);
void bs_singular_tails_clear (BsRegions *regions);

/* A density's mass in a tail, and the rate of its exponential there. */
typedef struct
{
  double mass, rate;
} BsTailLaw;

BsTailLaw bs_tail_law (const BsSingularTail *self, const BsDensity *density);
/* The density on the tail's own scale. Without any mass it lies below 0, where it meets no other. */
BsDensity *bs_tail_law_density (BsTailLaw law);
