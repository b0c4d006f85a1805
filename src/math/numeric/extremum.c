#include "math/numeric/extremum.h"

#define GOLDEN_SECTION 0.3819660112501051 /* (3 − √5)/2 */

BsRootPoint
bs_extremum_find (BsExtremumSearch search, BsRootPoint start)
{
  BsRange bracket = search.bracket;
  BsRootPoint best = start;

  while (bracket.high - bracket.low > search.tolerance)
    {
      gboolean upwards = bracket.high - best.x > best.x - bracket.low;
      double *ahead = upwards ? &bracket.high : &bracket.low, *behind = upwards ? &bracket.low : &bracket.high;
      double x = best.x + GOLDEN_SECTION * (*ahead - best.x);

      x = search.whole ? round (x) : x;
      if (x == best.x || x == *ahead || isnan (x))
        break;

      double value = search.function (x, search.data);
      if (search.minimum ? value < best.value : value > best.value)
        {
          *behind = best.x;
          best = (BsRootPoint){ x, value };
        }
      else
        *ahead = x;
    }
  return best;
}
