/* A density made of straight segments, in closed form. The triangular and the piecewise-linear family are both one. */
#include "math/families/polyline.h"

#include "math/numeric/sort.h"

/* The density's cache. Each tail is summed from its own end. */
typedef struct
{
  guint n;
  double *x, *density, *below, *above;
  double numbers[];
} Polyline;

static double
segment_mass (const Polyline *self, guint i)
{
  return (self->x[i + 1] - self->x[i]) * (self->density[i] + self->density[i + 1]) / 2;
}

static gboolean
is_empty (const double *from, const double *to)
{
  return from[0] == to[0] || (from[1] == 0 && to[1] == 0);
}

gboolean
bs_polyline_prepare (BsDensity *self, const double *points, guint n)
{
  double top = 0, area = 0;

  /* The support starts and ends with a segment that has mass. */
  for (; n > 1 && is_empty (points, points + 2); n--)
    points += 2;
  while (n > 1 && is_empty (points + 2 * (gsize) (n - 2), points + 2 * (gsize) (n - 1)))
    n--;
  if (n < 2)
    return FALSE;

  Polyline *line = self->cache = g_malloc0 (sizeof *line + 4 * sizeof (double) * n);
  line->n = n;
  line->x = line->numbers;
  line->density = line->x + n;
  line->below = line->density + n;
  line->above = line->below + n;
  for (gsize i = 0; i < n; i++)
    top = fmax (top, points[2 * i + 1]);
  for (gsize i = 0; i < n; i++)
    {
      line->x[i] = points[2 * i];
      line->density[i] = points[2 * i + 1] / top;
      area += i ? segment_mass (line, i - 1) : 0;
    }
  if (area < BS_MIN_SCALE / 2)
    return FALSE;
  for (guint i = 0; i < n; i++)
    {
      line->density[i] /= area;
      line->below[i] = i ? line->below[i - 1] + segment_mass (line, i - 1) : 0;
    }
  for (guint i = n - 1; i-- > 0;)
    line->above[i] = line->above[i + 1] + segment_mass (line, i);

  self->support = (BsRange){ line->x[0], line->x[n - 1] };
  self->end_orders[0] = line->density[0] == 0 ? 2 : 0;
  self->end_orders[1] = line->density[n - 1] == 0 ? 2 : 0;
  self->kinks = line->x + 1;
  self->n_kinks = n - 2;
  return TRUE;
}

/* The segment just below `x`, or just above it. At an end of the support, the one that there is. */
static guint
find_segment (const Polyline *self, double x, gboolean above)
{
  return bs_count_below (self->x + 1, self->n - 2, above ? nextafter (x, INFINITY) : x);
}

/* Both terms are positive, so a density near 0 keeps its digits. */
static double
density_on (const Polyline *self, guint i, double x)
{
  double width = self->x[i + 1] - self->x[i];

  return self->density[i] * ((self->x[i + 1] - x) / width) + self->density[i + 1] * ((x - self->x[i]) / width);
}

static double
density_beside (const Polyline *self, double x, gboolean above)
{
  return density_on (self, find_segment (self, x, above), x);
}

/* At a jump it is the higher side's, so that a peak there is attained. */
double
bs_polyline_log_pdf (const BsDensity *self, double x)
{
  return log (fmax (density_beside (self->cache, x, FALSE), density_beside (self->cache, x, TRUE)));
}

/* One over the distance to where the segment's line meets 0. The fall from the top of a jump is infinitely steep. */
double
bs_polyline_log_slope (const BsDensity *self, double x, gboolean above)
{
  const Polyline *line = self->cache;
  guint i = find_segment (line, x, above);
  double rise = line->density[i + 1] - line->density[i], width = line->x[i + 1] - line->x[i];
  guint foot = rise > 0 ? i : i + 1;

  if (density_on (line, i, x) < density_beside (line, x, !above))
    return above ? -INFINITY : INFINITY;
  return rise == 0 ? 0 : copysign (1 / (fabs (x - line->x[foot]) + width * line->density[foot] / fabs (rise)), rise);
}

double
bs_polyline_cdf (const BsDensity *self, double x, gboolean upper)
{
  const Polyline *line = self->cache;
  guint i = find_segment (line, x, FALSE), end = upper ? i + 1 : i;

  return (upper ? line->above : line->below)[end]
         + fabs (x - line->x[end]) * (line->density[end] + density_on (line, i, x)) / 2;
}

/* The root of the quadratic, in the form that does not cancel. */
double
bs_polyline_quantile (const BsDensity *self, double p, gboolean upper)
{
  const Polyline *line = self->cache;
  const double *tails = upper ? line->above : line->below;
  int step = upper ? -1 : 1, from = upper ? (int) line->n - 1 : 0;

  while (tails[from + step] < p)
    from += step;

  double span = line->x[from + step] - line->x[from], rest = p - tails[from];
  double near = line->density[from] * fabs (span), far = line->density[from + step] * fabs (span);
  double share = 2 * rest / (near + sqrt (fmax (near * near + 2 * (far - near) * rest, 0)));
  return share < 1 ? line->x[from] + share * span : line->x[from + step];
}

/* Of the distance from `origin`, to the power 1 or 2. Simpson's rule is exact for a cubic. */
static double
moment (const Polyline *self, double origin, int power)
{
  double sum = 0;

  for (guint i = 0; i + 1 < self->n; i++)
    {
      double a = self->x[i] - origin, b = self->x[i + 1] - origin, sixth = (self->x[i + 1] - self->x[i]) / 6;
      double middle = 2 * pow ((a + b) / 2, power);

      sum += sixth * self->density[i] * (pow (a, power) + middle)
             + sixth * self->density[i + 1] * (pow (b, power) + middle);
    }
  return sum;
}

void
bs_polyline_centre_spread (const BsDensity *self, double *centre, double *spread)
{
  double middle = (self->support.low + self->support.high) / 2;

  *centre = middle + moment (self->cache, middle, 1);
  *spread = sqrt (moment (self->cache, *centre, 2));
}

/* Each side of a jump needs a point of its own. */
void
bs_polyline_landmarks (const BsDensity *self, GArray *landmarks)
{
  const Polyline *line = self->cache;

  bs_quantile_landmarks (self, landmarks);
  for (guint i = 1; i + 2 < line->n; i++)
    if (line->x[i] == line->x[i + 1])
      {
        bs_append_double (landmarks, bs_just_inside (line->x[i], line->x[i - 1]));
        bs_append_double (landmarks, bs_just_inside (line->x[i], line->x[i + 2]));
      }
}
