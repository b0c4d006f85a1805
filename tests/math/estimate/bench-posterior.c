#include "math/estimate/trace.h"
#include "support/clock.h"

typedef struct
{
  const BsLikelihood *likelihood;
  double *observations;
  gsize count;
  BsSummary *summary;
  BsTrace *trace;
} Job;

static void
summarise (guint run, gpointer data)
{
  Job *job = data;

  bs_summary_unref (job->summary);
  job->summary = bs_summary_new (job->likelihood, 1, job->observations, job->count);
}

static void
solve (guint run, gpointer data)
{
  g_autoptr (BsDensity) prior = bs_density_new_like (&bs_family_normal, run / 20.0, 1);

  bs_posterior_unref (bs_posterior_new (((Job *) data)->summary, prior));
}

static void
follow (guint run, gpointer data)
{
  const BsTrace *trace = ((Job *) data)->trace;
  g_autoptr (BsDensity) prior = bs_density_new_like (&bs_family_normal, run / 20.0, 1);
  g_autofree BsTraceStep *steps = g_new (BsTraceStep, trace->n_steps);

  bs_trace_follow (trace, prior, steps);
}

static void
measure (const BsLikelihood *likelihood, gsize count)
{
  g_autoptr (GRand) random = g_rand_new_with_seed (1);
  g_autofree double *observations = g_new (double, count);
  g_autofree char *summary = g_strdup_printf ("summarise-%s-%zu", likelihood->key, count);
  g_autofree char *solution = g_strdup_printf ("solve-%s-%zu", likelihood->key, count);
  g_autofree char *trace = g_strdup_printf ("trace-%s-%zu", likelihood->key, count);
  Job job = { likelihood, observations, count };

  for (gsize i = 0; i < count; i++)
    observations[i] = bs_likelihood_draw (likelihood, 0.4, 1, random);
  bench (summary, 5, summarise, &job);
  bench (solution, 21, solve, &job);
  job.trace = bs_trace_new (likelihood, 1, observations, count, NULL);
  bench (trace, 21, follow, &job);
  bs_trace_unref (job.trace);
  bs_summary_unref (job.summary);
}

int
main (void)
{
  for (guint i = 0; bs_likelihoods[i]; i++)
    {
      measure (bs_likelihoods[i], 100);
      measure (bs_likelihoods[i], 100000);
    }
  return 0;
}
