/* Root finders that, unlike GSL's, take infinite values and jumps. */
#pragma once

#include "math/base.h"

typedef double (*BsFunction) (double x, gpointer data);

typedef struct
{
  double x, value;
} BsRootPoint;

/* Narrows the bracket `a`, `b`, whose values differ in sign, until its ends are neighbouring doubles or `tolerance`
 * apart. Each end keeps its sign. Both become the point at which `function` returns 0, if it does. The method is that
 * of Chandrupatla (1997), Advances in Engineering Software 28, 145–149. */
void bs_root_narrow (BsFunction function, gpointer data, BsRootPoint *a, BsRootPoint *b, double tolerance);
/* The end of a narrowed bracket on a log ratio that makes the better boundary. */
double bs_root_boundary (BsRootPoint a, BsRootPoint b);
/* Where a rising function passes 0, to within `tolerance`. If it does not in `range`, the end where it comes nearest.
 */
double bs_root_find (BsFunction rising, gpointer data, BsRange range, double tolerance);

typedef struct
{
  gboolean short_of_root; /* The root is above the point. */
  double next;            /* Where Newton's method goes from it. It may be anywhere, or NAN. */
  gboolean converged;     /* `next` is near enough. */
} BsNewtonStep;

/* Newton's method from `guess`, which bisects where a step would leave the bracket, as `rtsafe` does in Numerical
 * Recipes. The ends are finite and never tried. If no step converges, it gives the least double not short of the root.
 */
double bs_root_newton (BsNewtonStep (*step) (double x, gpointer data), gpointer data, BsRange bracket, double guess);
