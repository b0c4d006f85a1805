#include "model/density-points.h"

#include "model/numbers.h"

/* A dragged point stops short of holding all the area, which would take an infinite height. */
#define MAX_SHARE 0.95
/* A dragged height is rounded to about this share of the greatest. */
#define HEIGHT_STEP 0.005

typedef struct
{
  double x, height;
} Point;

static double
area_under (const Point *points, guint n)
{
  double area = 0;

  for (guint i = 1; i < n; i++)
    area += (points[i].x - points[i - 1].x) * (points[i].height + points[i - 1].height) / 2;
  return area;
}

double
bs_density_height_scale (const BsDensity *self)
{
  return 1 / area_under ((const Point *) self->values, self->n_values / 2);
}

void
bs_carry_along (double *values, guint n, gsize stride, guint index, double x)
{
  double shift = x - values[index * stride];

  if (index + 1 < n && x > values[(index + 1) * stride])
    for (guint i = index + 1; i < n; i++)
      values[i * stride] = fmax (values[i * stride] + shift, x);
  if (index > 0 && x < values[(index - 1) * stride])
    for (guint i = 0; i < index; i++)
      values[i * stride] = fmin (values[i * stride] + shift, x);
  values[index * stride] = x;
}

/* A point that is raised adds to the area, which lowers the whole curve. So its height is found that leaves it under
 * the pointer once the curve is normalised. */
static void
drag (Point *points, guint n, guint index, double x, double density)
{
  Point *point = &points[index];
  double before = point->height, top = 0;

  point->x = CLAMP (x, index ? point[-1].x : -BS_MAX_NUMBER, index + 1 < n ? point[1].x : BS_MAX_NUMBER);
  for (guint i = 0; i < n; i++)
    top = fmax (top, points[i].height);
  point->height = 0;

  double others = area_under (points, n), reach = (point[index + 1 < n].x - point[index ? -1 : 0].x) / 2;
  double reachable = CLAMP (density, 0, MAX_SHARE / reach), height = reachable * others / (1 - reachable * reach);
  point->height = others > 0 ? bs_round_to (height, HEIGHT_STEP * fmax (top, height)) : before;
}

gboolean
bs_edit_point (BsChange *change, GError **error)
{
  const BsDensity *self = bs_change_old_density (change);
  guint n = self->n_values / 2, index = change->j % BS_MAX_POINTS;
  g_autofree Point *points = memcpy (g_new (Point, n + 1), self->values, n * sizeof *points);

  switch ((BsPointAction) (change->j / BS_MAX_POINTS))
    {
    case BS_POINT_SET_X:
      bs_carry_along ((double *) points, n, 2, index, change->input.value);
      break;
    case BS_POINT_SET_HEIGHT:
      points[index].height = change->input.value;
      break;
    case BS_POINT_DRAG_NEW:
      memmove (points + index + 1, points + index, (n++ - index) * sizeof *points);
      drag (points, n, index + 1, change->input.value, change->input.y);
      break;
    case BS_POINT_DRAG:
      drag (points, n, index, change->input.value, change->input.y);
      break;
    case BS_POINT_APPEND:
      {
        double step = (points[n - 1].x - points[0].x) / (n - 1);

        points[n] = (Point){ bs_round_to (points[n - 1].x + step, step / 5), 0 };
        n++;
        break;
      }
    case BS_POINT_REMOVE:
      memmove (points + index, points + index + 1, (--n - index) * sizeof *points);
      break;
    }
  return bs_change_density (change, bs_density_new (self->family, 1, (const double *) points, 2 * n, NULL, error),
                            error);
}
