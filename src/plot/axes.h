/* A panel's two axes: where it lies, how data maps to it, and its ticks and titles. */
#pragma once

#include "plot/text.h"

/* Stacks panels that share their x axis inside `box`, with room for the ticks and titles. */
void bs_axes_arrange (BsCanvas *canvas, BsRect box, BsAxes *stack, guint n);

/* Makes it the canvas's panel. Layers go between these two, clipped to the area, and the end draws the axes. Labels and
 * handles may come after, and still belong to the panel. */
void bs_axes_begin (BsCanvas *canvas, const BsAxes *self);
void bs_axes_end (BsCanvas *canvas, const BsAxes *self);

/* From data to the canvas, kept finite unless it is NAN. */
double bs_axes_x (const BsAxes *self, double x);
double bs_axes_y (const BsAxes *self, double y);
BsPoint bs_axes_point (const BsAxes *self, double x, double y);
/* From the canvas to data. */
BsPoint bs_axes_data (const BsAxes *self, BsPoint point);
/* Between an axis's coordinate and the number that its ticks show. */
double bs_axis_to_user (const BsAxis *self, double coordinate);
double bs_axis_from_user (const BsAxis *self, double value);

static inline gboolean
bs_range_contains (BsRange range, double value)
{
  return value >= range.low && value <= range.high;
}

/* Takes in a value, unless it is not finite. */
static inline void
bs_range_include (BsRange *self, double value)
{
  if (isfinite (value))
    *self = (BsRange){ fmin (self->low, value), fmax (self->high, value) };
}
