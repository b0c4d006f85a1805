/* Round numbers along an axis. */
#pragma once

#include "model/numbers.h"

#define BS_MAX_TICKS 48

typedef struct
{
  guint n;
  double values[BS_MAX_TICKS];
  BsDigits labels[BS_MAX_TICKS];
} BsTicks;

/* At most about `wanted` multiples of 1, 2 or 5 times a power of ten, all labelled to the same decimal place
 * (Heckbert 1990). */
void bs_ticks_find (BsTicks *out, BsRange range, double wanted, gboolean whole);
/* The same for a range on a scale: the places of the roundest numbers that keep their distance. */
void bs_ticks_find_on_scale (BsTicks *out, BsTransform scale, BsRange range, double wanted, gboolean whole);
