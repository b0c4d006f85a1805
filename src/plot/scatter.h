/* Points from two columns: markers while few are in view, and an image of their density when many are. */
#pragma once

#include "math/rows.h"
#include "plot/paths.h"

/* With more than this in view, the points become a density. */
#define BS_MAX_MARKS 1500

typedef struct
{
  BsRows *rows;
  guint index;
} BsScatterColumn;

typedef struct
{
  BsScatterColumn x, y; /* Of equal length, and often of the same rows. A point with a NAN is left out. */
  int colour;
  BsMarker marker;
  double radius; /* 0 suits it to the number in view. */
} BsScatter;

/* Goes between bs_axes_begin and bs_axes_end. Returns whether it drew markers.
 *
 * The canvas keeps the binned points, one set for each panel, colour and marker, so a frame costs nothing for the rows
 * while they and the axes stay the same. */
gboolean bs_scatter_draw (BsCanvas *canvas, const BsScatter *scatter);
