/* The three methods behind bs_space_confusion. Each adds to a zeroed `out`. */
#pragma once

#include "math/decide/space/space.h"

/* Two normal classes in any number of features, by the generalised chi-square. */
void bs_pair_confusion (const BsClasses *weighed, BsPerformance *out);
/* Two features, by integration across lines. FALSE when cancelled, or when the work passes its budget. */
gboolean bs_plane_confusion (const BsClasses *weighed, BsPerformance *out, BsProgress *progress);
/* Anything, by randomised quasi-Monte Carlo. FALSE when cancelled. */
gboolean bs_sampled_confusion (const BsClasses *weighed, const double *priors, BsPerformance *out,
                               BsProgress *progress);

/* Two classes: quasi-random draws of log p(x|positive)/p(x|negative) under class `truth`, as ascending doubles. Their
 * number is the same for either class. NULL when cancelled. */
GArray *bs_sampled_ratios (const BsClasses *classes, guint positive, guint truth, BsProgress *progress);
guint bs_sampled_count_ratios (const BsClasses *classes);

/* P(action | class j), for each j. */
static inline double *
bs_performance_row (BsPerformance *self, int action)
{
  return action == BS_REJECT ? self->rejected : self->confusion[action];
}
