#include "math/estimate/shape.h"

#include "math/families/family.h"

/* Above this order, the constant is too large for 1e-12 of the log. */
#define STEEP_ORDER 1e3
#define BEND_SHARE 0.125

static BsLogDensity
smooth (double value, double slope)
{
  return (BsLogDensity){ value, slope, slope };
}

/* The log density at d = 0 of power·log|d|. */
static BsLogDensity
singular (double power)
{
  double infinite = power > 0 ? INFINITY : -INFINITY;

  return (BsLogDensity){ -infinite, -infinite, infinite };
}

/* Keeps a log that has overflowed apart from that of 0. */
static double
bounded (double log_density)
{
  return log_density < -BS_FAR ? -BS_FAR : log_density;
}

static double
from_centre (const BsShape *self, double anchor, double offset)
{
  return ((anchor - self->centre.high) - self->centre.low) + offset;
}

/* log(value/base), where `change` is value − base to full precision. */
static double
log_ratio (double value, double base, double change)
{
  if (fabs (change) < fabs (base) / 2)
    return log1p (change / base);
  return isnormal (value / base) ? log (fabs (value / base)) : log (fabs (value)) - log (fabs (base));
}

/* log|θ − edge|, less its value at the pivot unless that is the edge. */
static double
log_distance (const BsShape *self, int edge, double anchor, double offset)
{
  double distance = (anchor - edge) + offset;

  if (self->pivoted && self->pivot != edge)
    return log_ratio (distance, self->pivot - edge, (anchor - self->pivot) + offset);
  return log (fabs (distance));
}

static double
component_level (const BsComponent *component, double z)
{
  return component->log_weight + component->log_norm + bounded (-z * z / 2);
}

/* The log is less `tangent` times the step from the pivot. */
static BsLogDensity
mixture_at (const BsShape *self, double anchor, double offset, double tangent)
{
  double terms[BS_MAX_COMPONENTS], slopes[BS_MAX_COMPONENTS], top = -INFINITY, sum = 0, slope = 0;
  double step = (anchor - self->pivot) + offset, nearest = INFINITY, nearest_slope = 0;
  guint n = self->density->n_components;

  for (guint i = 0; i < n; i++)
    {
      const BsComponent *component = &self->density->components[i];
      double inverse = 1 / component->cholesky[0], z = ((anchor - component->mean[0]) + offset) * inverse;
      double z_pivot = (self->pivot - component->mean[0]) * inverse, level = component_level (component, z_pivot);

      /* Its change from the pivot keeps more digits, except near its own peak. */
      if (self->pivoted && fabs (z) > fabs (z_pivot) / 2 && level > -BS_FAR)
        terms[i] =
            (level - self->weight) + bounded (-step * ((z_pivot * inverse + tangent) + step * inverse * inverse / 2));
      else
        terms[i] = component_level (component, z) - self->weight - tangent * step;
      slopes[i] = -z * inverse;
      top = MAX (top, terms[i]);
      if (fabs (z) < nearest && component->weight > 0)
        {
          nearest = fabs (z);
          nearest_slope = slopes[i];
        }
    }
  if (top <= -BS_FAR)
    return smooth (-BS_FAR, nearest_slope);
  for (guint i = 0; i < n; i++)
    if (terms[i] - top > -700)
      {
        double share = exp (terms[i] - top);
        sum += share;
        slope += share * slopes[i];
      }
  return smooth (top + log (sum), slope / sum);
}

/* The family's own slope, or else a five-point difference, good to about 1e-12 of the spread's inverse. */
static double
log_slope (const BsShape *self, double theta, gboolean above)
{
  double step = self->spread / 1024, near[4];

  if (self->density->family->methods->log_slope && isfinite (theta))
    return self->density->family->methods->log_slope (self->density, theta, above);
  for (int i = 0; i < 4; i++)
    near[i] = bs_density_log_pdf (self->density, theta + step * (i < 2 ? i - 2 : i - 1));
  double slope = (8 * (near[2] - near[1]) - (near[3] - near[0])) / (12 * step);
  return isnan (slope) ? self->middle - theta : slope;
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
kernel_at (const BsShape *self, double anchor, double offset)
{
  double d = from_centre (self, anchor, offset), scale = self->scale;
  double base = self->pivoted ? from_centre (self, self->pivot, 0) : 0,
         step = self->pivoted ? (anchor - self->pivot) + offset : d;

  switch (self->kernel)
    {
    case BS_KERNEL_NORMAL:
      return smooth (bounded (-(step / scale) * ((d + base) / scale) / 2), -d / scale / scale);
    case BS_KERNEL_LAPLACE:
      return (BsLogDensity){
        bounded ((base != 0 && (d > 0) == (base > 0) ? (d > 0 ? -step : step) : fabs (base) - fabs (d)) / scale),
        (d > 0 ? -1 : 1) / scale, (d < 0 ? 1 : -1) / scale
      };
    case BS_KERNEL_STUDENT:
      {
        double length = hypot (scale, d), base_length = hypot (scale, base);

        if (length == 0)
          return singular (-1);
        double growth = step * ((d + base) / (length + base_length));
        double change = base_length > 0 ? log_ratio (length, base_length, growth) : log (length);
        return smooth (-2 * self->weight * change, -2 * self->weight * (d / length) / length);
      }
    case BS_KERNEL_LOGNORMAL:
      {
        double log_base = self->pivoted ? log (self->pivot) - self->weight : 0;
        double log_step = log_distance (self, 0, anchor, offset) - (self->pivoted ? 0 : self->weight);

        return smooth (-log_step * (log_step + 2 * log_base) / (2 * scale * scale),
                       -(log_step + log_base) / (scale * scale) / d);
      }
    case BS_KERNEL_MIXTURE:
      return mixture_at (self, anchor, offset, 0);
    case BS_KERNEL_DENSITY:
      return density_at (self, anchor + offset);
    case BS_KERNEL_LAPLACE_SUM:
      {
        BsLogDensity log_density = bs_sums_laplace (self->sums, anchor, offset);
        double slope = step > 0 ? log_density.left : log_density.right;

        /* Up to the next kink it is a straight line from the pivot. */
        log_density.value =
            self->pivoted && slope == self->pivot_slopes[step > 0] ? slope * step : log_density.value - self->weight;
        return log_density;
      }
    case BS_KERNEL_CAUCHY_SUM:
      return bs_sums_cauchy (self->sums, anchor, offset);
    case BS_KERNEL_NONE:
    default:
      return smooth (bounded (-self->rate * step), -self->rate);
    }
}

BsLogDensity
bs_shape_at (const BsShape *self, double anchor, double offset)
{
  if (self->kernel == BS_KERNEL_LOGNORMAL && anchor + offset <= 0)
    return singular (1);

  BsLogDensity log_density = kernel_at (self, anchor, offset);
  for (int edge = 0; edge < 2; edge++)
    {
      double power = (self->order[edge] - 1) + self->order_rest[edge], distance = (anchor - edge) + offset;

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

static double
add_constant (double constant, double value)
{
  return value > -BS_FAR ? constant + value : -INFINITY;
}

double
bs_shape_log (const BsShape *self, double theta)
{
  if (!isfinite (theta) || theta < self->support.low || theta > self->support.high)
    return -INFINITY;
  if (!bs_shape_is_steep (self))
    return add_constant (self->constant, bs_shape_at (self, theta, 0).value);

  BsShape from_datum = *self;
  from_datum.pivoted = TRUE;
  from_datum.pivot = self->datum;
  from_datum.pivot_slopes[0] = from_datum.pivot_slopes[1] = -self->rate;

  double step = theta - self->datum;
  if (fabs (step) < bs_shape_bend_reach (&from_datum))
    return self->log_at_datum + bs_shape_tangent (&from_datum, step > 0).high * step
           + bs_shape_bend (&from_datum, step);
  return add_constant (self->log_at_datum, bs_shape_at (&from_datum, theta, 0).value);
}

void
bs_shape_set_level (BsShape *self, double theta, double value)
{
  self->constant = value - bs_shape_at (self, theta, 0).value;
  self->has_datum = TRUE;
  self->datum = theta;
  self->log_at_datum = value;
}

void
bs_shape_divide (BsShape *self, double log_divisor)
{
  self->constant -= log_divisor;
  self->log_at_datum -= log_divisor;
}

gboolean
bs_shape_is_steep (const BsShape *self)
{
  return self->has_datum && self->order[0] + self->order[1] > STEEP_ORDER;
}

void
bs_shape_pivot (BsShape *self, double pivot, double offset)
{
  double before = bs_shape_at (self, pivot, offset).value;
  BsLogDensity kernel = kernel_at (self, pivot, 0);

  if (self->kernel == BS_KERNEL_MIXTURE || self->kernel == BS_KERNEL_LAPLACE_SUM)
    self->weight = kernel.value;
  self->pivot_slopes[0] = kernel.left;
  self->pivot_slopes[1] = kernel.right;
  self->pivoted = TRUE;
  self->pivot = pivot;
  self->constant += before - bs_shape_at (self, pivot, offset).value;
}

static double
kernel_bend (const BsShape *self, double step)
{
  double base = from_centre (self, self->pivot, 0), tangent = self->pivot_slopes[step > 0];

  switch (self->kernel)
    {
    case BS_KERNEL_NONE:
    case BS_KERNEL_LAPLACE:
      return 0;
    case BS_KERNEL_NORMAL:
      return bounded (-(step / self->scale) * (step / self->scale) / 2);
    case BS_KERNEL_STUDENT:
      {
        double length = hypot (self->scale, base), z = step / length;

        return -self->weight * (log1pmx (z * (2 * base / length + z)) + z * z);
      }
    case BS_KERNEL_LOGNORMAL:
      {
        double bend = log1pmx (step / self->pivot), log_step = step / self->pivot + bend;

        return -(log_step * log_step / 2 + (log (self->pivot) - self->weight) * bend) / (self->scale * self->scale);
      }
    case BS_KERNEL_MIXTURE:
      return mixture_at (self, self->pivot, step, tangent).value;
    default:
      return kernel_at (self, self->pivot, step).value - tangent * step;
    }
}

double
bs_shape_bend (const BsShape *self, double step)
{
  double bend = kernel_bend (self, step);

  for (int edge = 0; edge < 2; edge++)
    if (self->order[edge] != 1)
      bend += (self->order[edge] - 1) * log1pmx (step / (self->pivot - edge));
  return bend;
}

/* Well short of the nearest pole or kink. */
double
bs_shape_bend_reach (const BsShape *self)
{
  double base = fabs (from_centre (self, self->pivot, 0));
  double distance = self->kernel == BS_KERNEL_STUDENT ? hypot (self->scale, base)
                    : self->kernel == BS_KERNEL_LAPLACE || self->kernel == BS_KERNEL_LOGNORMAL ? base
                                                                                               : INFINITY;

  for (int edge = 0; edge < 2; edge++)
    if (self->order[edge] != 1)
      distance = MIN (distance, fabs (self->pivot - edge));
  return distance * BEND_SHARE;
}

BsPair
bs_shape_tangent (const BsShape *self, gboolean right)
{
  BsPair slope = bs_pair (self->pivot_slopes[right]);

  for (int edge = 0; edge < 2; edge++)
    if (self->order[edge] != 1)
      {
        BsPair power = bs_pair_add (bs_exact_sum (self->order[edge], -1), bs_pair (self->order_rest[edge]));

        slope = bs_pair_add (slope, bs_pair_divide (power, bs_exact_sum (self->pivot, -edge)));
      }
  return slope;
}

double
bs_shape_curvature (const BsShape *self, double theta, double share)
{
  double span = self->kernel == BS_KERNEL_LOGNORMAL ? theta : MAX (fabs (theta - self->middle), self->spread);
  double step = share * MIN (span, MIN (theta - self->support.low, self->support.high - theta)), curvature = 0;

  if (self->kernel == BS_KERNEL_NORMAL)
    curvature = 1 / self->scale / self->scale;
  else if (self->kernel != BS_KERNEL_NONE)
    curvature = (kernel_at (self, theta, -step).right - kernel_at (self, theta, step).right) / (2 * step);
  for (int edge = 0; edge < 2; edge++)
    if (self->order[edge] != 1)
      curvature += (self->order[edge] - 1) / (theta - edge) / (theta - edge);
  return curvature;
}

BsShape
bs_shape_flat (void)
{
  return (BsShape){ .order = { 1, 1 }, .support = { -INFINITY, INFINITY } };
}

BsShape
bs_shape_normal (double mean, double sd)
{
  BsShape shape = bs_shape_flat ();

  shape.kernel = BS_KERNEL_NORMAL;
  shape.centre = bs_pair (mean);
  shape.middle = mean;
  shape.scale = shape.spread = sd;
  shape.tail = INFINITY;
  return shape;
}
