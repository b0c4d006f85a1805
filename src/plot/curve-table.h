/* The points of a figure's curves, in data coordinates. */
#pragma once

#include "plot/canvas.h"

typedef struct
{
  char *panel; /* Its key. */
  char *name;
  BsPoint *points;
  guint n;
} BsPlottedCurve;

/* The named curves that a figure of this size shows, in the order of drawing. Pinned curves are left out. */
GPtrArray *bs_curve_table_new (const BsScene *scene, double width, double height);
