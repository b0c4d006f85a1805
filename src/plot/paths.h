/* Adds lines, areas and markers to a figure. Everything is clipped in doubles first, since cairo's coordinates wrap
 * beyond 8e6. */
#pragma once

#include "plot/axes.h"

/* These take the coordinates of the canvas's panel. */

/* A NAN breaks the line. A curve with a `name` is among those that can be exported as a table. */
void bs_draw_curve (BsCanvas *canvas, const char *name, const BsPoint *points, guint n, BsPen pen);
/* For the table alone: the points of a curve that other marks show, such as bars. */
void bs_draw_series (BsCanvas *canvas, const char *name, const BsPoint *points, guint n);
/* A NAN parts the rings of an area with holes or several parts. */
void bs_draw_polygon (BsCanvas *canvas, const BsPoint *points, guint n, BsBrush brush);
/* The area between two curves that run the same way. A NULL `lower` is the line y = 0. */
void bs_draw_between (BsCanvas *canvas, const BsPoint *upper, const BsPoint *lower, guint n, BsBrush brush);
/* A bar or a band. Its edges may be infinite, and lie on whole pixels. */
void bs_draw_box (BsCanvas *canvas, BsRange x, BsRange y, BsBrush brush);
/* Across the whole panel, if in view. */
void bs_draw_vertical (BsCanvas *canvas, double x, BsPen pen);
void bs_draw_horizontal (BsCanvas *canvas, double y, BsPen pen);
/* A filled marker, if it is in view. */
void bs_draw_point (BsCanvas *canvas, double x, double y, BsMarker marker, double radius, int colour);
/* A level bar at the height `y` on the canvas, with a cap on each end that is in view. Some of it must be. */
void bs_draw_bracket (BsCanvas *canvas, BsRange x, double y, BsPen pen);

/* These take canvas coordinates, which must lie near the page. Their data is as the current panel reads them. */

/* A straight line, crisp if it is level or upright. */
void bs_draw_rule (BsCanvas *canvas, BsPoint from, BsPoint to, BsPen pen);
/* A marker that is not `filled` has paper inside. */
void bs_draw_marker (BsCanvas *canvas, BsPoint at, BsMarker marker, double radius, int colour, gboolean filled);
/* Labels take no notice of these two. With a pen of no width there is no outline. */
void bs_draw_markers (BsCanvas *canvas, const BsPoint *at, guint n, BsMarker marker, double radius, BsBrush brush,
                      BsPen pen);
void bs_draw_rect (BsCanvas *canvas, BsRect rect, BsBrush brush, BsPen pen);
