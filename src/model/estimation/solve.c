/* Solving, with whatever the previous solution can lend: dragging the prior never goes through the observations. */
#include "model/estimation/estimation.h"

#include "math/numeric/sort.h"
#include "model/view.h"

/* More observations than these would outlast a frame. */
#define MAX_QUICK 120000
#define MAX_QUICK_TRACE 10000

#define MAX_SORTED 1000 /* Observations that settle the quartiles. */
#define FEW 30          /* So few are all shown, however far out. */
#define MAX_SINGLE_COUNTS 64

static gboolean
has_same_data (const BsEstimation *self, const BsEstimationSolution *previous)
{
  const BsEstimation *old = previous ? bs_estimation (previous->parent.problem) : NULL;

  return old && old->observations == self->observations && old->likelihood == self->likelihood
         && old->scale == self->scale;
}

static void
summarise (BsEstimationSolution *out, const BsEstimation *self, gsize count)
{
  BsRows *rows = self->observations;
  g_autoptr (BsSummary) summary = bs_summary_new (self->likelihood, self->scale, rows->values, count);

  out->alone = bs_posterior_new (summary, NULL);
  out->extent = (BsRange){ NAN, NAN };
  if (rows->n_rows == 0)
    return;

  g_autoptr (BsRows) few = bs_rows_subsample (rows, MAX_SORTED);
  g_autoptr (BsRows) sorted = bs_rows_new (few->n_rows, 1, few->values);
  bs_sort (sorted->values, sorted->n_rows);
  out->extent = rows->n_rows > FEW ? bs_rows_body_by_subsample (rows, sorted)
                                   : (BsRange){ sorted->values[0], sorted->values[sorted->n_rows - 1] };
  out->histogram = bs_histogram_count (
      bs_bins_choose (sorted, rows->n_rows, out->extent, self->likelihood->domain, MAX_SINGLE_COUNTS), rows->values,
      count);
}

static void
solve_likelihood (BsEstimationSolution *out, const BsEstimation *self, const BsEstimationSolution *previous,
                  gboolean quick)
{
  gboolean same = has_same_data (self, previous) && !previous->stale && previous->count == out->count;

  out->stale = !same && quick && self->observations->n_rows > MAX_QUICK;
  if (same || (out->stale && previous && previous->alone->summary->likelihood == self->likelihood))
    {
      out->alone = bs_posterior_ref (previous->alone);
      out->extent = previous->extent;
      out->histogram = bs_histogram_ref (previous->histogram);
    }
  else
    summarise (out, self, out->stale ? 0 : out->count);
}

static GArray *
follow (const BsTrace *trace, const BsEstimation *self)
{
  GArray *steps = g_array_set_size (g_array_new (FALSE, FALSE, sizeof (BsTraceStep)), trace->n_steps);

  bs_trace_follow (trace, bs_estimation_prior (self), (BsTraceStep *) steps->data);
  return steps;
}

static void
solve_trace (BsEstimationSolution *out, const BsEstimation *self, const BsEstimationSolution *previous,
             const BsSolveRequest *job)
{
  const BsRows *rows = self->observations;
  gboolean same = has_same_data (self, previous) && previous->trace;

  if (same)
    out->trace = bs_trace_ref (previous->trace);
  else if (!job->quick || rows->n_rows <= MAX_QUICK_TRACE)
    out->trace = bs_trace_new (self->likelihood, self->scale, rows->values, rows->n_rows, job->progress);
  if (out->trace)
    out->steps = same && previous->posterior->prior == bs_estimation_prior (self) ? g_array_ref (previous->steps)
                                                                                  : follow (out->trace, self);
  out->parent.pending |= !out->trace;
}

static gpointer
follow_afresh (const BsSolution *solution)
{
  const BsEstimation *self = bs_estimation (solution->problem);
  const BsRows *rows = self->observations;
  g_autoptr (BsTrace) trace = bs_trace_new (self->likelihood, self->scale, rows->values, rows->n_rows, NULL);

  return follow (trace, self);
}

const GArray *
bs_estimation_steps (const BsEstimationSolution *self)
{
  if (self->steps || self->parent.pending)
    return self->steps;
  return bs_solution_memo (&self->parent, "estimation-steps", follow_afresh, (GDestroyNotify) g_array_unref);
}

static void
warn_of_posterior (BsSolution *solution, const BsPosterior *posterior)
{
  const BsSummary *summary = posterior->summary;
  const struct
  {
    gboolean holds;
    const char *text;
  } cases[] = {
    { summary->count && isnan (summary->mle), _ ("The likelihood rises without end, so there is no MLE.") },
    { summary->mle_tied, _ ("The likelihood is highest at more than one θ. The MLE given is the lowest of equal peaks, "
                            "or the middle of a flat top.") },
    { posterior->map_tied && !isnan (posterior->map),
      _ ("The posterior is highest at more than one θ. The MAP given is the lowest of equal peaks, or the middle of a "
         "flat top.") },
    { !isnan (posterior->map) && bs_posterior_log_density (posterior, posterior->map) == INFINITY,
      _ ("The posterior density is infinite at the MAP, however little probability lies near it.") },
    { posterior->impossible, _ ("The prior is 0 from the largest observation on, so there is no posterior.") },
    { !posterior->proper && !posterior->impossible,
      _ ("Prior times likelihood has no finite area, so there is no posterior mean, interval or "
         "evidence.") },
    { posterior->proper && !posterior->integrated,
      _ ("The posterior is too narrow for the arithmetic, so its mean, interval and evidence are not given.") },
    { posterior->integrated && isnan (posterior->mean),
      _ ("The posterior’s tails are too heavy for it to have a mean.") },
    { !isnan (posterior->mean) && isnan (posterior->sd),
      _ ("The posterior’s tails are too heavy for it to have an SD.") },
  };

  for (guint i = 0; i < G_N_ELEMENTS (cases); i++)
    if (cases[i].holds)
      bs_solution_warn (solution, "%s", cases[i].text);
}

void
bs_estimation_solve (BsSolution *solution, const BsSolveRequest *job)
{
  BsEstimationSolution *out = (BsEstimationSolution *) solution;
  const BsEstimationSolution *previous = bs_estimation_solution (job->previous);
  const BsEstimation *self = bs_estimation (solution->problem);

  out->count = (gsize) fmin (job->view->options[BS_ESTIMATION_STEP], (double) self->observations->n_rows);
  solve_likelihood (out, self, previous, job->quick);
  out->posterior = self->flat ? bs_posterior_ref (out->alone) : bs_posterior_new (out->alone->summary, self->prior);
  solution->pending = out->stale;
  if (bs_view_panels (job->view, solution->problem) & (1U << BS_ESTIMATION_TRACE))
    solve_trace (out, self, previous, job);

  /* A problem made from a table has notes instead, which name the lines. */
  if (self->dropped && !solution->problem->notes)
    bs_solution_warn (
        solution,
        ngettext ("%zu row had no value and was left out.", "%zu rows had no value and were left out.", self->dropped),
        self->dropped);
  if (!out->stale)
    warn_of_posterior (solution, out->posterior);
}

void
bs_estimation_clear_solution (BsSolution *solution)
{
  BsEstimationSolution *self = (BsEstimationSolution *) solution;

  bs_posterior_unref (self->posterior);
  bs_posterior_unref (self->alone);
  bs_histogram_unref (self->histogram);
  bs_trace_unref (self->trace);
  g_clear_pointer (&self->steps, g_array_unref);
}
