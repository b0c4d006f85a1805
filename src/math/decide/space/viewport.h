/* A rectangle of the plane, and the pixels or cells that show it. */
#pragma once

#include "math/base.h"

/* Both ranges ascend and are finite. */
typedef struct
{
  BsRange x, y;
  guint width, height;
} BsViewport;

static inline gboolean
bs_viewport_equal (const BsViewport *a, const BsViewport *b)
{
  return a->x.low == b->x.low && a->x.high == b->x.high && a->y.low == b->y.low && a->y.high == b->y.high
         && a->width == b->width && a->height == b->height;
}
