/* A prior or a likelihood as a function of θ, in the form that peaks and integrals need. Private to this folder.
 *
 * A point is an anchor plus an offset, never added together. That resolves a posterior narrower than the spacing of
 * doubles, and a pole at 1 that keeps most of its mass within 1e-16 of it. */
#pragma once

#include "math/estimate/summary.h"
#include "math/numeric/pair.h"

/* No search or integral goes further out, or nearer to an edge. No finite log density is below its negative. */
#define BS_FAR 1e300

/* A log density with its slope on each side, which differ at a kink. */
typedef struct
{
  double value, left, right;
} BsLogDensity;

/* Sorted observations, ready to give a sum over all of them in logarithmic time. */
typedef struct
{
  gsize count;
  double *sorted;
  double scale;
  double *running;          /* Laplace: sums of x − median, from the median outwards. */
  GArray *tree;             /* Cauchy. */
  double (*near_median)[2]; /* Cauchy, with many observations: Chebyshev series of the value and the slope. */
  BsLogDensity at_median;   /* Cauchy, with those series. Else 0. */
} BsSums;

BsSums *bs_sums_new_laplace (const double *x, gsize count, double scale);
BsSums *bs_sums_new_cauchy (const double *x, gsize count, double scale);
void bs_sums_free (BsSums *self);
/* How many observations lie below the point, or at it too. */
gsize bs_sums_rank (const BsSums *self, double anchor, double offset, gboolean inclusive);
/* −Σ|θ − x|/scale, less its maximum. */
BsLogDensity bs_sums_laplace (const BsSums *self, double anchor, double offset);
/* −Σ log(1 + (θ − x)²/scale²), less the value of `at_median`. */
BsLogDensity bs_sums_cauchy (const BsSums *self, double anchor, double offset);

/* With d = θ − centre: */
typedef enum
{
  BS_KERNEL_NONE,
  BS_KERNEL_NORMAL,      /* −d²/2scale² */
  BS_KERNEL_LAPLACE,     /* −|d|/scale */
  BS_KERNEL_STUDENT,     /* −weight·log(1 + d²/scale²), or −weight·log d² if the scale is 0. */
  BS_KERNEL_LOGNORMAL,   /* −(log θ − weight)²/2scale² */
  BS_KERNEL_MIXTURE,     /* The log of `density`, less `weight`. */
  BS_KERNEL_DENSITY,     /* Any other `density`. */
  BS_KERNEL_LAPLACE_SUM, /* Less `weight`. */
  BS_KERNEL_CAUCHY_SUM,
} BsKernel;

/* The log of the function is constant + (order[0] − 1)·log|θ| + (order[1] − 1)·log|1 − θ| − rate·θ + kernel. */
struct _BsShape
{
  double constant, order[2], rate;
  double order_rest[2]; /* What rounding took from the order, which can be all that it has above 1. */
  BsKernel kernel;
  BsPair centre;
  double scale, weight;
  const BsDensity *density;
  BsSums *sums; /* Belongs to the summary. */

  BsRange support;
  double tail;           /* Far out, it falls as |θ|^−tail. Infinite if faster than any power. */
  double middle, spread; /* Where its peak is, and about how wide. The spread is 0 if it has none. */

  /* With a large order the constant cancels against the other terms. So the log is also kept at one ordinary point. */
  gboolean has_datum;
  double datum, log_at_datum;

  gboolean pivoted;              /* Each term is then its change from `pivot`. */
  double pivot, pivot_slopes[2]; /* The kernel's, to the left and to the right. */
};

/* 1 everywhere. */
BsShape bs_shape_flat (void);
/* The log of the function, without the constant. */
BsLogDensity bs_shape_at (const BsShape *self, double anchor, double offset);
/* With the constant; −∞ outside the support. */
double bs_shape_log (const BsShape *self, double theta);
/* Sets the constant so that the log at `theta` is `value`. */
void bs_shape_set_level (BsShape *self, double theta, double value);
/* Divides the function by a number with this log. */
void bs_shape_divide (BsShape *self, double log_divisor);
/* Whether the constant is so large that it loses digits of the log. */
gboolean bs_shape_is_steep (const BsShape *self);
/* Moves the value at `pivot` into the constant, once. Terms of 1e20 that nearly cancel then keep their digits. The
 * shape must be finite at pivot + offset. */
void bs_shape_pivot (BsShape *self, double pivot, double offset);
/* For a pivoted shape: how far the log lies above its tangent, at `step` from the pivot. It keeps its digits where the
 * terms of the tangent cancel. The step must be within bs_shape_bend_reach. */
double bs_shape_bend (const BsShape *self, double step);
double bs_shape_bend_reach (const BsShape *self);
/* The tangent's slope, to the right or to the left. */
BsPair bs_shape_tangent (const BsShape *self, gboolean right);
/* Minus the second derivative of the log. The kernel's part is a difference of slopes, over `share` of its span. */
double bs_shape_curvature (const BsShape *self, double theta, double share);

/* The prior before it is cut to θ's range. It borrows `density`, which may be NULL. */
BsShape bs_shape_of_prior (const BsDensity *density);
BsShape bs_shape_normal (double mean, double sd);
