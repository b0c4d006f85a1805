#include "math/numeric/root.h"

#include "math/numeric/sort.h"

#include <float.h>

/* After this many, only bisection is trusted. */
#define MAX_NEWTON_STEPS 40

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
bs_root_narrow (BsFunction function, gpointer data, BsRootPoint *a, BsRootPoint *b, double tolerance)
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

double
bs_root_find (BsFunction rising, gpointer data, BsRange range, double tolerance)
{
  BsRootPoint low = { range.low, rising (range.low, data) }, high = { range.high, rising (range.high, data) };

  if (low.value >= 0 || high.value <= 0)
    return low.value >= 0 ? low.x : high.x;
  bs_root_narrow (rising, data, &low, &high, tolerance);
  return low.x;
}

/* Half-way in the order of the doubles, so that 64 halvings close any bracket. */
static double
halve (BsRange bracket)
{
  guint64 low = bs_sort_key (bracket.low);

  return bs_sort_value (low + (bs_sort_key (bracket.high) - low) / 2);
}

double
bs_root_newton (BsNewtonStep (*step) (double x, gpointer data), gpointer data, BsRange bracket, double guess)
{
  double x = guess;

  for (guint i = 0;; i++)
    {
      if (i > MAX_NEWTON_STEPS || !(x > bracket.low && x < bracket.high))
        x = halve (bracket);
      if (x == bracket.low)
        return bracket.high;

      BsNewtonStep taken = step (x, data);
      if (taken.short_of_root)
        bracket.low = x;
      else
        bracket.high = x;
      if (taken.converged)
        return CLAMP (taken.next, bracket.low, bracket.high);
      x = taken.next;
    }
}
