/* The boundary between two normal classes in the plane, and a covariance as an ellipse. */
#pragma once

#include "math/decide/classes.h"

typedef enum
{
  BS_CONIC_NONE, /* One class is decided everywhere. */
  BS_CONIC_LINE,
  BS_CONIC_PARALLEL_LINES,
  BS_CONIC_CROSSING_LINES,
  BS_CONIC_PARABOLA,
  BS_CONIC_CIRCLE,
  BS_CONIC_ELLIPSE,
  BS_CONIC_HYPERBOLA,
} BsConicKind;

/* The first class has the lower risk where xx·x² + xy·x·y + yy·y² + x·x + y·y + constant > 0. The sum is the log of the
 * ratio of the likelihoods, each weighted by its prior and by the cost of missing its class. */
typedef struct
{
  BsConicKind kind;
  double xx, xy, yy, x, y, constant;
} BsConic;

/* For two normal classes in two features; rejecting is left out. A coefficient that cancels to 1e-12 of its parts is 0,
 * and the kind does not depend on the origin or, but for the circle, on the units. Where priors or costs settle the
 * matter alone, there is only a constant: 1 or −1. */
BsConic bs_conic_between (const BsClasses *classes);

/* The contour at one standard deviation. */
typedef struct
{
  double major, minor; /* Half-axes. */
  double angle;        /* Of the major axis from the first feature's, in radians within (−π/2, π/2]. */
} BsEllipse;

/* A covariance is 2×2, row after row, and positive definite. */
BsEllipse bs_ellipse_from_covariance (const double covariance[4]);
/* Takes any angle, and the axes in either order. */
void bs_ellipse_to_covariance (BsEllipse ellipse, double covariance[4]);
