/* Finds the regions of least risk where there is no closed form, by sweeping the line from left to right. */
#pragma once

#include "math/decide/joint.h"
#include "math/decide/line/cuts.h"

typedef struct
{
  const BsWeights *weights;
  void (*joint_at) (gpointer data, double x, BsJoint *out);
  gpointer data;
  gboolean logarithmic; /* Some density is a power of x near 0, so that wide steps are also halved in log x. */
} BsField;

/* Adds to `cuts` the regions from `start` on, for a stretch on which every density is smooth. Between neighbouring
 * `nodes`, which ascend, the log densities must be nearly quadratic. */
void bs_scan_stretch (const BsField *field, double start, const double *nodes, guint n_nodes, BsCuts *cuts);
/* The same for whole numbers, starting half a step before the first node. */
void bs_scan_counts (const BsField *field, const double *nodes, guint n_nodes, BsCuts *cuts);
/* The regions for sums of normals. `terms` holds one BsNormalTerm or more, and is overwritten. */
BsRegions *bs_sweep_solve (const BsWeights *weights, GArray *terms);
