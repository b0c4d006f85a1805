#include "plot/curves.h"

#include "math/numeric/sort.h"

#define START_SPACING 24.0 /* Pixels. */
#define FINEST 0.2         /* Pixels. */
#define TOLERANCE 8e-4     /* Of the span, before the midpoint is added, which quarters it. */
#define MAX_POINTS 6000
#define SLOW_PARTS 8

/* Rows hold x, then each curve's value. */
typedef struct
{
  const BsSampling *sampling;
  guint size;
  double finest;
  double *tolerances;
  GArray *xs;
  double *start; /* A row for each of those. */
  guint n_parts;
  GArray *parts[SLOW_PARTS]; /* The rows of each part of the starting points, and those found between them. */
} Sampler;

/* An even grid and the landmarks. Where landmarks crowd, a few to a pixel are enough. */
static GArray *
starting_points (const BsSampling *sampling, double finest)
{
  BsRange range = sampling->range;
  guint n = (guint) CLAMP (sampling->width / START_SPACING, 16, 200), kept = 0;
  GArray *xs = g_array_new (FALSE, FALSE, sizeof (double));

  for (guint i = 0; i <= n; i++)
    bs_append_double (xs, i == n ? range.high : range.low + (range.high - range.low) * i / n);
  for (guint i = 0; sampling->landmarks && i < sampling->landmarks->len; i++)
    {
      double x = g_array_index (sampling->landmarks, double, i);

      if (x > range.low && x < range.high)
        g_array_append_val (xs, x);
    }
  bs_sort ((double *) xs->data, xs->len);

  double *x = (double *) xs->data, least = xs->len > MAX_POINTS / 8 ? 8 * finest : 0;
  for (guint i = 0; i < xs->len; i++)
    if (i == 0 || x[i] - x[kept - 1] > (i + 1 < xs->len ? least : 0))
      x[kept++] = x[i];
  return g_array_set_size (xs, kept);
}

static gboolean
is_straight (const Sampler *self, const double *left, const double *middle, const double *right)
{
  for (guint k = 1; k < self->size; k++)
    {
      gboolean finite = isfinite (left[k]) && isfinite (middle[k]) && isfinite (right[k]);

      /* Far outside the panel, a rough line will do. */
      if (finite ? fabs (middle[k] - (left[k] + right[k]) / 2)
                       > fmax (self->tolerances[k], TOLERANCE * fabs (middle[k]) / 50)
                 : isfinite (left[k]) || isfinite (middle[k]) || isfinite (right[k]))
        return FALSE;
    }
  return TRUE;
}

/* Adds the rows strictly between two. */
static void
refine (const Sampler *self, GArray *rows, const double *left, const double *right)
{
  double x = (left[0] + right[0]) / 2;

  if (right[0] - left[0] < self->finest || x <= left[0] || x >= right[0])
    return;

  double *middle = g_newa (double, self->size);
  middle[0] = x;
  self->sampling->func (x, middle + 1, self->sampling->data);

  gboolean done = rows->len > MAX_POINTS / self->n_parts || is_straight (self, left, middle, right);
  if (!done)
    refine (self, rows, left, middle);
  g_array_append_vals (rows, middle, 1);
  if (!done)
    refine (self, rows, middle, right);
}

static gsize
part_start (const Sampler *self, guint part)
{
  return (gsize) self->xs->len * part / self->n_parts;
}

static void
start_part (guint part, gpointer data)
{
  const Sampler *self = data;

  for (gsize i = part_start (self, part); i < part_start (self, part + 1); i++)
    {
      double *row = self->start + i * self->size;

      row[0] = g_array_index (self->xs, double, i);
      self->sampling->func (row[0], row + 1, self->sampling->data);
    }
}

static void
refine_part (guint part, gpointer data)
{
  Sampler *self = data;
  GArray *rows = self->parts[part] = g_array_new (FALSE, FALSE, self->size * sizeof (double));

  for (gsize i = part_start (self, part); i < part_start (self, part + 1); i++)
    {
      if (i)
        refine (self, rows, self->start + (i - 1) * self->size, self->start + i * self->size);
      g_array_append_vals (rows, self->start + i * self->size, 1);
    }
}

BsCurves *
bs_curves_sample (const BsSampling *sampling)
{
  gsize size = sampling->n_curves + 1;
  double finest = FINEST * (sampling->range.high - sampling->range.low) / fmax (sampling->width, 1);
  g_autoptr (GArray) xs = starting_points (sampling, finest);
  g_autofree double *start = g_new (double, size * xs->len), *tolerances = g_new0 (double, size);
  Sampler sampler = { sampling, size, finest, tolerances, xs, start, sampling->slow ? SLOW_PARTS : 1 };

  bs_parallel_for (sampler.n_parts, start_part, &sampler);
  for (guint i = 0; i < xs->len; i++)
    for (guint k = 1; k < size; k++)
      {
        double given = sampling->spans ? sampling->spans[k - 1] : sampling->span;
        double span = given > 0 ? given : fabs (start[i * size + k]);

        if (isfinite (span))
          tolerances[k] = fmax (tolerances[k], TOLERANCE * span);
      }
  bs_parallel_for (sampler.n_parts, refine_part, &sampler);

  g_autoptr (GArray) rows = sampler.parts[0];
  for (guint part = 1; part < sampler.n_parts; part++)
    {
      g_array_append_vals (rows, sampler.parts[part]->data, sampler.parts[part]->len);
      g_array_unref (sampler.parts[part]);
    }

  BsCurves *self = g_new (BsCurves, 1);
  const double *values = (const double *) rows->data;
  *self = (BsCurves){ rows->len, sampling->n_curves, g_new (BsPoint, (gsize) rows->len * sampling->n_curves) };
  for (guint k = 0; k < self->n_curves; k++)
    for (guint i = 0; i < self->n; i++)
      bs_curves_get (self, k)[i] = (BsPoint){ values[i * size], values[i * size + k + 1] };
  return self;
}

void
bs_curves_free (BsCurves *self)
{
  g_free (self->points);
  g_free (self);
}

guint
bs_curves_slice (const BsCurves *self, BsRange range, guint *first)
{
  guint end;

  for (*first = 0; *first < self->n && self->points[*first].x < range.low;)
    (*first)++;
  for (end = *first; end < self->n && self->points[end].x <= range.high;)
    end++;
  return end - *first;
}

BsPoint
bs_curves_top (const BsCurves *self, guint curve)
{
  const BsPoint *points = bs_curves_get (self, curve);
  BsPoint top = { NAN, -INFINITY };

  for (guint i = 0; i < self->n; i++)
    if (isfinite (points[i].y) && points[i].y > top.y)
      top = points[i];
  return top;
}
