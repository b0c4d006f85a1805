/* The layers of the plane. Those that draw go between bs_axes_begin and bs_axes_end, and labels and handles after. */
#pragma once

#include "math/decide/space/outlines.h"
#include "math/decide/space/space.h"
#include "model/decision/plane/plane.h"
#include "plot/handles.h"
#include "plot/labels.h"
#include "plot/pins.h"
#include "plot/retouching.h"

/* Past this many components, only the open one has the outer ellipse and the grips on it. */
#define BS_MAX_IN_FULL 6

/* What the layers share for one frame. */
typedef struct
{
  BsCanvas *canvas;
  const BsScene *scene;
  const BsDecision *problem;
  const BsPlaneResults *results;
  const BsClasses *classes; /* In the pair of features that is shown. */
  guint n_components;
  const BsSolution *pins[BS_MAX_PINS]; /* NULL unless there is such a pin, and it has the same pair. */
  const BsOutlines *outlines;          /* NULL while they are being traced. */
  gboolean keyed;                      /* The names are in a legend, and the classes carry numbers. */
  gboolean dense;                      /* Rows are drawn as a density, which lines in their colour would be lost in. */
  BsAxes axes;
  BsRect ruled; /* The part of the panel in which the rule is drawn. */
} BsPlane;

/* The axes' ranges, with a cell for each `size` logical pixels. */
BsViewport bs_plane_viewport (const BsPlane *self, double size);
/* A class's name, or its number when there is a legend. */
const char *bs_plane_class_label (const BsPlane *self, guint k);

/* Of the scene's solution or a pinned one. NULL in the window while heavy ones are being traced. */
const BsOutlines *bs_plane_find_outlines (const BsPlane *plane, const BsSolution *solution);
/* The opacity of a region's tint. */
double bs_plane_tint (const BsPlane *self, int action);
/* With `only_reject`, the classes' regions are left to the shading. */
void bs_plane_tint_regions (const BsPlane *self, gboolean only_reject);
void bs_plane_draw_boundaries (const BsPlane *self);
/* Accepts NULL outlines. With a name, they are among the curves that can be exported. */
void bs_plane_stroke_boundaries (const BsPlane *self, const BsOutlines *outlines, const char *name, BsPen pen);
/* The faint boundaries of draws from the posterior. Returns how many draws it shows. */
guint bs_plane_draw_drawn_boundaries (const BsPlane *self);
/* These two need the outlines. */
void bs_plane_mark_small_regions (const BsPlane *self);
/* Names the regions, and tells of those that are not in view. */
void bs_plane_label_regions (const BsPlane *self);

/* As an image. The regions are drawn so only when they have no outlines. */
void bs_plane_shade (const BsPlane *self, BsShading shading);

void bs_plane_draw_ellipses (const BsPlane *self);
void bs_plane_add_grips (const BsPlane *self);
void bs_plane_label_classes (const BsPlane *self);

/* Sets `dense`, and returns how many rows it marked as misclassified. */
guint bs_plane_draw_points (BsPlane *self);
void bs_plane_add_point_handles (const BsPlane *self);

/* Each class's density times its prior along one axis, in a strip beside the area. Outside the axes. */
void bs_plane_draw_marginal (const BsPlane *self, guint axis, BsRect strip);
