/* A bracketing root finder that, unlike GSL's, takes infinite values and jumps. */
#pragma once

#include "math/base.h"

typedef struct
{
  double x, value;
} BsRootPoint;

/* Narrows the bracket `a`, `b`, whose values differ in sign, until its ends are neighbouring doubles or `tolerance`
 * apart. Each end keeps its sign. Both become the point at which `function` returns 0, if it does. */
void bs_root_narrow (double (*function) (double x, gpointer data), gpointer data, BsRootPoint *a, BsRootPoint *b,
                     double tolerance);
/* The end of a narrowed bracket on a log ratio that makes the better boundary. */
double bs_root_boundary (BsRootPoint a, BsRootPoint b);
