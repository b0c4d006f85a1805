/* The Laplace and Cauchy log likelihoods, which no few statistics sum up.
 *
 * Laplace's is linear between observations. Cauchy's terms are −2 Re log(θ + i·scale − x), so a group of observations
 * that is far from θ + i·scale acts through a power series in its moments, as in the fast multipole method
 * (Greengard and Rokhlin 1987). The error is about 1e-16 an observation. */
#include "math/estimate/shape.h"

#include "math/numeric/sort.h"

#include <complex.h>

#define N_TERMS 32
#define LEAF_SIZE 128
/* A group of no more observations is quicker to sum than its series. */
#define FEW 16
/* A group's series is used from this many radii away, where N_TERMS of it reach full precision. */
#define CLEARANCE 3

typedef struct
{
  gsize first, count;
  guint children[2]; /* 0 for a leaf. */
  double centre, radius;
  double moments[N_TERMS + 1]; /* Σ ((x − centre)/radius)^k */
} Group;

static BsSums *
sums_new (const double *x, gsize count, double scale)
{
  BsSums *self = g_new (BsSums, 1);

  *self = (BsSums){ count, bs_sorted_copy (x, count), scale };
  return self;
}

void
bs_sums_free (BsSums *self)
{
  if (!self)
    return;
  g_clear_pointer (&self->tree, g_array_unref);
  g_free (self->near_median);
  g_free (self->running);
  g_free (self->sorted);
  g_free (self);
}

gsize
bs_sums_rank (const BsSums *self, BsReal anchor, BsReal offset, gboolean inclusive)
{
  /* Only an observation that equals the rounded point needs the exact comparison. */
  double rounded = (double) (anchor + offset);
  gsize below = bs_count_below (self->sorted, self->count, rounded);

  if (below == self->count || self->sorted[below] != rounded
      || (inclusive ? rounded - anchor > offset : rounded - anchor >= offset))
    return below;
  if (below + 1 == self->count || self->sorted[below + 1] != rounded)
    return below + 1;
  return bs_count_below (self->sorted, self->count, nextafter (rounded, INFINITY));
}

BsSums *
bs_sums_new_laplace (const double *x, gsize count, double scale)
{
  BsSums *self = sums_new (x, count, scale);
  gsize middle = count / 2;
  BsReal median = self->sorted[middle];

  self->running = g_new (BsReal, count + 1);
  self->running[middle] = 0;
  for (gsize i = middle; i < count; i++)
    self->running[i + 1] = self->running[i] + (self->sorted[i] - median);
  for (gsize i = middle; i-- > 0;)
    self->running[i] = self->running[i + 1] - (self->sorted[i] - median);
  return self;
}

BsLogDensity
bs_sums_laplace (const BsSums *self, BsReal anchor, BsReal offset)
{
  gsize rank = bs_sums_rank (self, anchor, offset, TRUE);
  gboolean kink = rank > 0 && self->sorted[rank - 1] - anchor == offset;
  gsize below = kink ? bs_sums_rank (self, anchor, offset, FALSE) : rank;
  BsReal n = self->count, distance = (anchor - self->sorted[self->count / 2]) + offset;

  return (BsLogDensity){ ((n - 2 * rank) * distance + 2 * self->running[rank]) / self->scale,
                         (n - 2 * below) / self->scale, (n - 2 * rank) / self->scale };
}

static void
add_observations (Group *group, const double *x)
{
  for (gsize i = 0; i < group->count; i++)
    {
      double y = group->radius > 0 ? (x[i] - group->centre) / group->radius : 0, power = 1;

      for (guint k = 0; k <= N_TERMS; k++)
        {
          group->moments[k] += power;
          power = fabs (power) > 1e-30 ? power * y : 0;
        }
    }
}

/* The binomial theorem, a row of Pascal's triangle at a time. */
static void
add_child (Group *group, const Group *child)
{
  double shift = (child->centre - group->centre) / group->radius, ratio = child->radius / group->radius;
  double mixed[N_TERMS + 1];

  memcpy (mixed, child->moments, sizeof mixed);
  for (guint k = 0; k <= N_TERMS; k++)
    {
      group->moments[k] += mixed[0];
      for (guint j = 0; j < N_TERMS - k; j++)
        mixed[j] = shift * mixed[j] + ratio * mixed[j + 1];
    }
}

/* Children come before their parent, so the root is last. Index 0 is left unused. */
static guint
grow (BsSums *self, gsize first, gsize count)
{
  double low = self->sorted[first], high = self->sorted[first + count - 1], centre = (low + high) / 2;
  Group group = { first, count, .centre = centre, .radius = MAX (high - centre, centre - low) };

  if (count <= LEAF_SIZE || CLEARANCE * group.radius < self->scale)
    add_observations (&group, self->sorted + first);
  else
    {
      gsize split = bs_sums_rank (self, centre, 0, centre < high);

      group.children[0] = grow (self, first, split - first);
      group.children[1] = grow (self, split, first + count - split);
      for (guint i = 0; i < 2; i++)
        add_child (&group, &g_array_index (self->tree, Group, group.children[i]));
    }
  g_array_append_val (self->tree, group);
  return self->tree->len - 1;
}

/* Multiplies the terms, and carries the product's derivative along, to spare a log and a division for each. */
static void
add_directly (const BsSums *self, const Group *group, BsReal anchor, BsReal offset, BsLogDensity *sum)
{
  BsReal inverse = 1 / (BsReal) self->scale;

  for (gsize i = group->first, end = i + group->count; i < end;)
    {
      BsReal product = 1, derivative = 0;

      for (; i < end && product < BS_FAR; i++)
        {
          BsReal z = ((anchor - self->sorted[i]) + offset) * inverse, term = 1 + z * z;

          derivative = derivative * term + product * z;
          product *= term;
        }
      sum->value -= logl (product);
      sum->right -= 2 * inverse * derivative / product;
    }
}

static void
add_group (const BsSums *self, guint index, BsReal anchor, BsReal offset, BsLogDensity *sum)
{
  const Group *group = &g_array_index (self->tree, Group, index);
  BsReal z = ((anchor - group->centre) + offset) / self->scale, norm = 1 + z * z, radius = group->radius / self->scale;

  if (group->count <= FEW || radius * radius * (CLEARANCE * CLEARANCE) > norm)
    {
      if (!group->children[0])
        add_directly (self, group, anchor, offset, sum);
      for (guint i = 0; i < 2 && group->children[0]; i++)
        add_group (self, group->children[i], anchor, offset, sum);
      return;
    }

  /* With u = radius/(z + i), the series are Σ moment·u^k/k for the value and Σ moment·u^k for the slope. */
  double complex u = (double) (radius * z / norm) - I * (double) (radius / norm), power = u, slope = 0;
  double value = 0;
  for (guint k = 1; k <= N_TERMS && fabs (creal (power)) + fabs (cimag (power)) > 1e-17; k++, power *= u)
    {
      value += group->moments[k] * creal (power) / k;
      slope += group->moments[k] * power;
    }
  sum->value += 2 * value - group->count * logl (norm);
  sum->right -= 2 * (((BsReal) group->count + creal (slope)) * z + cimag (slope)) / (norm * self->scale);
}

BsLogDensity
bs_sums_cauchy (const BsSums *self, BsReal anchor, BsReal offset)
{
  BsReal t = ((anchor - self->sorted[self->count / 2]) + offset) / (self->scale / 2), last = t, chebyshev = 1;
  BsLogDensity sum = { 0, 0, 0 };

  if (self->near_median && fabsl (t) <= 1)
    for (guint k = 0; k < N_TERMS; k++)
      {
        BsReal next = 2 * t * chebyshev - last;

        sum.value += self->near_median[k][0] * chebyshev;
        sum.right += self->near_median[k][1] * chebyshev;
        last = chebyshev;
        chebyshev = next;
      }
  else
    add_group (self, self->tree->len - 1, anchor, offset, &sum);
  sum.left = sum.right;
  return sum;
}

/* Most points that are asked for lie within half a scale of the median. No singularity is nearer to that stretch than
 * one scale, so each term of a Chebyshev series there is under a quarter of the last. */
static void
interpolate_near_median (BsSums *self)
{
  BsReal (*series)[2] = g_malloc0_n (N_TERMS, sizeof *series);

  for (guint i = 0; i < N_TERMS; i++)
    {
      BsReal t = cosl (acosl (-1) * (i + 0.5L) / N_TERMS), last = t, chebyshev = 1;
      BsLogDensity log_density = bs_sums_cauchy (self, self->sorted[self->count / 2], t * (self->scale / 2));

      for (guint k = 0; k < N_TERMS; k++)
        {
          BsReal weight = chebyshev * (k ? 2 : 1) / N_TERMS, next = 2 * t * chebyshev - last;

          series[k][0] += weight * log_density.value;
          series[k][1] += weight * log_density.right;
          last = chebyshev;
          chebyshev = next;
        }
    }
  self->near_median = series;
}

BsSums *
bs_sums_new_cauchy (const double *x, gsize count, double scale)
{
  BsSums *self = sums_new (x, count, scale);

  self->tree = g_array_set_size (g_array_new (FALSE, TRUE, sizeof (Group)), 1);
  grow (self, 0, count);
  if (count > LEAF_SIZE)
    interpolate_near_median (self);
  return self;
}
