/* Functions of x, sampled together at just the points that their curves need. */
#pragma once

#include "plot/canvas.h"

/* Writes the value of each curve at x. NAN leaves a gap. */
typedef void (*BsCurveFunc) (double x, double *values, gconstpointer data);

typedef struct
{
  BsRange range;
  double width; /* In logical pixels. */
  guint n_curves;
  BsCurveFunc func;
  gconstpointer data;
  const GArray *landmarks; /* Doubles, in any order, that get a point of their own, such as peaks. May be NULL. */
  double span;             /* The height of the panel in data. With 0, each curve's largest size. */
  const double *spans;     /* In its place, one for each curve. May be NULL. */
  gboolean slow;           /* Worth sharing among the processors. Any thread may then call `func`. */
} BsSampling;

typedef struct
{
  guint n, n_curves;
  BsPoint *points;
} BsCurves;

BsCurves *bs_curves_sample (const BsSampling *sampling);
void bs_curves_free (BsCurves *self);

static inline BsPoint *
bs_curves_get (const BsCurves *self, guint curve)
{
  return self->points + (gsize) curve * self->n;
}

/* The points with low ≤ x ≤ high: how many, and the index of the first. */
guint bs_curves_slice (const BsCurves *self, BsRange range, guint *first);
/* The highest finite point of a curve. Its y is −∞ when there is none. */
BsPoint bs_curves_top (const BsCurves *self, guint curve);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (BsCurves, bs_curves_free)
