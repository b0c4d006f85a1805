/* A binary tree over the sorted centres. Each node keeps the moments of its centres, from which the Hermite series
 * φ(t − d) = φ(t) Σ Heₖ(t) dᵏ/k! gives all of its kernels at once, as in the fast Gauss transform (Greengard and Strain
 * 1991). A node that is too wide for the series at this distance is opened, and one that cannot matter beside the
 * nearest centre is skipped. */
#include "math/families/kernel-sum.h"
#include "math/families/family.h"
#include "math/numeric/sort.h"

#define N_TERMS 24
#define LEAF_SIZE 64
#define FEW_KERNELS 32 /* On each side of a point. */
/* In bandwidths. Within these the series is cut off below 1e-11 of the node's own sum. */
#define MAX_RADIUS 0.75
#define MAX_RADIUS_TIMES_DISTANCE 2.75
/* All that is skipped comes to less than e⁻³⁷ of the nearest kernel. */
#define LOG_NEGLIGIBLE 37
/* In bandwidths from the nearest centre: where all the tails together no longer show beside one whole kernel, where
 * they underflow, and where the other kernels cannot change the last digit of the log density. */
#define TAIL_LOST_IN_SUM 11
#define TAIL_UNDERFLOWS 40
#define NEAREST_ALONE 1e9

typedef struct
{
  double middle, radius;
  double moments[N_TERMS]; /* Σ ((centre − middle) / radius)ᵏ / k! */
} Node;

struct _BsKernelSum
{
  double *centres;
  gsize count;
  double bandwidth, log_norm, log_negligible;
  Node *nodes; /* The children of node i are 2i and 2i + 1. */
};

/* A node, and the centres that it covers. */
typedef struct
{
  gsize node, begin, end;
} Span;

static Span
child (Span span, guint side)
{
  gsize middle = (span.begin + span.end) / 2;

  return (Span){ 2 * span.node + side, side ? middle : span.begin, side ? span.end : middle };
}

static gboolean
is_leaf (Span span)
{
  return span.end - span.begin <= LEAF_SIZE;
}

static double
in_radii (const Node *node, double length)
{
  return node->radius > 0 ? length / node->radius : 0;
}

static void
add_child_moments (Node *node, const Node *part)
{
  double ratio = in_radii (node, part->radius), shift = in_radii (node, part->middle - node->middle);
  double shifts[N_TERMS] = { 1 }, power = 1;

  for (guint k = 1; k < N_TERMS; k++)
    shifts[k] = shifts[k - 1] * shift / k;
  for (guint j = 0; j < N_TERMS; j++)
    {
      for (guint k = j; k < N_TERMS; k++)
        node->moments[k] += part->moments[j] * power * shifts[k - j];
      power *= ratio;
    }
}

static void
build (BsKernelSum *self, Span span)
{
  Node *node = &self->nodes[span.node];
  double first = self->centres[span.begin], last = self->centres[span.end - 1], factorial = 1;

  node->middle = (first + last) / 2;
  node->radius = fmax (last - node->middle, node->middle - first);
  if (!is_leaf (span))
    {
      for (guint side = 0; side < 2; side++)
        {
          build (self, child (span, side));
          add_child_moments (node, &self->nodes[2 * span.node + side]);
        }
      return;
    }

  for (gsize i = span.begin; i < span.end; i++)
    {
      double offset = in_radii (node, self->centres[i] - node->middle), power = 1;

      for (guint k = 0; k < N_TERMS; k++)
        {
          node->moments[k] += power;
          power *= offset;
        }
    }
  for (guint k = 1; k < N_TERMS; k++)
    {
      factorial *= k;
      node->moments[k] /= factorial;
    }
}

BsKernelSum *
bs_kernel_sum_new_take (double *sorted, gsize count, double bandwidth)
{
  BsKernelSum *self = g_new (BsKernelSum, 1);
  gsize n_leaves = 1;

  while (n_leaves * LEAF_SIZE < count)
    n_leaves *= 2;
  *self = (BsKernelSum){
    .centres = sorted,
    .count = count,
    .bandwidth = bandwidth,
    .log_norm = -M_LN_SQRT_2PI - log (bandwidth) - log ((double) count),
    .log_negligible = -LOG_NEGLIGIBLE - log ((double) count),
    .nodes = g_new0 (Node, 2 * n_leaves),
  };
  build (self, (Span){ 1, 0, count });
  return self;
}

void
bs_kernel_sum_free (BsKernelSum *self)
{
  g_free (self->centres);
  g_free (self->nodes);
  g_free (self);
}

typedef struct
{
  const BsKernelSum *sum;
  double x;
  double nearest, distance; /* The nearest centre, and (x − nearest) / bandwidth. */
  gsize index;              /* Of the nearest centre. */
  int tail;                 /* 1 for the upper tail, −1 for the lower, 0 for the density. */
} Query;

static Query
make_query (const BsKernelSum *self, double x, int tail)
{
  gsize index = bs_count_below (self->centres, self->count, x);

  if (index == self->count || (index > 0 && x - self->centres[index - 1] < self->centres[index] - x))
    index--;
  return (Query){ self, x, self->centres[index], (x - self->centres[index]) / self->bandwidth, index, tail };
}

/* The log of a kernel at `centre` over the nearest kernel, as a product so that it holds far out. */
static double
log_ratio (const Query *query, double centre)
{
  double extra = (query->nearest - centre) / query->sum->bandwidth;

  return -extra * (query->distance + extra / 2);
}

/* Σ moments[k] Heₖ(t) radiusᵏ */
static double
hermite_series (const double *moments, guint n_terms, double t, double radius)
{
  double sum = 0, term = 1, previous = 0;

  for (guint k = 0; k < n_terms; k++)
    {
      double next = t * radius * term - k * radius * radius * previous;

      sum += moments[k] * term;
      previous = term;
      term = next;
    }
  return sum;
}

static gboolean
matters (const Query *query, gsize index)
{
  return index < query->sum->count && log_ratio (query, query->sum->centres[index]) >= query->sum->log_negligible;
}

/* The sum of some kernels' tails, or of their densities over the nearest one's. */
static double
add_kernels (const Query *query, gsize begin, gsize end)
{
  const BsKernelSum *self = query->sum;
  double sum = 0;

  for (gsize i = begin; i < end; i++)
    {
      double log_size = log_ratio (query, self->centres[i]), offset = query->tail * (query->x - self->centres[i]);

      if (log_size < self->log_negligible)
        sum += offset < 0;
      else
        sum += query->tail ? bs_normal_tail (offset / self->bandwidth) : exp (log_size);
    }
  return sum;
}

/* The same for the kernels of a node. */
static double
visit (const Query *query, Span span)
{
  const BsKernelSum *self = query->sum;
  const Node *node = &self->nodes[span.node];
  double t = (query->x - node->middle) / self->bandwidth, radius = node->radius / self->bandwidth;
  double closest = CLAMP (query->nearest, self->centres[span.begin], self->centres[span.end - 1]);
  double count = (double) (span.end - span.begin);

  if (log_ratio (query, closest) < self->log_negligible)
    return query->tail * t < 0 ? count : 0;
  if (self->count > LEAF_SIZE && radius <= MAX_RADIUS && fabs (t) * radius <= MAX_RADIUS_TIMES_DISTANCE)
    {
      if (!query->tail)
        return exp (log_ratio (query, node->middle)) * hermite_series (node->moments, N_TERMS, t, radius);
      t *= query->tail;
      radius *= query->tail;
      return count * bs_normal_tail (t)
             + M_1_SQRT_2PI * exp (-t * t / 2) * radius * hermite_series (node->moments + 1, N_TERMS - 1, t, radius);
    }
  if (is_leaf (span))
    return add_kernels (query, span.begin, span.end);
  return visit (query, child (span, 0)) + visit (query, child (span, 1));
}

/* The same for all of them. Where the centres are sparse, the few that matter are found without the tree. */
static double
add_all (const Query *query)
{
  gsize begin = query->index, end = begin + 1, count = query->sum->count;

  if (matters (query, begin - FEW_KERNELS) || matters (query, begin + FEW_KERNELS))
    return visit (query, (Span){ 1, 0, count });
  while (matters (query, begin - 1))
    begin--;
  while (matters (query, end))
    end++;
  return add_kernels (query, begin, end) + (double) (query->tail > 0 ? count - end : query->tail < 0 ? begin : 0);
}

double
bs_kernel_sum_log_pdf (const BsKernelSum *self, double x)
{
  Query query = make_query (self, x, 0);
  double log_nearest = self->log_norm - query.distance * query.distance / 2;

  return fabs (query.distance) > NEAREST_ALONE ? log_nearest : log_nearest + log (add_all (&query));
}

double
bs_kernel_sum_nearest (const BsKernelSum *self, double x, double *log_weight)
{
  Query query = make_query (self, x, 0);

  *log_weight = log (add_all (&query) / (double) self->count);
  return query.nearest;
}

double
bs_kernel_sum_cdf (const BsKernelSum *self, double x, gboolean upper)
{
  Query query = make_query (self, x, upper ? 1 : -1);
  gsize below = query.index + (query.distance > 0), beyond = upper ? self->count - below : below;

  if (fabs (query.distance) > (beyond > 0 ? TAIL_LOST_IN_SUM : TAIL_UNDERFLOWS))
    return (double) beyond / (double) self->count;
  return add_all (&query) / (double) self->count;
}
