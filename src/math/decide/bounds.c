/* The overlap ∫ p₀^s p₁^(1−s) dx of Chernoff (1952) is handled as its log, which is convex in s. */
#include "math/decide/bounds.h"

#include "math/decide/line/nodes.h"
#include "math/decide/line/singular-tails.h"
#include "math/decide/space/methods.h"
#include "math/families/family.h"
#include "math/numeric/extremum.h"
#include "math/numeric/quadrature.h"

#define RULE_SIZE 8
#define MAX_HALVINGS 40
#define MAX_DEPTH 20
#define PANEL_TOLERANCE 1e-12 /* Of the whole integral. */
#define LOG_NEGLIGIBLE 45     /* A panel this far below the whole is not refined. */
#define EXPONENT_STEP 1e-6    /* For the slope in s. */
#define EXPONENT_TOLERANCE 1e-8
#define MAX_COUNTS 100000 /* Summed on each side of the peak. */

/* A point of a quadrature rule where both densities are positive. Each log includes the point's weight. */
typedef struct
{
  double log[2];
} Point;

typedef struct Overlap Overlap;

struct Overlap
{
  const BsClasses *classes;
  double (*log_at) (const Overlap *self, double s);
  GArray *points;
  BsQuadratureRule rule;
  int halvings_left;
  guint n_tails;
  BsSingularTail tails[BS_MAX_SINGULAR_TAILS];
};

/* With M = (1 − s) Σ₀ + s Σ₁, the log overlap is −s (1 − s) Δᵀ M⁻¹ Δ / 2 − log (|M| / |Σ₀|^(1−s) |Σ₁|^s) / 2. */
static double
log_overlap_normal (const Overlap *self, double s)
{
  const BsComponent *a = self->classes->densities[0]->components, *b = self->classes->densities[1]->components;
  gsize d = self->classes->densities[0]->n_features;
  double blend[BS_MAX_FEATURES * BS_MAX_FEATURES], factor[BS_MAX_FEATURES * BS_MAX_FEATURES], z[BS_MAX_FEATURES];
  double sum = 0;

  for (gsize i = 0; i < d * d; i++)
    blend[i] = (1 - s) * a->covariance[i] + s * b->covariance[i];
  /* The overlap is never above 1, so that much is always safe to say. */
  if (s == 0 || s == 1 || !bs_covariance_factor (blend, d, factor))
    return 0;

  for (gsize i = 0; i < d; i++)
    {
      double pivot = factor[i * d + i];

      z[i] = a->mean[i] - b->mean[i];
      for (gsize k = 0; k < i; k++)
        z[i] -= factor[i * d + k] * z[k];
      z[i] /= pivot;
      sum -= s * (1 - s) * z[i] * z[i] / 2 + (1 - s) * log (pivot / a->cholesky[i * d + i])
             + s * log (pivot / b->cholesky[i * d + i]);
    }
  return sum;
}

/* Poles can hold mass nearer to 0 or 1 than doubles reach, so two of a kind are done in closed form. */
static double
log_overlap_poles (const Overlap *self, double s)
{
  const BsDensity *first = self->classes->densities[0], *second = self->classes->densities[1];
  const double *a = first->end_orders, *b = second->end_orders;
  double order = s * a[0] + (1 - s) * b[0], rate = s * first->formula.rate + (1 - s) * second->formula.rate;

  if (first->formula.kind == BS_FORMULA_BETA)
    return lbeta (order, s * a[1] + (1 - s) * b[1]) - s * lbeta (a[0], a[1]) - (1 - s) * lbeta (b[0], b[1]);
  return lgammafn (order) + s * (a[0] * log (first->formula.rate / rate) - lgammafn (a[0]))
         + (1 - s) * (b[0] * log (second->formula.rate / rate) - lgammafn (b[0]));
}

static gboolean
share_pole (const BsDensity *a, const BsDensity *b)
{
  BsFormulaKind kind = a->formula.kind;

  if (kind != b->formula.kind || (kind != BS_FORMULA_BETA && kind != BS_FORMULA_GAMMA))
    return FALSE;
  for (guint end = 0; end < 2; end++)
    if (MIN (a->end_orders[end], b->end_orders[end]) > 0 && MAX (a->end_orders[end], b->end_orders[end]) < 2)
      return TRUE;
  return FALSE;
}

typedef struct
{
  const BsClasses *classes;
  double s;
} Summand;

static double
log_summand (double x, gpointer data)
{
  const Summand *self = data;
  double a = bs_density_log_pdf (self->classes->densities[0], x);
  double b = bs_density_log_pdf (self->classes->densities[1], x);

  return isfinite (a + b) ? self->s * a + (1 - self->s) * b : -INFINITY;
}

/* The summand is log-concave: find its peak, then sum outwards. Where it is wide, every few counts stand for all, as
 * the trapezoid rule is exact to rounding on a bell sampled at a quarter of its spread. */
static double
log_overlap_counts (const Overlap *self, double s)
{
  double low = INFINITY, high = 0, top = INFINITY, least = 0, stride = 1, sum = 1;
  Summand summand = { self->classes, s };

  for (guint j = 0; j < 2; j++)
    {
      BsRange support = bs_density_support (self->classes->densities[j]);
      double centre, spread;

      bs_density_centre_spread (self->classes->densities[j], &centre, &spread);
      low = MIN (low, floor (centre) - 1);
      high = MAX (high, ceil (centre) + 1);
      /* A count that is certain, as with a binomial p of 1, has no probability on the rest of its support. */
      if (bs_density_log_pdf (self->classes->densities[j], round (centre)) == 0 && spread <= BS_MIN_SCALE)
        support = (BsRange){ round (centre), round (centre) };
      least = MAX (least, support.low);
      top = MIN (top, support.high);
    }
  low = MIN (MAX (low, least), top);
  high = MIN (MAX (high, least), top);

  BsExtremumSearch search = { log_summand, &summand, { low - 1, 2 * high + 1 }, .whole = TRUE };
  BsRootPoint peak = bs_extremum_find (search, (BsRootPoint){ low, log_summand (low, &summand) });
  if (peak.value == -INFINITY)
    return peak.value;
  while (
      peak.x + stride == peak.x
      || (peak.x - 64 * stride > least && peak.x + 64 * stride < top
          && 2 * peak.value - log_summand (peak.x - 2 * stride, &summand) - log_summand (peak.x + 2 * stride, &summand)
                 < 1.0 / 16))
    stride *= 2;
  for (int side = -1; side <= 1; side += 2)
    for (int i = 1; i < MAX_COUNTS; i++)
      {
        double term = exp (fmin (log_summand (peak.x + side * i * stride, &summand) - peak.value, 1));

        sum += term;
        if (term < 1e-18)
          break;
      }
  return peak.value + log (sum * stride);
}

static double
log_sum (const Point *points, guint n, double s)
{
  double peak = -INFINITY, sum = 0;

  for (guint i = 0; i < n; i++)
    peak = MAX (peak, s * points[i].log[0] + (1 - s) * points[i].log[1]);
  for (guint i = 0; i < n; i++)
    {
      double term = s * points[i].log[0] + (1 - s) * points[i].log[1] - peak;

      sum += term > -50 ? exp (term) : 0;
    }
  return peak + log (sum);
}

static double
log_overlap_points (const Overlap *self, double s)
{
  return log_sum ((const Point *) self->points->data, self->points->len, s);
}

static void
add_point (Overlap *self, double x, double weight)
{
  Point point;

  for (guint j = 0; j < 2; j++)
    point.log[j] = bs_density_log_pdf (self->classes->densities[j], x) + log (weight);
  if (isfinite (point.log[0] + point.log[1]))
    g_array_append_val (self->points, point);
}

/* Adds the Gauss-Legendre points of one panel, and returns the log of their sum. */
static double
add_panel (Overlap *self, double low, double high, double s)
{
  double side = high < 0 ? -1 : 1, near = MIN (side * low, side * high), far = MAX (side * low, side * high);
  gboolean in_logs = bs_nodes_step_is_wide (near, far);
  double half = in_logs ? (log (far) - log (near)) / 2 : (high - low) / 2;
  guint first = self->points->len;

  for (const BsQuadratureNode *node = self->rule.nodes; node < self->rule.nodes + RULE_SIZE; node++)
    {
      double x = in_logs ? side * near * exp (half + half * node->x) : (low + high) / 2 + half * node->x;

      add_point (self, x, half * node->weight * (in_logs ? fabs (x) : 1));
    }
  return first == self->points->len
             ? -INFINITY
             : log_sum (&g_array_index (self->points, Point, first), self->points->len - first, s);
}

/* Adds the points of the two halves of a panel, and halves them again until they agree with `whole`. */
static void
refine (Overlap *self, double low, double high, double s, double whole, double total, guint depth)
{
  double middle = high < 0 ? -bs_nodes_middle (-high, -low, bs_nodes_step_is_wide (-high, -low))
                           : bs_nodes_middle (low, high, bs_nodes_step_is_wide (low, high));
  guint first = self->points->len;
  double left = add_panel (self, low, middle, s), right = add_panel (self, middle, high, s);
  double change = fabs (exp (left - total) + exp (right - total) - exp (whole - total));

  if (change < PANEL_TOLERANCE || depth > MAX_DEPTH || self->halvings_left-- <= 0)
    return;
  g_array_set_size (self->points, first);
  refine (self, low, middle, s, left, total, depth + 1);
  refine (self, middle, high, s, right, total, depth + 1);
}

static gboolean
in_tail (const Overlap *self, double low, double high)
{
  for (guint i = 0; i < self->n_tails; i++)
    if (low >= self->tails[i].range.low && high <= self->tails[i].range.high)
      return TRUE;
  return FALSE;
}

/* In a tail both classes are exponentials. */
static double
log_overlap_line (const Overlap *self, double s)
{
  double sum = log_overlap_points (self, s);

  for (guint i = 0; i < self->n_tails; i++)
    {
      BsTailLaw a = bs_tail_law (&self->tails[i], self->classes->densities[0]);
      BsTailLaw b = bs_tail_law (&self->tails[i], self->classes->densities[1]);

      if (a.mass > 0 && b.mass > 0)
        sum = logspace_add (sum, s * (log (a.mass) + log (a.rate)) + (1 - s) * (log (b.mass) + log (b.rate))
                                     - log (s * a.rate + (1 - s) * b.rate));
    }
  return sum;
}

/* Lays out points over the whole line, closely enough wherever the integrand for `s` matters. */
static void
lay_points (Overlap *self, double s)
{
  g_autoptr (GArray) nodes = bs_nodes_new (self->classes);
  g_autoptr (GArray) breaks = bs_nodes_breaks (self->classes);
  g_autofree double *panels = NULL;
  const double *x;
  double total;

  for (guint i = 0; i < self->n_tails; i++)
    g_array_append_val (nodes, self->tails[i].cut_off);
  bs_nodes_sort (nodes);
  for (guint i = 0; i + 1 < breaks->len; i++)
    {
      g_autoptr (GArray) inside =
          bs_nodes_inside (nodes, g_array_index (breaks, double, i), g_array_index (breaks, double, i + 1));

      g_array_append_vals (nodes, inside->data, inside->len);
      bs_nodes_sort (nodes);
    }
  x = (const double *) nodes->data;
  panels = g_new (double, nodes->len);
  g_array_set_size (self->points, 0);
  for (guint i = 1; i < nodes->len; i++)
    panels[i] = in_tail (self, x[i - 1], x[i]) ? -INFINITY : add_panel (self, x[i - 1], x[i], s);
  total = log_overlap_points (self, s);

  g_array_set_size (self->points, 0);
  for (guint i = 1; i < nodes->len; i++)
    {
      self->halvings_left = MAX_HALVINGS;
      if (panels[i] > total - LOG_NEGLIGIBLE)
        refine (self, x[i - 1], x[i], s, panels[i], total, 0);
      else if (panels[i] > -INFINITY)
        add_panel (self, x[i - 1], x[i], s);
    }
}

static double
log_bound (const Overlap *self, double s)
{
  const double *priors = self->classes->priors;

  return s * log (priors[0]) + (1 - s) * log (priors[1]) + fmin (self->log_at (self, s), 0);
}

static double
slope (double s, gpointer data)
{
  return log_bound (data, MIN (s + EXPONENT_STEP, 1)) - log_bound (data, MAX (s - EXPONENT_STEP, 0));
}

static double
best_exponent (Overlap *self)
{
  return bs_root_find (slope, self, (BsRange){ 0, 1 }, EXPONENT_TOLERANCE);
}

/* Draws from both classes are draws from their even mixture, in which each class's share is bounded. */
static void
add_draws (Overlap *self)
{
  double totals[2];

  for (guint truth = 0; truth < 2; truth++)
    {
      g_autoptr (GArray) ratios = bs_sampled_ratios (self->classes, 1, truth, NULL);

      for (guint i = 0; i < ratios->len; i++)
        {
          double ratio = g_array_index (ratios, double, i);
          Point point = { { -log1pexp (ratio), -log1pexp (-ratio) } };

          g_array_append_val (self->points, point);
        }
    }
  for (guint j = 0; j < 2; j++)
    totals[j] = log_overlap_points (self, 1 - j);
  for (guint i = 0; i < self->points->len; i++)
    for (guint j = 0; j < 2; j++)
      g_array_index (self->points, Point, i).log[j] -= totals[j];
}

static BsBounds
find_bounds (const BsClasses *classes, gboolean may_sample)
{
  const BsDensity *first = classes->densities[0], *second = classes->densities[1];
  g_autoptr (GArray) points = g_array_new (FALSE, FALSE, sizeof (Point));
  Overlap self = { classes, log_overlap_points, points };
  BsBounds bounds = { 0, 0, 0.5 };
  double log_half;

  if (classes->priors[0] == 0 || classes->priors[1] == 0)
    return bounds;
  if (first->n_components == 1 && second->n_components == 1)
    self.log_at = log_overlap_normal;
  else if (first->n_features > 1 && !may_sample)
    return (BsBounds){ NAN, NAN, NAN };
  else if (first->n_features > 1)
    add_draws (&self);
  else if (share_pole (first, second))
    self.log_at = log_overlap_poles;
  else if (first->family->domain == BS_DOMAIN_COUNT)
    self.log_at = log_overlap_counts;
  else if (first->family->domain == BS_DOMAIN_CATEGORY)
    for (guint i = 0; i < first->n_values; i++)
      add_point (&self, i, 1);
  else
    {
      self.rule = bs_gauss_rule (RULE_SIZE);
      self.log_at = log_overlap_line;
      self.n_tails = bs_singular_tails_find (classes, self.tails);
      lay_points (&self, 0.5);
    }

  log_half = log_bound (&self, 0.5);
  if (log_half > -INFINITY)
    {
      bounds.exponent = best_exponent (&self);
      if (self.log_at == log_overlap_line)
        {
          lay_points (&self, bounds.exponent);
          bounds.exponent = best_exponent (&self);
        }
      bounds.bhattacharyya = exp (log_half);
      bounds.chernoff = exp (fmin (log_bound (&self, bounds.exponent), log_half));
    }
  return bounds;
}

BsBounds
bs_bounds_compute (const BsClasses *classes)
{
  return find_bounds (classes, FALSE);
}

BsBounds
bs_bounds_estimate (const BsClasses *classes)
{
  BsBounds bounds = find_bounds (classes, TRUE);
  double steps = pow (10, -floor (log10 (bs_space_auc_tolerance (classes))));
  const double *priors = classes->priors;

  bounds.bhattacharyya = MIN (ceil (bounds.bhattacharyya * steps + 1) / steps, sqrt (priors[0] * priors[1]));
  bounds.chernoff = MIN (ceil (bounds.chernoff * steps + 1) / steps, MIN (priors[0], priors[1]));
  return bounds;
}
