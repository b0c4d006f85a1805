#include "model/decision/effort.h"

/* A kernel density costs about as much as a mixture of this many. */
#define KERNEL_TERMS 16
#define MAX_QUICK_KERNELS 4
#define MAX_QUICK_TERMS 12
#define MAX_QUICK_LANDMARKS 2000

/* In microseconds. */
#define FRAME 20000
#define QUANTILE 5
#define KERNEL_QUANTILE 50
#define PRODUCT 0.002

static guint
count_kernel_densities (const BsClasses *classes)
{
  guint count = 0;

  for (guint k = 0; k < classes->n; k++)
    count += classes->densities[k]->samples != NULL;
  return count;
}

static guint
count_terms (const BsClasses *classes)
{
  guint count = 0;

  for (guint k = 0; k < classes->n; k++)
    count += classes->densities[k]->samples ? KERNEL_TERMS : MAX (classes->densities[k]->n_components, 1);
  return count;
}

/* Kernels that lie far apart have several each. */
static guint
count_landmarks (const BsClasses *classes)
{
  g_autoptr (GArray) landmarks = g_array_new (FALSE, FALSE, sizeof (double));

  for (guint k = 0; k < classes->n; k++)
    bs_density_landmarks (classes->densities[k], landmarks);
  return landmarks->len;
}

gboolean
bs_curves_are_slow (const BsDecision *self)
{
  return count_kernel_densities (&self->classes) > 0;
}

gboolean
bs_regions_are_slow (const BsDecision *self)
{
  guint n_kernels = count_kernel_densities (&self->classes);

  return n_kernels > MAX_QUICK_KERNELS
         || (n_kernels
             && (bs_rule_searches_threshold (self->rule.kind)
                 || count_landmarks (&self->classes) > MAX_QUICK_LANDMARKS));
}

gboolean
bs_overlap_is_slow (const BsDecision *self)
{
  return self->n_features == 1 && self->classes.n == 2 && count_terms (&self->classes) > MAX_QUICK_TERMS;
}

/* A draw is a quantile unless it is normal. On a line it is decided by the regions, and else by every density. */
gboolean
bs_simulation_is_slow (const BsDecisionSolution *self)
{
  const BsDecision *problem = bs_decision (self->parent.problem);
  double d = problem->n_features, each = d > 1 ? PRODUCT * count_terms (&problem->classes) * (d * d + 8) : 0;

  for (guint k = 0; k < problem->classes.n; k++)
    if (!problem->classes.densities[k]->n_components)
      each = fmax (each, problem->classes.densities[k]->samples ? KERNEL_QUANTILE : QUANTILE);
  return self->draws * each > FRAME;
}
