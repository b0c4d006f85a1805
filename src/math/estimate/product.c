/* Prior times likelihood: its log density, its behaviour at the ends, and the points where a search starts. */
#include "math/estimate/private.h"

#include "math/numeric/root.h"
#include "math/numeric/sort.h"

#include <float.h>

/* Each rung of a ladder is this many times as far from its peak as the last. */
#define RUNG_RATIO 2.5
#define LEAST_RUNGS 3
/* The least share of a bracket that one search narrows it to. */
#define LEAST_SHARE 1e-12

BsProduct
bs_product_make (const BsShape *prior, const BsShape *likelihood)
{
  BsProduct self = { *prior,
                     *likelihood,
                     { MAX (prior->support.low, likelihood->support.low),
                       MIN (prior->support.high, likelihood->support.high) },
                     prior->tail + likelihood->tail };

  for (int edge = 0; edge < 2; edge++)
    {
      if (likelihood->kernel == BS_KERNEL_STUDENT && likelihood->scale == 0 && likelihood->centre.high == edge)
        {
          self.likelihood.order[edge] -= 2 * likelihood->weight;
          self.likelihood.kernel = BS_KERNEL_NONE;
        }
      BsPair order = bs_exact_sum (self.prior.order[edge], self.likelihood.order[edge] - 1);
      self.prior.order[edge] = order.high;
      self.prior.order_rest[edge] = order.low;
      self.likelihood.order[edge] = 1;
    }
  return self;
}

static BsLogDensity
combine (BsLogDensity a, BsLogDensity b)
{
  double value = a.value + b.value;

  return (BsLogDensity){ isfinite (value) ? MAX (value, -BS_FAR) : value, a.left + b.left, a.right + b.right };
}

BsLogDensity
bs_product_at (const BsProduct *self, double anchor, double offset)
{
  return combine (bs_shape_at (&self->prior, anchor, offset), bs_shape_at (&self->likelihood, anchor, offset));
}

double
bs_product_log (const BsProduct *self, double anchor, double offset)
{
  double step = (anchor - self->prior.pivot) + offset;

  if (!(fabs (step) < self->reach))
    return bs_product_at (self, anchor, offset).value;
  return self->tangent[step > 0] * step + bs_shape_bend (&self->prior, step) + bs_shape_bend (&self->likelihood, step);
}

BsSurveyNode
bs_product_node (const BsProduct *self, double at)
{
  BsLogDensity prior = bs_shape_at (&self->prior, at, 0);

  return (BsSurveyNode){ at, combine (prior, bs_shape_at (&self->likelihood, at, 0)), prior.value };
}

double
bs_product_order_at (const BsProduct *self, double edge)
{
  if (edge == 0 && self->prior.kernel == BS_KERNEL_LOGNORMAL)
    return INFINITY;
  if (self->likelihood.kernel == BS_KERNEL_STUDENT && self->likelihood.scale == 0
      && edge == self->likelihood.centre.high)
    return 1 - 2 * self->likelihood.weight;
  return edge == 0 || edge == 1 ? self->prior.order[edge == 1] : 1;
}

gboolean
bs_product_is_proper (const BsProduct *self)
{
  double poles[] = { 0, 1, self->likelihood.centre.high };

  for (guint i = 0; i < G_N_ELEMENTS (poles); i++)
    if (poles[i] >= self->support.low && poles[i] <= self->support.high && bs_product_order_at (self, poles[i]) <= 0)
      return FALSE;
  return self->tail > 1 || isfinite (self->support.high - self->support.low);
}

typedef struct
{
  const BsProduct *product;
  BsSurveyNode low, high; /* The bracket so far. Both become a point that is a peak. */
  double start, width;    /* The bracket of which the search takes shares. */
} Climb;

/* The slope over the whole bracket. It keeps its sign where it is too small for a double. */
static double
rise_over (const Climb *self, double slope)
{
  return copysign (fmax (fabs (slope * self->width), DBL_MIN), slope);
}

static double
rise_at (double share, gpointer data)
{
  Climb *self = data;
  BsSurveyNode node = bs_product_node (self->product, self->start + share * self->width);
  double slope = node.log.right > 0 ? node.log.right : fmin (node.log.left, 0);

  if (slope >= 0)
    self->low = node;
  if (slope <= 0)
    self->high = node;
  return slope == 0 ? 0 : rise_over (self, slope);
}

/* The root finder works in shares of a bracket, so it is run on ever smaller brackets until θ has all its digits. */
BsSurveyNode
bs_product_climb (const BsProduct *self, BsSurveyNode low, BsSurveyNode high)
{
  Climb climb = { self, low, high, 0, 1 };

  /* A peak at 0 would never be reached by shares. */
  if (low.at < 0 && high.at > 0)
    rise_at (0, &climb);
  for (;;)
    {
      double resolution = MAX (2 * DBL_EPSILON * MAX (fabs (climb.low.at), fabs (climb.high.at)), 1 / BS_FAR);
      double rise = climb.low.log.right, fall = climb.high.log.left;

      climb.start = climb.low.at;
      climb.width = climb.high.at - climb.low.at;
      if (climb.width <= resolution)
        {
          rise_at (isfinite (rise - fall) && rise > fall ? rise / (rise - fall) : 0.5, &climb);
          return climb.low.log.right < -climb.high.log.left ? climb.low : climb.high;
        }

      BsRootPoint a = { 0, rise_over (&climb, rise) }, b = { 1, rise_over (&climb, fall) };
      bs_root_narrow (rise_at, &climb, &a, &b, CLAMP (resolution / climb.width, LEAST_SHARE, 0.5));
    }
}

static void
add_point (const BsProduct *self, GArray *points, double at)
{
  if (at >= self->support.low && at <= self->support.high && fabs (at) <= BS_FAR
      && (at == 0 || fabs (at) >= 1 / BS_FAR))
    g_array_append_val (points, at);
}

/* Rungs on both sides of a peak, which go on until they pass `target`. */
static void
add_ladder (const BsProduct *self, GArray *points, double middle, double spread, double target, gboolean in_logs)
{
  add_point (self, points, in_logs ? exp (middle) : middle);
  for (int side = -1; side <= 1 && spread > 0; side += 2)
    {
      double distance = spread;

      for (guint rung = 0; rung < LEAST_RUNGS || distance < side * (target - middle); rung++)
        {
          add_point (self, points, in_logs ? exp (middle + side * distance) : middle + side * distance);
          distance *= RUNG_RATIO;
        }
    }
}

/* The posterior is a mixture too, and each of its peaks can be far from the component that it comes from. */
static void
add_component (const BsProduct *self, GArray *points, const BsComponent *component)
{
  BsProduct alone = *self;
  double mean = component->mean[0], sd = component->cholesky[0], middle = self->likelihood.middle;

  add_ladder (self, points, mean, sd, mean, FALSE);
  if (self->likelihood.spread == 0)
    return;
  alone.prior = bs_shape_normal (mean, sd);
  memcpy (alone.prior.order, self->prior.order, sizeof alone.prior.order);

  BsSurveyNode low = bs_product_node (&alone, CLAMP (MIN (mean, middle), self->support.low, self->support.high));
  BsSurveyNode high = bs_product_node (&alone, CLAMP (MAX (mean, middle), self->support.low, self->support.high));
  if (low.at < high.at && low.log.right > 0 && high.log.left < 0)
    {
      double peak = bs_product_climb (&alone, low, high).at, width = MIN (sd, self->likelihood.spread) / 2;

      add_point (self, points, peak - width);
      add_point (self, points, peak + width);
    }
}

static void
add_prior (const BsProduct *self, GArray *points)
{
  const BsShape *prior = &self->prior;
  double target = self->likelihood.spread > 0 ? self->likelihood.middle : prior->middle;

  if (prior->kernel == BS_KERNEL_MIXTURE)
    for (guint i = 0; i < prior->density->n_components; i++)
      add_component (self, points, &prior->density->components[i]);
  else if (prior->kernel == BS_KERNEL_DENSITY)
    {
      g_autoptr (GArray) landmarks = g_array_new (FALSE, FALSE, sizeof (double));

      bs_density_landmarks (prior->density, landmarks);
      for (guint i = 0; i < landmarks->len; i++)
        add_point (self, points, g_array_index (landmarks, double, i));
    }
  else if (prior->kernel == BS_KERNEL_LOGNORMAL)
    {
      add_ladder (self, points, prior->weight, prior->scale, target > 0 ? log (target) : prior->weight, TRUE);
      add_point (self, points, MAX (exp (prior->weight - prior->scale * prior->scale), 1 / BS_FAR));
    }
  else
    add_ladder (self, points, prior->middle, prior->spread, target, FALSE);
}

GArray *
bs_product_landmarks (const BsProduct *self)
{
  g_autoptr (GArray) points = g_array_sized_new (FALSE, FALSE, sizeof (double), 64);
  GArray *nodes = g_array_sized_new (FALSE, FALSE, sizeof (BsSurveyNode), 64);
  const BsShape *likelihood = &self->likelihood;

  add_point (self, points, self->support.low);
  add_point (self, points, self->support.high);
  add_prior (self, points);
  add_ladder (self, points, likelihood->middle, likelihood->spread,
              self->prior.density ? self->prior.middle : likelihood->middle, FALSE);
  if (likelihood->sums)
    {
      add_point (self, points, likelihood->sums->sorted[0]);
      add_point (self, points, likelihood->sums->sorted[likelihood->sums->count - 1]);
    }
  bs_sort ((double *) points->data, points->len);

  const double *at = (const double *) points->data;
  for (guint i = 0; i < points->len; i++)
    if (i == 0 || at[i] > at[i - 1])
      {
        BsSurveyNode node = bs_product_node (self, at[i]);
        node.landmark = TRUE;
        g_array_append_val (nodes, node);
      }
  return nodes;
}
