/* A figure is a list of marks, in the order of painting. A mark says what it shows and where, and owns all it holds. */
#pragma once

#include "model/layers.h"
#include "plot/palette.h"

#include <pango/pango.h>

typedef struct
{
  double x, y;
} BsPoint;

typedef struct
{
  double x, y, width, height;
} BsRect;

/* Cut a strip off one side of `self` and return it. */
BsRect bs_rect_take_top (BsRect *self, double height);
BsRect bs_rect_take_bottom (BsRect *self, double height);
BsRect bs_rect_take_right (BsRect *self, double width);
BsRect bs_rect_inset (BsRect self, double by);
/* On both sides. */
BsRect bs_rect_grow (BsRect self, double across, double down);
BsPoint bs_rect_nearest (BsRect self, BsPoint point);
gboolean bs_rect_holds (BsRect self, BsRect inner);
gboolean bs_rect_equal (BsRect a, BsRect b);

static inline gboolean
bs_rect_contains (BsRect self, BsPoint point)
{
  return point.x >= self.x && point.x <= self.x + self.width && point.y >= self.y && point.y <= self.y + self.height;
}

static inline gboolean
bs_rect_overlaps (BsRect a, BsRect b)
{
  return a.x < b.x + b.width && b.x < a.x + a.width && a.y < b.y + b.height && b.y < a.y + a.height;
}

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
  BS_MARKER_DOT,
  BS_MARKER_SQUARE,
  BS_MARKER_DIAMOND,
  BS_MARKER_TRIANGLE,
  BS_MARKER_CROSS,
} BsMarker;

/* With its panel, this tells a mark from frame to frame, in any language. */
typedef struct
{
  BsLayer layer;
  char key[44];  /* What it belongs to: "class 1", "minimax". */
  guint n_texts; /* Of that thing, before this mark. */
} BsTag;

typedef enum
{
  BS_MARK_LINE,
  BS_MARK_AREA,
  BS_MARK_POINTS,
  BS_MARK_TEXT,
  BS_MARK_IMAGE,
} BsMarkKind;

typedef struct
{
  BsMarkKind kind;
  BsPen pen;     /* With no width, nothing is stroked. A text has its colour. */
  BsBrush brush; /* With no opacity, nothing is filled. A hatch is a line of its own. */
  BsMarker marker;
  double radius;
  gboolean rough;   /* Painted without anti-aliasing, or for an image with square cells. */
  gboolean upright; /* A text that reads upwards. */
  gboolean moved;   /* A text that the user put where it is. */
  BsRect box;       /* Of a text or an image. */
  double across;    /* The part of a text that stays in place if it grows: 0 is its start and 1 its end. */
  PangoLayout *layout;
  GBytes *cells; /* An image's rows, in premultiplied ARGB. */
  int columns;

  char *text;      /* A text's words, or the name under which a curve is exported. Else NULL. */
  BsPoint *data;   /* In the panel's coordinates, before any clipping. NULL for what stands for no data. */
  BsPoint *points; /* On the canvas. A NAN parts the runs of a line, and the rings of an area. */
  guint n_data, n_points;

  /* Set by bs_canvas_add. */
  const char *panel; /* Its key, or NULL outside the panels. */
  BsTag tag;
  BsRect clip;   /* Empty for none. */
  BsRect bounds; /* Holds all its ink. */
} BsMark;

void bs_mark_clear (BsMark *self);
/* An empty list, which frees what its marks hold. */
GArray *bs_marks_new (void);
/* How far its ink may lie from its points. */
double bs_mark_reach (const BsMark *self);
BsRect bs_mark_find_bounds (const BsMark *self);
/* The point of a line that is nearest to this one. Infinite if it has none. */
BsPoint bs_mark_nearest (const BsMark *self, BsPoint point);

/* `way` is a unit vector along the line. */
typedef void (*BsStepFunc) (BsPoint at, BsPoint way, gpointer data);
/* Goes along a line in steps of this length. */
void bs_mark_walk (const BsMark *self, double stride, BsStepFunc func, gpointer data);
