/* The regions of least risk in a rectangle of the plane, as vector paths. */
#pragma once

#include "math/decide/classes.h"
#include "math/decide/space/viewport.h"

/* In the features' units, within the rectangle. */
typedef struct
{
  double x, y;
} BsPlanePoint;

/* A run of `points`. With y upwards, `action` lies on its left. */
typedef struct
{
  int action;
  int other; /* On the right of a boundary. BS_NO_DECISION for a ring. */
  guint first, n_points;
  gboolean closed; /* The last point, which repeats the first, is no loose end. */
} BsPath;

/* A point of a region that is under a pixel thick on average. */
typedef struct
{
  int action;
  BsPlanePoint at;
} BsSpeck;

typedef struct
{
  GArray *points; /* BsPlanePoint. */
  /* BsPath, closed, those of one action together. Fill them as one shape by the non-zero rule: holes run clockwise.
   * Neighbours share their points, and all the rings tile the rectangle. */
  GArray *rings;
  GArray *boundaries; /* BsPath, to stroke: each once, without the rectangle's sides. */
  GArray *specks;     /* BsSpeck, to mark. */
} BsOutlines;

/* Within about 0.1 pixel of the true boundaries. NULL when cancelled. */
BsOutlines *bs_outlines_new (const BsClasses *weighed, const BsViewport *viewport, BsProgress *progress);
void bs_outlines_free (BsOutlines *self);
/* Whether bs_outlines_new fits in a frame. */
gboolean bs_outlines_are_quick (const BsClasses *weighed);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (BsOutlines, bs_outlines_free)
