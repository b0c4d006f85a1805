/* Edits of the points of a drawn curve. */
#pragma once

#include "model/density-edits.h"

typedef enum
{
  BS_POINT_SET_X, /* By bs_carry_along. */
  BS_POINT_SET_HEIGHT,
  BS_POINT_DRAG,     /* To the input's x, between its neighbours, and to a density of y. */
  BS_POINT_DRAG_NEW, /* The same for a new point after it. */
  BS_POINT_APPEND,
  BS_POINT_REMOVE,
} BsPointAction;

/* `edit`, with a `j` that says what to do to which point. */
static inline BsEdit
bs_point_edit (BsEdit edit, BsPointAction action, guint point)
{
  edit.j = (int) (action * BS_MAX_POINTS + point);
  return edit;
}

/* Does to density i what j says. */
gboolean bs_edit_point (BsChange *change, GError **error);

/* The factor that makes a density of the heights. */
double bs_density_height_scale (const BsDensity *self);

/* Sets one of `n` rising values that lie `stride` apart. If it would pass a neighbour, all on that side move with it,
 * so that a whole set can be typed from one end to the other. */
void bs_carry_along (double *values, guint n, gsize stride, guint index, double x);
