#include "math/decide/line/nodes.h"

#include "math/numeric/sort.h"

#define LARGEST_NODE 1e300
/* Up to here no light tail's log density overflows, whatever its rate. */
#define FARTHEST_TAIL 1e200
#define LONGEST_STRIDE 0x1p64
/* This far beyond a normal's reach, a count's probability is below the least double. */
#define COUNT_MARGIN 400

void
bs_nodes_sort (GArray *nodes)
{
  double *x = (double *) nodes->data;
  guint n = 0, kept = 0;

  for (guint i = 0; i < nodes->len; i++)
    if (fabs (x[i]) <= LARGEST_NODE)
      x[n++] = x[i];
  bs_sort (x, n);
  for (guint i = 0; i < n; i++)
    if (kept == 0 || x[i] > x[kept - 1])
      x[kept++] = x[i];
  g_array_set_size (nodes, kept);
}

/* The farthest that one step from `x` may go: 1.5 SD in the body of a term, and more in its tails. */
static double
next_node (const BsNormalTerm *term, double x)
{
  double z = (x - term->mean) / term->sd;

  if (z > BS_NORMAL_REACH)
    return INFINITY;
  if (z < -BS_NORMAL_REACH - 1)
    return MAX (term->mean - BS_NORMAL_REACH * term->sd, nextafter (x, INFINITY));
  return x + term->sd * MAX (1.5, z < 0 ? -0.4 * z : 0.6 * z);
}

void
bs_nodes_add_normals (GArray *nodes, const BsNormalTerm *terms, guint n_terms)
{
  double x = -INFINITY;

  while (TRUE)
    {
      double next = INFINITY;

      for (guint k = 0; k < n_terms; k++)
        {
          double limit = next_node (&terms[k], x);

          next = MIN (next, limit);
        }
      if (next == INFINITY)
        return;
      x = next > x ? next : nextafter (x, INFINITY);
      bs_append_double (nodes, x);
    }
}

void
bs_nodes_add_tails (GArray *nodes, double reach)
{
  double low = g_array_index (nodes, double, 0), high = g_array_index (nodes, double, nodes->len - 1);
  double span = high - low, distance = span, stride = 4;

  while (distance > 0 && distance <= MIN (reach * span, FARTHEST_TAIL))
    {
      double below = low - distance;

      g_array_prepend_val (nodes, below);
      bs_append_double (nodes, high + distance);
      distance *= stride;
      stride = MIN (stride * stride, LONGEST_STRIDE);
    }
}

GArray *
bs_nodes_normal_terms (const BsClasses *classes, const double *log_priors)
{
  GArray *terms = g_array_new (FALSE, FALSE, sizeof (BsNormalTerm));

  for (guint j = 0; j < classes->n; j++)
    for (guint k = 0; k < classes->densities[j]->n_components; k++)
      {
        const BsComponent *component = &classes->densities[j]->components[k];
        BsNormalTerm term = { j, component->log_weight + (log_priors != NULL ? log_priors[j] : 0), component->mean[0],
                              component->cholesky[0] };

        if (term.log_weight > -INFINITY)
          g_array_append_val (terms, term);
      }
  return terms;
}

gboolean
bs_nodes_is_singular (const BsDensity *density)
{
  return (isfinite (density->support.low) && density->end_orders[0] > 0)
         || (isfinite (density->support.high) && density->end_orders[1] > 0);
}

/* Closes in on the end of a support in ever longer strides. */
static void
add_approach (GArray *nodes, double end, double from)
{
  double distance = (from - end) / 4, stride = 4;

  while (fabs (distance) > 1e-290 && isfinite (distance) && end + distance != end)
    {
      bs_append_double (nodes, end + distance);
      distance /= stride;
      stride = MIN (stride * stride, LONGEST_STRIDE);
    }
}

static void
add_density (GArray *nodes, const BsDensity *density)
{
  BsRange support = bs_density_support (density);
  double order = MAX (density->end_orders[0], density->end_orders[1]), centre, spread;

  if (density->family->domain == BS_DOMAIN_CATEGORY)
    {
      for (guint i = 0; i <= density->n_values; i++)
        bs_append_double (nodes, i);
      return;
    }

  bs_density_landmarks (density, nodes);
  bs_density_centre_spread (density, &centre, &spread);
  if (density->family->domain == BS_DOMAIN_COUNT)
    for (int side = -1; side <= 1; side++)
      {
        bs_append_double (nodes, support.low + side);
        bs_append_double (nodes, support.high + side);
        bs_append_double (nodes, centre + side * (BS_NORMAL_REACH * spread + COUNT_MARGIN));
      }
  else if (bs_nodes_is_singular (density))
    {
      add_approach (nodes, support.low, centre);
      add_approach (nodes, support.high, centre);
    }
  /* The quantiles of so heavy a tail leave out the peak. */
  else if (order > 0 && order < 1)
    for (int rung = -1; rung < 40; rung += 2)
      for (int side = -1; side <= 1; side += 2)
        bs_append_double (nodes, centre + side * ldexp (spread * sqrt (order), rung));
}

GArray *
bs_nodes_new (const BsClasses *classes)
{
  GArray *nodes = g_array_sized_new (FALSE, FALSE, sizeof (double), 256);
  g_autoptr (GArray) terms = bs_nodes_normal_terms (classes, NULL);
  BsDomain domain = classes->densities[0]->family->domain;

  bs_nodes_add_normals (nodes, (BsNormalTerm *) terms->data, terms->len);
  for (guint j = 0; j < classes->n; j++)
    if (classes->densities[j]->n_components == 0)
      add_density (nodes, classes->densities[j]);
  bs_nodes_sort (nodes);
  if (domain == BS_DOMAIN_CATEGORY)
    return nodes;

  bs_nodes_add_tails (nodes, domain == BS_DOMAIN_COUNT ? 100 : INFINITY);
  if (domain == BS_DOMAIN_COUNT)
    for (guint i = 0; i < nodes->len; i++)
      g_array_index (nodes, double, i) = MAX (0, floor (g_array_index (nodes, double, i)));
  bs_nodes_sort (nodes);
  return nodes;
}

GArray *
bs_nodes_breaks (const BsClasses *classes)
{
  GArray *breaks = g_array_new (FALSE, FALSE, sizeof (double));
  double lowest = -INFINITY;

  for (guint j = 0; j < classes->n; j++)
    {
      const BsDensity *density = classes->densities[j];
      double centre, spread;

      bs_density_centre_spread (density, &centre, &spread);
      bs_append_double (breaks, density->support.low);
      bs_append_double (breaks, density->support.high);
      /* Nothing looks at a break itself, so a peak narrower than the spacing of doubles must not be one. */
      for (guint i = 0; i < density->n_kinks; i++)
        if (density->kinks[i] + spread / 2 != density->kinks[i])
          bs_append_double (breaks, density->kinks[i]);
    }
  bs_nodes_sort (breaks);
  g_array_prepend_val (breaks, lowest);
  bs_append_double (breaks, INFINITY);
  return breaks;
}

GArray *
bs_nodes_inside (const GArray *nodes, double low, double high)
{
  const double *all = (const double *) nodes->data;
  double first = bs_just_inside (low, high), last = bs_just_inside (high, low);
  GArray *inside = g_array_new (FALSE, FALSE, sizeof (double));

  if (isfinite (low))
    bs_append_double (inside, first);
  for (gsize i = bs_count_below (all, nodes->len, first); i < nodes->len && all[i] < last; i++)
    if (all[i] > first)
      bs_append_double (inside, all[i]);
  if (isfinite (high) && last > first)
    bs_append_double (inside, last);
  return inside;
}
