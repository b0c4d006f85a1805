/* Cuts polygons and marks to a box, and compares the pieces. */
#pragma once

#include "plot/marks.h"

/* Replaces an array of points by Sutherland and Hodgman's (1974) clipping. An open line follows the edge where it was
 * cut, so the edge must be out of sight. */
void bs_points_clip (GArray **points, gboolean closed, BsRect box);

/* The pieces of the marks that show in the box, with only what painting needs. Pieces that are equal look the same. */
GArray *bs_marks_cut (const GArray *marks, BsRect box);
gboolean bs_marks_equal (const GArray *a, const GArray *b);
