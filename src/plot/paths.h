/* Lines, areas and marks. Everything is clipped in doubles first, since cairo's coordinates wrap beyond 8e6. */
#pragma once

#include "plot/axes.h"

typedef struct
{
  int colour;
  double width; /* 0 means a curve's usual width. */
  BsDash dash;
  double fade;    /* From 0, opaque, to 1. */
  gboolean lifts; /* Leaves out the stretches of a curve that lie on the bottom of the panel. */
} BsPen;

typedef struct
{
  int colour;
  double opacity;
  int hatch;         /* 1 leans forward, −1 backward, 2 is both, 0 is none. */
  gboolean backdrop; /* Only paper lies under it, so it can be mixed beforehand, which paints far faster. */
} BsBrush;

typedef enum
{
  BS_MARK_DOT,
  BS_MARK_SQUARE,
  BS_MARK_DIAMOND,
  BS_MARK_TRIANGLE,
  BS_MARK_CROSS,
} BsMark;

/* These take data coordinates. */

/* A NAN breaks the line. A curve with a `name` is among those that can be exported as a table. */
void bs_draw_curve (BsCanvas *canvas, const BsAxes *axes, const char *name, const BsPoint *points, guint n, BsPen pen);
void bs_draw_polygon (BsCanvas *canvas, const BsAxes *axes, const BsPoint *points, guint n, BsBrush brush);
/* Adds a closed polygon to cairo's path, for a shape with holes or several parts that the caller then fills. */
void bs_trace_polygon (BsCanvas *canvas, const BsAxes *axes, const BsPoint *points, guint n);
/* The area between two curves that run the same way. A NULL `lower` is the line y = 0. */
void bs_draw_between (BsCanvas *canvas, const BsAxes *axes, const BsPoint *upper, const BsPoint *lower, guint n,
                      BsBrush brush);
/* A bar or a band. Its edges may be infinite, and lie on whole pixels. */
void bs_draw_box (BsCanvas *canvas, const BsAxes *axes, BsRange x, BsRange y, BsBrush brush);
/* Across the whole panel, if in view. */
void bs_draw_vertical (BsCanvas *canvas, const BsAxes *axes, double x, BsPen pen);
void bs_draw_horizontal (BsCanvas *canvas, const BsAxes *axes, double y, BsPen pen);

/* These take canvas coordinates, which must lie near the page. */

/* A straight line, crisp if it is level or upright. */
void bs_draw_rule (BsCanvas *canvas, BsPoint from, BsPoint to, BsPen pen);
/* A mark that is not `filled` has paper inside. */
void bs_draw_mark (BsCanvas *canvas, BsPoint at, BsMark mark, double radius, int colour, gboolean filled);
/* Adds a mark's outline to cairo's path, to fill or stroke many at once. */
void bs_trace_mark (cairo_t *cr, BsPoint at, BsMark mark, double radius);
