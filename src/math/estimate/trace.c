#include "math/estimate/trace.h"

#include "math/estimate/private.h"

#define SLACK 1e6 /* The intervals are only drawn. */

/* Steps are closer while they are cheap. */
static gsize
next_count (gsize count)
{
  return count + MAX (1, count / (count < 200 ? 10 : 3));
}

BsTrace *
bs_trace_new (const BsLikelihood *likelihood, double scale, const double *observations, gsize count,
              BsProgress *progress)
{
  g_autoptr (BsTrace) self = g_atomic_rc_box_new0 (BsTrace);
  guint n_steps = 1;

  for (gsize k = 0; k < count; k = next_count (k))
    n_steps++;
  self->summaries = g_new (BsSummary *, n_steps);
  for (gsize k = 0; self->n_steps < n_steps; k = MIN (next_count (k), count))
    {
      if (!bs_progress_report (progress, (double) k / (double) (count + 1)))
        return NULL;
      self->summaries[self->n_steps++] = bs_summary_new (likelihood, scale, observations, k);
    }
  return g_steal_pointer (&self);
}

static void
clear (BsTrace *self)
{
  for (guint i = 0; i < self->n_steps; i++)
    bs_summary_unref (self->summaries[i]);
  g_free (self->summaries);
}

BS_DEFINE_SHARED (BsTrace, bs_trace, clear)

typedef struct
{
  const BsTrace *trace;
  BsShape prior;
  BsTraceStep *steps;
} Walk;

/* Neither the mode nor the interval depends on how the prior is normalised. */
static void
take_step (guint index, gpointer data)
{
  const Walk *walk = data;
  const BsSummary *summary = walk->trace->summaries[index];
  BsProduct joint = bs_product_make (&walk->prior, summary->shape);

  if (bs_product_is_empty (&joint))
    {
      walk->steps[index] = (BsTraceStep){ summary->count, summary->mle, NAN, { NAN, NAN } };
      return;
    }

  g_autoptr (GArray) nodes = bs_product_survey (&joint, BS_SURVEY_ROUGH_MASS);
  gboolean tied;
  double map = bs_product_mode (&joint, nodes, summary->count > 0, &tied);
  BsIntegral integral = bs_integral_make (&joint, nodes, SLACK);
  BsRange interval = { bs_integral_quantile (&integral, BS_INTERVAL_TAIL),
                       bs_integral_quantile (&integral, 1 - BS_INTERVAL_TAIL) };

  walk->steps[index] = (BsTraceStep){ summary->count, summary->mle, map, interval };
  g_array_unref (integral.panels);
}

void
bs_trace_follow (const BsTrace *self, BsDensity *prior, BsTraceStep *steps)
{
  bs_parallel_for (self->n_steps, take_step, &(Walk){ self, bs_shape_of_prior (prior), steps });
}
