/* The search for a peak or a valley by golden section (Kiefer 1953). Unlike GSL's, it takes infinite values and whole
 * numbers, and the extremum may be at an end. */
#pragma once

#include "math/numeric/root.h"

typedef struct
{
  BsFunction function;
  gpointer data;
  BsRange bracket;  /* Holds one extremum. Its ends are never tried. */
  double tolerance; /* The width of bracket at which to stop. With 0 it goes on while there are numbers to try. */
  gboolean minimum; /* Else a maximum. */
  gboolean whole;   /* Only whole numbers are tried. The start and the ends must be whole too. */
} BsExtremumSearch;

/* The best point found. That is `start`, which may be anywhere in the bracket, unless another is strictly better. */
BsRootPoint bs_extremum_find (BsExtremumSearch search, BsRootPoint start);
