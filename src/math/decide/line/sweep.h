/* Sweeps sums of normals that have no closed-form boundaries. */
#pragma once

#include "math/decide/line/normals.h"
#include "math/decide/line/scan.h"

/* Working memory. */
typedef struct
{
  guint n_classes;
  const GArray *terms;
  GArray *nodes;
  BsRange window;
  GArray *active; /* The terms that matter to their class somewhere in the window. */
} BsNormalSweep;

void bs_sweep_init (BsNormalSweep *self);
void bs_sweep_clear (BsNormalSweep *self);
/* Adds the regions to `cuts`. `terms` holds one BsNormalTerm or more, and is overwritten. */
void bs_sweep_solve (BsNormalSweep *self, const BsWeights *weights, GArray *terms, BsCuts *cuts);
