#include "math/decide/line/nodes.h"
#include "math/decide/line/scan.h"
#include "math/decide/line/singular-tails.h"
#include "math/numeric/sort.h"

BsRegions *
bs_regions_new (guint n, const double *boundaries, const int *actions)
{
  BsRegions *self = g_atomic_rc_box_alloc (sizeof *self + (n + 1) * sizeof (double) + n * sizeof (int));

  self->n = n;
  self->n_tails = 0;
  self->edges = (double *) (self + 1);
  self->actions = (int *) (self->edges + n + 1);
  for (guint i = 0; i < n; i++)
    {
      self->edges[i] = i == 0 ? -INFINITY : boundaries[i - 1];
      self->actions[i] = actions[i];
    }
  self->edges[n] = INFINITY;
  return self;
}

BsRegions *
bs_regions_swap (const BsRegions *self)
{
  BsRegions *swapped = bs_regions_new (self->n, self->edges + 1, self->actions);

  for (guint i = 0; i < self->n; i++)
    swapped->actions[i] = self->actions[i] >= 0 ? 1 - self->actions[i] : self->actions[i];
  for (; swapped->n_tails < self->n_tails; swapped->n_tails++)
    {
      BsSingularTail *tail = &swapped->tails[swapped->n_tails];

      *tail = self->tails[swapped->n_tails];
      tail->regions = bs_regions_swap (tail->regions);
    }
  return swapped;
}

BsRegions *
bs_regions_confine (const BsRegions *self, BsRange within)
{
  guint first = bs_regions_index_at (self, within.low), n = bs_regions_index_at (self, within.high) - first + 1;

  return n == self->n ? bs_regions_ref ((BsRegions *) self)
                      : bs_regions_new (n, self->edges + first + 1, self->actions + first);
}

BsRegions *
bs_regions_with_action (const BsRegions *self, guint i, int action)
{
  g_auto (BsCuts) cuts = { 0 };

  for (guint j = 0; j < self->n; j++)
    bs_cuts_add (&cuts, self->edges[j], j == i ? action : self->actions[j]);
  return bs_cuts_to_regions (&cuts);
}

BS_DEFINE_SHARED (BsRegions, bs_regions, bs_singular_tails_clear)

guint
bs_regions_index_at (const BsRegions *self, double x)
{
  return bs_count_below (self->edges + 1, self->n - 1, x);
}

int
bs_regions_action_at (const BsRegions *self, double x)
{
  return self->actions[bs_regions_index_at (self, x)];
}

static void
joint_at (gpointer data, double x, BsJoint *out)
{
  double log_likelihoods[BS_MAX_CLASSES];

  bs_joint_at (out, data, &x, log_likelihoods);
}

static void
scan_stretches (const BsField *field, const GArray *nodes, BsCuts *cuts)
{
  g_autoptr (GArray) breaks = bs_nodes_breaks (field->weights->classes);

  for (guint i = 0; i + 1 < breaks->len; i++)
    {
      double low = g_array_index (breaks, double, i);
      g_autoptr (GArray) inside = bs_nodes_inside (nodes, low, g_array_index (breaks, double, i + 1));

      bs_scan_stretch (field, low, (const double *) inside->data, inside->len, cuts);
    }
}

static BsRegions *
solve_any (BsWeights *weights)
{
  const BsClasses *classes = weights->classes;
  g_autoptr (GArray) nodes = bs_nodes_new (classes);
  g_auto (BsCuts) cuts = { 0 };
  BsField field = { weights, joint_at, weights, FALSE };

  for (guint j = 0; j < classes->n; j++)
    field.logarithmic = field.logarithmic || bs_nodes_is_singular (classes->densities[j]);

  bs_cuts_start (&cuts, BS_NO_DECISION);
  if (classes->densities[0]->family->domain == BS_DOMAIN_CONTINUOUS)
    scan_stretches (&field, nodes, &cuts);
  else
    bs_scan_counts (&field, (const double *) nodes->data, nodes->len, &cuts);

  BsRegions *regions = bs_cuts_to_regions (&cuts);
  bs_singular_tails_solve (regions, classes, weights->log_priors);
  return regions;
}

BsRegions *
bs_regions_solve_weighted (const BsClasses *classes, const double *log_priors)
{
  BsWeights weights;

  bs_weights_init (&weights, classes);
  memcpy (weights.log_priors, log_priors, classes->n * sizeof *log_priors);
  for (guint j = 0; j < classes->n; j++)
    if (classes->densities[j]->n_components == 0)
      return solve_any (&weights);

  g_autoptr (BsNormals) solver = bs_normals_new (classes);
  g_autoptr (GArray) terms = bs_nodes_normal_terms (classes, log_priors);
  const BsRegions *closed = bs_normals_solve (solver, (const BsNormalTerm *) terms->data, terms->len);
  return closed ? bs_regions_new (closed->n, closed->edges + 1, closed->actions) : bs_sweep_solve (&weights, terms);
}
