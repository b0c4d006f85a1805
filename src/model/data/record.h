/* How a decision problem's rows were fitted. A plain value. */
#pragma once

#include "math/base.h"

typedef struct
{
  gboolean present;
} BsFitRecord;
