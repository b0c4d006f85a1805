/* Sorting millions of numbers in linear time. */
#pragma once

#include <glib.h>

/* Sorts ascending, in place. No value may be NaN. */
void bs_sort (double *values, gsize count);
/* A sorted copy, to be freed with g_free. */
double *bs_sorted_copy (const double *values, gsize count);

/* How many of the sorted values are less than `x`. */
static inline gsize
bs_count_below (const double *sorted, gsize count, double x)
{
  gsize below = 0;

  for (; count > 1; count -= count / 2)
    below += sorted[below + count / 2 - 1] < x ? count / 2 : 0;
  return below + (count && sorted[below] < x);
}

/* Maps the doubles to whole numbers in the same order, and back. */
static inline guint64
bs_sort_key (double value)
{
  guint64 bits;

  memcpy (&bits, &value, sizeof bits);
  return bits ^ (-(bits >> 63) | (G_GUINT64_CONSTANT (1) << 63));
}

static inline double
bs_sort_value (guint64 key)
{
  guint64 bits = key ^ (((key >> 63) - 1) | (G_GUINT64_CONSTANT (1) << 63));
  double value;

  memcpy (&value, &bits, sizeof value);
  return value;
}
