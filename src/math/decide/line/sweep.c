/* Sweeps sums of normals that have no closed-form boundaries. */
#include "math/decide/line/nodes.h"
#include "math/decide/line/scan.h"
#include "math/numeric/sort.h"

#include <float.h>

/* A term this far below the largest of its class, in logs, does not change their sum. */
#define NEGLIGIBLE 40
/* With more terms than this, it pays to pick out those that matter over each window of so many nodes. */
#define FEW_TERMS 48
#define WINDOW_NODES 16
/* How far the sweep goes beyond the terms, in spans of their nodes. */
#define TAIL_REACH 1e5

typedef struct
{
  guint n_classes;
  const GArray *terms, *nodes;
  BsRange window;
  GArray *active; /* The terms that matter to their class somewhere in the window. */
} Sweep;

/* Here a term's log_weight is the log of its height. Where the square would overflow, any rising function keeps the
 * order of the terms. */
static inline double
log_term (const BsNormalTerm *term, double x)
{
  double z = fabs (x - term->mean) / term->sd;

  return term->log_weight - (z < 1e150 ? z * z / 2 : 5e299 * (1 + log (MIN (z, DBL_MAX) / 1e150)));
}

static void
move_window (Sweep *self, double x)
{
  const BsNormalTerm *terms = (const BsNormalTerm *) self->terms->data;
  const double *nodes = (const double *) self->nodes->data;
  gsize below = bs_count_below (nodes, self->nodes->len, x);
  BsRange window = { nodes[MAX (below, 2) - 2], nodes[MIN (below + WINDOW_NODES, self->nodes->len - 1)] };
  double floors[BS_MAX_CLASSES];

  for (guint j = 0; j < self->n_classes; j++)
    floors[j] = -INFINITY;
  for (guint k = 0; k < self->terms->len; k++)
    {
      double least = log_term (&terms[k], terms[k].mean > window.low / 2 + window.high / 2 ? window.low : window.high);

      floors[terms[k].owner] = MAX (floors[terms[k].owner], least);
    }
  g_array_set_size (self->active, 0);
  for (guint k = 0; k < self->terms->len; k++)
    if (log_term (&terms[k], CLAMP (terms[k].mean, window.low, window.high)) >= floors[terms[k].owner] - NEGLIGIBLE)
      g_array_append_vals (self->active, &terms[k], 1);
  self->window = window;
}

static void
joint_at (gpointer data, double x, BsJoint *out)
{
  Sweep *self = data;
  const GArray *terms = self->terms->len > FEW_TERMS ? self->active : self->terms;
  double sums[BS_MAX_CLASSES];

  if (terms == self->active && !(x >= self->window.low && x <= self->window.high))
    move_window (self, x);

  for (guint j = 0; j < self->n_classes; j++)
    {
      out->log[j] = -INFINITY;
      sums[j] = 1;
    }
  for (guint k = 0; k < terms->len; k++)
    {
      const BsNormalTerm *term = &g_array_index (terms, BsNormalTerm, k);
      guint j = term->owner;
      double value = log_term (term, x), excess = value - out->log[j];

      if (excess > 0)
        {
          sums[j] = excess < NEGLIGIBLE ? 1 + sums[j] * exp (-excess) : 1;
          out->log[j] = value;
        }
      else if (excess > -NEGLIGIBLE)
        sums[j] += exp (excess);
    }
  for (guint j = 0; j < self->n_classes; j++)
    if (sums[j] > 1)
      out->log[j] += log (sums[j]);
  bs_joint_normalise (out, self->n_classes);
}

BsRegions *
bs_sweep_solve (const BsWeights *weights, GArray *terms)
{
  g_autoptr (GArray) nodes = g_array_new (FALSE, FALSE, sizeof (double));
  g_autoptr (GArray) active = g_array_new (FALSE, FALSE, sizeof (BsNormalTerm));
  g_auto (BsCuts) cuts = { 0 };
  Sweep self = { weights->n, terms, nodes, { NAN, NAN }, active };
  BsField field = { weights, joint_at, &self, FALSE };
  BsNormalTerm *term = (BsNormalTerm *) terms->data;

  for (guint k = 0; k < terms->len; k++)
    term[k].log_weight -= log (term[k].sd);
  bs_nodes_add_normals (nodes, term, terms->len);
  bs_nodes_add_tails (nodes, TAIL_REACH);
  bs_scan_stretch (&field, -INFINITY, (double *) nodes->data, nodes->len, &cuts);
  return bs_cuts_to_regions (&cuts);
}
