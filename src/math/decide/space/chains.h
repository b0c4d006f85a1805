/* Pieces of boundary, and their assembly into outlines. */
#pragma once

#include "math/decide/space/outlines.h"

/* In pixels from the lower left corner. */
typedef struct
{
  double x, y;
  gboolean kept; /* By simplifying. */
} BsVertex;

/* Outside the rectangle the action is BS_NO_DECISION. Chains that meet end in exactly the same point. */
typedef struct
{
  int left, right;
  GArray *vertices;
  guint rings[2]; /* Those on its left and its right, once it is part of outlines. */
} BsChain;

#define BS_NO_RING G_MAXUINT

/* Traces the boundaries, as BsChain. NULL when cancelled. */
GArray *bs_chains_new (const BsClasses *weighed, const BsViewport *viewport, BsProgress *progress);
BsOutlines *bs_outlines_from_chains (GArray *chains, const BsViewport *viewport);
