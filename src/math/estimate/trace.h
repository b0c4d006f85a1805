/* How the estimates move as the observations come in. */
#pragma once

#include "math/estimate/posterior.h"

/* Summaries of the first k observations: every k up to 20 or so, then ever fewer, and the last. Immutable, and shared
 * by reference. It costs about five summaries of all the observations; keep it while the prior changes. */
typedef struct
{
  guint n_steps;
  BsSummary **summaries;
} BsTrace;

typedef struct
{
  gsize count;
  double mle, map;
  BsRange interval;
} BsTraceStep;

/* Takes what bs_summary_new does. NULL if it is cancelled. */
BsTrace *bs_trace_new (const BsLikelihood *likelihood, double scale, const double *observations, gsize count,
                       BsProgress *progress);
/* Both accept NULL. */
BsTrace *bs_trace_ref (BsTrace *self);
void bs_trace_unref (BsTrace *self);

/* Writes `n_steps` steps under a prior that bs_posterior_new accepts. The intervals are right to about 1e-3 of
 * their width. */
void bs_trace_follow (const BsTrace *self, BsDensity *prior, BsTraceStep *steps);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (BsTrace, bs_trace_unref)
