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
} BsSweep;

void bs_sweep_init (BsSweep *self);
void bs_sweep_clear (BsSweep *self);
/* Adds the regions to `cuts`. `terms` holds one BsNormalTerm or more, and is overwritten. */
void bs_sweep_solve (BsSweep *self, const BsWeights *weights, GArray *terms, BsCuts *cuts);
