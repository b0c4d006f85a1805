/* An automatic fit to groups of rows, once its family is chosen. */
#include "math/families/family.h"
#include "math/fit/private.h"

typedef struct
{
  BsFitRound *round;
  BsRows *const *samples;
  guint n;
  BsGroups groups[BS_MAX_CLASSES];
  BsMoments moments[BS_MAX_CLASSES];
} Job;

static void
take_moments (const BsGroups *groups, BsMoments *out)
{
  const double *means = groups->means->values;
  gsize n = groups->means->n_rows;
  double mean = gsl_stats_wmean (groups->weights, 1, means, 1, n), variance = 0;

  for (gsize i = 0; i < n; i++)
    variance += groups->weights[i] * (pow (means[i] - mean, 2) + groups->variances[i]) / (double) n;
  bs_moments_init (out, 1);
  out->count = groups->n_rows;
  *out->mean = bs_pair (mean);
  *out->scatter = bs_pair (variance * (double) groups->n_rows);
}

BsDensity *
bs_fit_rival_to_groups (const BsGroups *groups, const BsRows *rows, const BsFitSettings *settings)
{
  double values[G_N_ELEMENTS (settings->family->parameters)];
  g_auto (BsMoments) moments = { 0 };
  int permille = 0;

  if (groups->means->n_rows < 2)
    return NULL;
  if (settings->family == &bs_family_student_t)
    return bs_student_t_fit (groups->means->values, groups->weights, groups->means->n_rows, values)
               ? bs_density_new (settings->family, 1, values, settings->family->n_parameters, NULL, NULL)
               : NULL;
  take_moments (groups, &moments);
  bs_moments_regularise (&moments, 1, 0, (BsRegularisation){ 0 }, values);
  return bs_fit_mixture (rows, groups, values, settings, &(BsFitTask){ NULL, 1, &permille }, NULL);
}

static void
fit_class (guint k, gpointer data)
{
  const Job *job = data;
  BsFitRound *round = job->round;
  double values[2];

  if (round->settings.family == &bs_family_normal)
    {
      bs_moments_regularise (job->moments, job->n, k, round->regularisation, values);
      round->densities[k] = bs_density_new (&bs_family_normal, 1, values, G_N_ELEMENTS (values), NULL, NULL);
    }
  else
    round->densities[k] = bs_fit_rival_to_groups (&job->groups[k], job->samples[k], &round->settings);
}

gsize
bs_fit_grouped (const BsGrouping *grouping, const BsInputs *inputs, guint n, BsRange bulk, BsFitRound *round)
{
  Job job = { round, inputs->subsamples, n };
  gsize n_strays = 0;

  for (guint k = 0; k < n; k++)
    {
      job.groups[k] = bs_grouping_get (grouping, k, round->left_out, inputs, bulk);
      take_moments (&job.groups[k], &job.moments[k]);
      n_strays += job.groups[k].n_strays;
    }
  bs_parallel_for (n, fit_class, &job);
  for (guint k = 0; k < n; k++)
    {
      bs_groups_clear (&job.groups[k]);
      bs_moments_clear (&job.moments[k]);
    }
  return n_strays;
}
