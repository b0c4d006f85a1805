/* A rectangle of the plane, and the pixels or cells that show it. */
#pragma once

#include "math/base.h"

/* Both ranges ascend and are finite. */
typedef struct
{
  BsRange x, y;
  guint width, height;
} BsViewport;
