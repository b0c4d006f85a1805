#include "math/estimate/shape.h"

#include "math/families/family.h"

static BsLogDensity
smooth (BsReal value, BsReal slope)
{
  return (BsLogDensity){ value, slope, slope };
}

/* The log density at d = 0 of power·log|d|. */
static BsLogDensity
singular (BsReal power)
{
  BsReal infinite = power > 0 ? INFINITY : -INFINITY;

  return (BsLogDensity){ -infinite, -infinite, infinite };
}

/* log(value/base), where `change` is value − base to full precision. */
static BsReal
log_ratio (BsReal value, BsReal base, BsReal change)
{
  return fabsl (change) < fabsl (base) / 2 ? log1pl (change / base) : logl (fabsl (value / base));
}

/* log|θ − edge|, less its value at the pivot unless that is the edge. */
static BsReal
log_distance (const BsShape *self, int edge, BsReal anchor, BsReal offset)
{
  BsReal distance = (anchor - edge) + offset;

  if (self->pivoted && self->pivot != edge)
    return log_ratio (distance, self->pivot - edge, (anchor - self->pivot) + offset);
  return logl (fabsl (distance));
}

static BsReal
component_level (const BsComponent *component, BsReal z)
{
  return component->log_norm + log (component->weight) - z * z / 2;
}

static BsLogDensity
mixture_at (const BsShape *self, BsReal anchor, BsReal offset)
{
  BsReal terms[BS_MAX_COMPONENTS], slopes[BS_MAX_COMPONENTS], top = -INFINITY, sum = 0, slope = 0;
  guint n = self->density->n_components;

  for (guint i = 0; i < n; i++)
    {
      const BsComponent *component = &self->density->components[i];
      BsReal inverse = 1 / (BsReal) component->cholesky[0], z = ((anchor - component->mean[0]) + offset) * inverse;
      BsReal z_pivot = (self->pivot - component->mean[0]) * inverse;

      /* Its change from the pivot keeps more digits, except near its own peak. */
      if (self->pivoted && fabsl (z) > fabsl (z_pivot) / 2)
        terms[i] = (component_level (component, z_pivot) - self->weight)
                   - ((anchor - self->pivot) + offset) * inverse * (z + z_pivot) / 2;
      else
        terms[i] = component_level (component, z) - self->weight;
      slopes[i] = -z * inverse;
      top = MAX (top, terms[i]);
    }
  for (guint i = 0; i < n; i++)
    if (terms[i] - top > -700)
      {
        double share = exp ((double) (terms[i] - top));
        sum += share;
        slope += share * slopes[i];
      }
  return smooth (top + logl (sum), slope / sum);
}

/* The family's own slope, or else a five-point difference, good to about 1e-12 of the spread's inverse. */
static double
log_slope (const BsShape *self, double theta, gboolean above)
{
  double step = (double) self->spread / 1024, near[4];

  if (self->density->family->methods->log_slope && isfinite (theta))
    return self->density->family->methods->log_slope (self->density, theta, above);
  for (int i = 0; i < 4; i++)
    near[i] = bs_density_log_pdf (self->density, theta + step * (i < 2 ? i - 2 : i - 1));
  double slope = (8 * (near[2] - near[1]) - (near[3] - near[0])) / (12 * step);
  return isnan (slope) ? (double) self->middle - theta : slope;
}

/* The log density, less the powers of θ and 1 − θ that are in `order`. What is left is finite at their edges. */
static BsLogDensity
density_at (const BsShape *self, double theta)
{
  BsRange inside = self->density->support;
  double powers[2] = { bs_density_edge_power (self->density, 0), bs_density_edge_power (self->density, 1) };

  inside.low = powers[0] != 0 ? bs_just_inside (0, inside.high) : inside.low;
  inside.high = powers[1] != 0 ? bs_just_inside (1, inside.low) : inside.high;
  theta = CLAMP (theta, inside.low, inside.high);

  BsLogDensity log_density = { bs_density_log_pdf (self->density, theta), log_slope (self, theta, FALSE),
                               log_slope (self, theta, TRUE) };
  for (int edge = 0; edge < 2; edge++)
    if (powers[edge] != 0)
      {
        log_density.value -= powers[edge] * log (fabs (theta - edge));
        log_density.left -= powers[edge] / (theta - edge);
        log_density.right -= powers[edge] / (theta - edge);
      }
  return log_density;
}

static BsLogDensity
kernel_at (const BsShape *self, BsReal anchor, BsReal offset)
{
  BsReal d = (anchor - self->centre) + offset, scale = self->scale, variance = scale * scale;
  BsReal base = self->pivoted ? self->pivot - self->centre : 0,
         step = self->pivoted ? (anchor - self->pivot) + offset : d;

  switch (self->kernel)
    {
    case BS_KERNEL_NORMAL:
      return smooth (-step * (d + base) / (2 * variance), -d / variance);
    case BS_KERNEL_LAPLACE:
      return (BsLogDensity){ (d * base > 0 ? (d > 0 ? -step : step) : fabsl (base) - fabsl (d)) / scale,
                             (d > 0 ? -1 : 1) / scale, (d < 0 ? 1 : -1) / scale };
    case BS_KERNEL_STUDENT:
      {
        BsReal square = variance + d * d, base_square = variance + base * base;

        if (square == 0)
          return singular (-1);
        BsReal change = base_square > 0 ? log_ratio (square, base_square, step * (d + base)) : logl (square);
        return smooth (-self->weight * change, -2 * self->weight * d / square);
      }
    case BS_KERNEL_LOGNORMAL:
      {
        BsReal log_base = self->pivoted ? logl (self->pivot) - self->weight : 0;
        BsReal log_step = log_distance (self, 0, anchor, offset) - (self->pivoted ? 0 : self->weight);

        return smooth (-log_step * (log_step + 2 * log_base) / (2 * variance), -(log_step + log_base) / (variance * d));
      }
    case BS_KERNEL_MIXTURE:
      return mixture_at (self, anchor, offset);
    case BS_KERNEL_DENSITY:
      return density_at (self, (double) (anchor + offset));
    case BS_KERNEL_LAPLACE_SUM:
      {
        BsLogDensity log_density = bs_sums_laplace (self->sums, anchor, offset);
        BsReal slope = step > 0 ? log_density.left : log_density.right;

        /* Up to the next kink it is a straight line from the pivot. */
        log_density.value =
            self->pivoted && slope == self->pivot_slopes[step > 0] ? slope * step : log_density.value - self->weight;
        return log_density;
      }
    case BS_KERNEL_CAUCHY_SUM:
      return bs_sums_cauchy (self->sums, anchor, offset);
    case BS_KERNEL_NONE:
    default:
      return smooth (-self->rate * step, -self->rate);
    }
}

BsLogDensity
bs_shape_at (const BsShape *self, BsReal anchor, BsReal offset)
{
  if (self->kernel == BS_KERNEL_LOGNORMAL && anchor + offset <= 0)
    return singular (1);

  BsLogDensity log_density = kernel_at (self, anchor, offset);
  for (int edge = 0; edge < 2; edge++)
    {
      BsReal power = self->order[edge] - 1, distance = (anchor - edge) + offset;

      if (power == 0)
        continue;
      if (distance == 0)
        return singular (power);
      log_density.value += power * log_distance (self, edge, anchor, offset);
      log_density.left += power / distance;
      log_density.right += power / distance;
    }
  return log_density;
}

double
bs_shape_log (const BsShape *self, double theta)
{
  if (!isfinite (theta) || theta < self->support.low || theta > self->support.high)
    return -INFINITY;
  if (!bs_shape_is_steep (self))
    return (double) (self->constant + bs_shape_at (self, theta, 0).value);

  BsShape from_datum = *self;
  from_datum.pivoted = TRUE;
  from_datum.pivot = self->datum;
  return (double) (self->log_at_datum + bs_shape_at (&from_datum, theta, 0).value);
}

void
bs_shape_set_level (BsShape *self, double theta, BsReal value)
{
  self->constant = value - bs_shape_at (self, theta, 0).value;
  self->has_datum = TRUE;
  self->datum = theta;
  self->log_at_datum = value;
}

void
bs_shape_divide (BsShape *self, BsReal log_divisor)
{
  self->constant -= log_divisor;
  self->log_at_datum -= log_divisor;
}

gboolean
bs_shape_is_steep (const BsShape *self)
{
  return self->has_datum && self->order[0] + self->order[1] > 1e6;
}

void
bs_shape_pivot (BsShape *self, BsReal pivot, BsReal offset)
{
  BsReal before = bs_shape_at (self, pivot, offset).value;

  if (self->kernel == BS_KERNEL_MIXTURE || self->kernel == BS_KERNEL_LAPLACE_SUM)
    {
      BsLogDensity log_density = kernel_at (self, pivot, 0);

      self->weight = log_density.value;
      self->pivot_slopes[0] = log_density.left;
      self->pivot_slopes[1] = log_density.right;
    }
  self->pivoted = TRUE;
  self->pivot = pivot;
  self->constant += before - bs_shape_at (self, pivot, offset).value;
}

BsShape
bs_shape_flat (void)
{
  return (BsShape){ .order = { 1, 1 }, .support = { -INFINITY, INFINITY } };
}

BsShape
bs_shape_normal (BsReal mean, BsReal sd)
{
  BsShape shape = bs_shape_flat ();

  shape.kernel = BS_KERNEL_NORMAL;
  shape.centre = shape.middle = mean;
  shape.scale = shape.spread = sd;
  shape.tail = INFINITY;
  return shape;
}
