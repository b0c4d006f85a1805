/* The Laplace and Cauchy log likelihoods, which no few statistics sum up.
 *
 * Laplace's is linear between observations. Cauchy's terms are −2 Re log(θ + i·scale − x), so a group of observations
 * that is far from θ + i·scale acts through a power series in its moments, as in the fast multipole method
 * (Greengard and Rokhlin 1987). The error is about 1e-16 an observation. */
#include "math/estimate/shape.h"

#include "math/families/family.h"
#include "math/numeric/sort.h"

#include <complex.h>

#define N_TERMS 32
#define LEAF_SIZE 128
/* A group of no more observations is quicker to sum than its series. */
#define FEW 16
/* A group's series is used from this many radii away, where N_TERMS of it reach full precision. */
#define CLEARANCE 3
/* A product of terms, or a term's root, that is larger gets a log of its own. */
#define LARGE_PRODUCT 1e75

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
bs_sums_rank (const BsSums *self, double anchor, double offset, gboolean inclusive)
{
  /* Only an observation that equals the rounded point needs the exact comparison. */
  double rounded = anchor + offset;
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
  double median = self->sorted[middle];
  BsPair above = { 0 }, below = { 0 };

  self->running = g_new (double, count + 1);
  self->running[middle] = 0;
  for (gsize i = middle; i < count; i++)
    {
      bs_pair_accumulate (&above, self->sorted[i] - median);
      self->running[i + 1] = bs_pair_value (above);
    }
  for (gsize i = middle; i-- > 0;)
    {
      bs_pair_accumulate (&below, median - self->sorted[i]);
      self->running[i] = bs_pair_value (below);
    }
  return self;
}

BsLogDensity
bs_sums_laplace (const BsSums *self, double anchor, double offset)
{
  gsize rank = bs_sums_rank (self, anchor, offset, TRUE);
  gboolean kink = rank > 0 && self->sorted[rank - 1] - anchor == offset;
  gsize below = kink ? bs_sums_rank (self, anchor, offset, FALSE) : rank;
  double n = (double) self->count, distance = (anchor - self->sorted[self->count / 2]) + offset;

  return (BsLogDensity){ ((n - 2 * (double) rank) * distance + 2 * self->running[rank]) / self->scale,
                         (n - 2 * (double) below) / self->scale, (n - 2 * (double) rank) / self->scale };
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
add_directly (const BsSums *self, const Group *group, double anchor, double offset, BsLogDensity *sum)
{
  double inverse = 1 / self->scale;

  for (gsize i = group->first, end = i + group->count; i < end;)
    {
      double product = 1, derivative = 0;

      for (; i < end && product < LARGE_PRODUCT; i++)
        {
          double distance = (anchor - self->sorted[i]) + offset, z = distance * inverse, term = 1 + z * z;

          if (fabs (z) > LARGE_PRODUCT)
            {
              sum->value -= bs_log1p_square (distance, self->scale);
              sum->right -= 2 / distance;
              continue;
            }
          derivative = derivative * term + product * z;
          product *= term;
        }
      sum->value -= log (product);
      sum->right -= 2 * inverse * (derivative / product);
    }
}

static void
add_group (const BsSums *self, guint index, double anchor, double offset, BsLogDensity *sum)
{
  const Group *group = &g_array_index (self->tree, Group, index);
  double distance = (anchor - group->centre) + offset;
  double length = fabs (distance) < 1e150 ? sqrt (distance * distance + self->scale * self->scale) : fabs (distance);

  if (group->count <= FEW || CLEARANCE * group->radius > length)
    {
      if (!group->children[0])
        add_directly (self, group, anchor, offset, sum);
      for (guint i = 0; i < 2 && group->children[0]; i++)
        add_group (self, group->children[i], anchor, offset, sum);
      return;
    }

  /* With u = radius/(distance + i·scale), the series are Σ moment·u^k/k for the value and Σ moment·u^k for the slope.
   */
  double cosine = distance / length, sine = self->scale / length;
  double complex u = group->radius / length * (cosine - I * sine), power = u, slope = 0;
  double value = 0;
  for (guint k = 1; k <= N_TERMS && fabs (creal (power)) + fabs (cimag (power)) > 1e-17; k++, power *= u)
    {
      value += group->moments[k] * creal (power) / k;
      slope += group->moments[k] * power;
    }
  sum->value += 2 * value - (double) group->count * bs_log1p_square (distance, self->scale);
  sum->right -= 2 * (((double) group->count + creal (slope)) * cosine + cimag (slope) * sine) / length;
}

BsLogDensity
bs_sums_cauchy (const BsSums *self, double anchor, double offset)
{
  double t = ((anchor - self->sorted[self->count / 2]) + offset) / (self->scale / 2);
  BsLogDensity sum = { 0, 0, 0 };

  /* Each polynomial is taken less its value at the median, so that the large level leaves no noise. */
  if (self->near_median && fabs (t) <= 1)
    {
      static const double at_zero[] = { 1, 0, -1, 0 };
      double last = t, change = 0;

      sum.right = self->at_median.right;
      for (guint k = 0; k < N_TERMS; k++)
        {
          double chebyshev = change + at_zero[k % 4], next = 2 * t * chebyshev - last;

          sum.value += self->near_median[k][0] * change;
          sum.right += self->near_median[k][1] * change;
          last = change;
          change = next;
        }
    }
  else
    {
      sum.value = -self->at_median.value;
      add_group (self, self->tree->len - 1, anchor, offset, &sum);
    }
  sum.left = sum.right;
  return sum;
}

/* Most points that are asked for lie within half a scale of the median. No singularity is nearer to that stretch than
 * one scale, so each term of a Chebyshev series there is under a quarter of the last. */
static void
interpolate_near_median (BsSums *self)
{
  double (*series)[2] = g_malloc0_n (N_TERMS, sizeof *series);

  self->at_median = bs_sums_cauchy (self, self->sorted[self->count / 2], 0);
  for (guint i = 0; i < N_TERMS; i++)
    {
      double t = cos (G_PI * (i + 0.5) / N_TERMS), last = t, chebyshev = 1;
      BsLogDensity log_density = bs_sums_cauchy (self, self->sorted[self->count / 2], t * (self->scale / 2));

      for (guint k = 0; k < N_TERMS; k++)
        {
          double weight = chebyshev * (k ? 2 : 1) / N_TERMS, next = 2 * t * chebyshev - last;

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
