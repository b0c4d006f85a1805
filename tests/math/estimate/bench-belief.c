#include "math/estimate/belief.h"
#include "support/clock.h"

typedef struct
{
  const BsLikelihood *likelihood;
  double *observations;
  gsize count;
  BsSummary *summary;
} Job;

static void
summarise (guint run, gpointer data)
{
  Job *job = data;

  bs_summary_unref (job->summary);
  job->summary = bs_summary_new (job->likelihood, 1, job->observations, job->count, NULL);
}

static void
solve (guint run, gpointer data)
{
  g_autoptr (BsDensity) prior = bs_density_new_like (&bs_family_normal, run / 20.0, 1);

  bs_belief_unref (bs_belief_new (((Job *) data)->summary, prior, NULL));
}

static void
measure (const BsLikelihood *likelihood, gsize count)
{
  g_autoptr (GRand) random = g_rand_new_with_seed (1);
  g_autofree double *observations = g_new (double, count);
  g_autofree char *summary = g_strdup_printf ("summarise-%s-%zu", likelihood->key, count);
  g_autofree char *solution = g_strdup_printf ("solve-%s-%zu", likelihood->key, count);
  Job job = { likelihood, observations, count };

  for (gsize i = 0; i < count; i++)
    observations[i] = bs_likelihood_draw (likelihood, 0.4, 1, random);
  bench (summary, 5, summarise, &job);
  bench (solution, 21, solve, &job);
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
