/* The points at which a sweep or a quadrature looks at the densities. All arrays are of doubles. */
#pragma once

#include "math/decide/line/normals.h"

/* A normal's tail is below the least double beyond this many SDs. */
#define BS_NORMAL_REACH 39

/* Sorts, and drops repeats and what is not finite. */
void bs_nodes_sort (GArray *nodes);
/* Appends ascending nodes, as close as the narrowest term nearby needs, out to where every term has underflowed. */
void bs_nodes_add_normals (GArray *nodes, const BsNormalTerm *terms, guint n_terms);
/* Extends sorted nodes on both sides in ever longer strides, to `reach` times their span. */
void bs_nodes_add_tails (GArray *nodes, double reach);
/* The components of the normal and mixture classes, as BsNormalTerm. `log_priors` may be NULL. */
GArray *bs_nodes_normal_terms (const BsClasses *classes, const double *log_priors);
/* Sorted nodes for any classes, over the whole line. Whole numbers for counts and categories. */
GArray *bs_nodes_new (const BsClasses *classes);
/* The sorted points at which some density jumps or has a kink, between −∞ and +∞. */
GArray *bs_nodes_breaks (const BsClasses *classes);
/* The nodes strictly between two breaks, led and followed by a point just inside each finite one. */
GArray *bs_nodes_inside (const GArray *nodes, double low, double high);
/* Whether a density behaves like a power of the distance from a finite end of its support. */
gboolean bs_nodes_is_singular (const BsDensity *density);

/* Whether a step is so wide that it is better halved in log x. */
static inline gboolean
bs_nodes_step_is_wide (double low, double high)
{
  return low > 0 && high > 4 * low;
}

static inline double
bs_nodes_middle (double low, double high, gboolean in_logs)
{
  return in_logs ? sqrt (low) * sqrt (high) : low / 2 + high / 2;
}
