#include "math/numeric/root.h"

#include <float.h>

/* Chandrupatla's choice of the next point, as a fraction of the way from `newest` to `other`: inverse quadratic
 * interpolation where the three points make it monotone, else bisection. An infinite value fails the comparisons. */
static double
next_fraction (BsRootPoint newest, BsRootPoint other, BsRootPoint dropped)
{
  double fa = newest.value, fb = other.value, fc = dropped.value;
  double xi = (newest.x - other.x) / (dropped.x - other.x), phi = (fa - fb) / (fc - fb);

  if (!(phi * phi < xi && (1 - phi) * (1 - phi) < 1 - xi))
    return 0.5;
  return fa / (fb - fa) * (fc / (fb - fc))
         + (dropped.x - newest.x) / (other.x - newest.x) * (fa / (fc - fa)) * (fb / (fc - fb));
}

void
bs_root_narrow (double (*function) (double x, gpointer data), gpointer data, BsRootPoint *a, BsRootPoint *b,
                double tolerance)
{
  double fraction = CLAMP (a->value / (a->value - b->value), 0.01, 0.99);

  if (!isfinite (a->value - b->value))
    fraction = 0.5;

  while (fabs (b->x - a->x) > tolerance)
    {
      double width = b->x - a->x;
      double least = (tolerance / 2 + DBL_EPSILON * fabs (a->x + fraction * width)) / fabs (width);
      BsRootPoint next, dropped;

      next.x = a->x + width * (least < 0.5 ? CLAMP (fraction, least, 1 - least) : 0.5);
      if (next.x == a->x || next.x == b->x)
        next.x = a->x + width / 2;
      if (next.x == a->x || next.x == b->x || isnan (next.x))
        return;

      next.value = function (next.x, data);
      if (next.value == 0)
        {
          *a = *b = next;
          return;
        }
      if ((next.value > 0) != (a->value > 0))
        {
          BsRootPoint *swap = a;

          a = b;
          b = swap;
        }
      dropped = *a;
      *a = next;
      fraction = next_fraction (*a, *b, dropped);
    }
}

double
bs_root_boundary (BsRootPoint a, BsRootPoint b)
{
  /* A leap is the flank of a peak narrower than the bracket, which must not be cut through its middle. */
  gboolean leap = fabs (a.value - b.value) > 100;

  return (fabs (a.value) < fabs (b.value)) != leap ? a.x : b.x;
}
