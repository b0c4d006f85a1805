/* How a decision problem's rows were fitted. A plain value. */
#pragma once

#include "math/fit/fit.h"

typedef struct
{
  BsFitSettings settings; /* The family is NULL when nothing is known of a fit. */
  gsize n_dropped;        /* Rows of the table that had a missing value. */
} BsFitRecord;
