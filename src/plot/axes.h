/* A panel's two axes: where it lies, how data maps to it, and its ticks and titles. */
#pragma once

#include "plot/text.h"

typedef struct
{
  BsRange range;
  const char *title;  /* May be NULL. */
  gboolean zooms;     /* The wheel and a drag of the background set the view's zoom for this direction. */
  gboolean whole;     /* Ticks at whole numbers only. */
  gboolean powers;    /* The coordinate is a power of ten, and the ticks say 1, 10, 100. */
  gboolean bare;      /* No ticks. */
  char *const *names; /* Across only: the labels of 0, 1, 2…, ending in NULL. */
} BsAxis;

typedef struct
{
  const char *key; /* The panel's. Static. */
  BsAxis x, y;
  double weight; /* Its share of a stack's height. 0 means 1. */
  BsEdit click;  /* If set, what a click on the background does, given the point. */

  /* Set by bs_axes_arrange. */
  BsRect area;
  double title_x;
  gboolean inner; /* Another panel lies below, and carries the labels across. */
} BsAxes;

/* Stacks panels that share their x axis inside `box`, with room for the ticks and titles. */
void bs_axes_arrange (BsCanvas *canvas, BsRect box, BsAxes *stack, guint n);

/* Layers go between these two, clipped to the area. The end draws the axes. Labels and handles may come after. */
void bs_axes_begin (BsCanvas *canvas, const BsAxes *self);
void bs_axes_end (BsCanvas *canvas, const BsAxes *self);

/* From data to the canvas, kept finite unless it is NAN. */
double bs_axes_x (const BsAxes *self, double x);
double bs_axes_y (const BsAxes *self, double y);
BsPoint bs_axes_point (const BsAxes *self, double x, double y);
/* From the canvas to data. */
BsPoint bs_axes_data (const BsAxes *self, BsPoint point);

static inline gboolean
bs_range_contains (BsRange range, double value)
{
  return value >= range.low && value <= range.high;
}
