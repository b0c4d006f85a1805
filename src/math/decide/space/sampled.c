/* Randomised quasi-Monte Carlo: Sobol's points under independent, seeded digital shifts. */
#include "math/decide/space/draws.h"
#include "math/decide/space/methods.h"

#include <gsl/gsl_cdf.h>
#include <gsl/gsl_qrng.h>
#include <gsl/gsl_sort_double.h>
#include <gsl/gsl_statistics_double.h>

#define N_REPLICATES 16
/* Student's t with 15 degrees of freedom passes this once in 6,000 times. */
#define COVERAGE 5.0
#define SEED 20011
/* In multiplications: under a second. */
#define BUDGET 1.5e9

typedef struct
{
  const BsClasses *classes;
  gsl_qrng *sobol;
  guint32 shifts[BS_MAX_FEATURES + 1];
  gboolean started;
} Sampler;

static void
sampler_init (Sampler *self, const BsClasses *classes, guint replicate)
{
  g_autoptr (GRand) random = g_rand_new_with_seed (SEED + replicate);

  *self = (Sampler){ classes, gsl_qrng_alloc (gsl_qrng_sobol, classes->densities[0]->n_features + 1) };
  for (guint i = 0; i < G_N_ELEMENTS (self->shifts); i++)
    self->shifts[i] = g_rand_int (random);
}

static void
sampler_clear (Sampler *self)
{
  gsl_qrng_free (self->sobol);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (Sampler, sampler_clear)

/* Four sums, so that each addition need not wait for the last. */
static inline double
dot (const double *a, const double *b, guint n)
{
  double sums[4] = { 0 };
  guint k = 0;

  for (; k + 4 <= n; k += 4)
    for (guint lane = 0; lane < 4; lane++)
      sums[lane] += a[k + lane] * b[k + lane];
  for (; k < n; k++)
    sums[0] += a[k] * b[k];
  return (sums[0] + sums[1]) + (sums[2] + sums[3]);
}

/* The log density of a class at centre + offset. The two stay apart, as their sum may round the offset away. */
static double
log_density (const BsDensity *density, const double *centre, const double *offset)
{
  guint d = density->n_features;
  double top = -1e300, sum = 1;

  for (const BsComponent *c = density->components; c < density->components + density->n_components; c++)
    {
      double z[BS_MAX_FEATURES], log_at = c->weight > 0 ? c->log_norm : -INFINITY;
      /* Most components of a mixture drop out after a few features. */
      for (guint i = 0; i < d && log_at > top - 60; i++)
        {
          const double *row = c->cholesky + (gsize) i * d;
          z[i] = ((centre[i] - c->mean[i]) + offset[i] - dot (row, z, i)) * (1 / row[i]);
          log_at -= z[i] * z[i] / 2;
        }
      if (log_at > top)
        {
          sum = c->weight + (log_at < top + 700 ? sum * exp (top - log_at) : 0);
          top = log_at;
        }
      else if (log_at > top - 60)
        sum += c->weight * exp (log_at - top);
    }
  return sum == 1 ? top : top + log (sum);
}

/* Draws from the even mixture of `count` classes from `first` on, and gives every class's log density there. */
static void
sampler_next (Sampler *self, guint first, guint count, double *log_likelihoods)
{
  guint d = self->classes->densities[0]->n_features;
  double u[BS_MAX_FEATURES + 1] = { 0 }, z[BS_MAX_FEATURES], offset[BS_MAX_FEATURES];

  /* GSL leaves out the origin, without which the points are not balanced. */
  if (self->started)
    gsl_qrng_get (self->sobol, u);
  self->started = TRUE;
  for (guint i = 0; i <= d; i++)
    u[i] = (((guint32) (u[i] * 0x1p32) ^ self->shifts[i]) + 0.5) * 0x1p-32;

  guint chosen = (guint) (u[0] * count);
  const BsDensity *density = self->classes->densities[first + chosen];
  const BsComponent *c = density->components;
  double rest = u[0] * count - chosen;
  while (rest >= c->weight && c + 1 < density->components + density->n_components)
    rest -= (c++)->weight;
  for (guint i = 0; i < d; i++)
    {
      z[i] = gsl_cdf_ugaussian_Pinv (u[i + 1]);
      offset[i] = 0;
      for (guint k = 0; k <= i; k++)
        offset[i] += c->cholesky[i * d + k] * z[k];
    }
  for (guint j = 0; j < self->classes->n; j++)
    log_likelihoods[j] = log_density (self->classes->densities[j], c->mean, offset);
}

/* The power of two that the budget allows for one replicate. */
static guint
count_points (const BsClasses *classes)
{
  double d = classes->densities[0]->n_features;
  double cost =
      bs_count_components (classes) * (d * (d + 12) / 2 + 20) + d * (d / 2 + 60) + 2.0 * classes->n * classes->n;
  guint count = 1 << 16;

  while (count > 128 && cost * count * N_REPLICATES > BUDGET)
    count /= 2;
  return count;
}

static double
tolerance_of (const double replicates[N_REPLICATES])
{
  return COVERAGE * gsl_stats_sd (replicates, 1, N_REPLICATES) / sqrt (N_REPLICATES);
}

typedef struct
{
  const BsClasses *classes;
  BsProgress *progress;
  BsWeights weights;
  guint n_points;
  int n_done; /* Atomic. */
  BsPerformance replicates[N_REPLICATES];
} Estimate;

/* Every draw counts for every class, by that class's share of the densities there. This varies less than counting. */
static void
run_replicate (guint index, gpointer data)
{
  Estimate *self = data;
  guint n = self->classes->n;
  g_auto (Sampler) sampler;

  sampler_init (&sampler, self->classes, index);
  for (guint i = 0; i < self->n_points && (i % 16 || !bs_progress_cancelled (self->progress)); i++)
    {
      double logs[BS_MAX_CLASSES], shares[BS_MAX_CLASSES], top = -INFINITY, sum = 0;
      BsJoint joint;
      sampler_next (&sampler, 0, n, logs);
      for (guint j = 0; j < n; j++)
        {
          top = MAX (top, logs[j]);
          joint.log[j] = logs[j] + self->weights.log_priors[j];
        }
      for (guint j = 0; j < n; j++)
        sum += shares[j] = logs[j] > top - 700 ? exp (logs[j] - top) : 0;
      bs_joint_normalise (&joint, n);
      double *row = bs_performance_row (&self->replicates[index], bs_joint_action (&joint, &self->weights));
      for (guint j = 0; j < n; j++)
        row[j] += shares[j] / sum;
    }
  bs_progress_report (self->progress, (g_atomic_int_add (&self->n_done, 1) + 1.0) / N_REPLICATES);
}

gboolean
bs_sampled_confusion (const BsClasses *weighed, const double *priors, BsPerformance *out, BsProgress *progress)
{
  g_autofree Estimate *self = g_new0 (Estimate, 1);
  double errors[N_REPLICATES] = { 0 }, largest_prior = 0;
  int n = (int) weighed->n;

  self->classes = weighed;
  self->progress = progress;
  self->n_points = count_points (weighed);
  bs_weights_init (&self->weights, weighed);
  bs_parallel_for (N_REPLICATES, run_replicate, self);
  if (bs_progress_cancelled (progress))
    return FALSE;

  for (int j = 0; j < n; j++)
    {
      double sums[N_REPLICATES] = { 0 };
      for (guint r = 0; r < N_REPLICATES; r++)
        for (int action = BS_REJECT; action < n; action++)
          sums[r] += bs_performance_row (&self->replicates[r], action)[j];
      for (guint r = 0; r < N_REPLICATES; r++)
        for (int action = BS_REJECT; action < n; action++)
          {
            double share = bs_performance_row (&self->replicates[r], action)[j] / sums[r];
            bs_performance_row (out, action)[j] += share / N_REPLICATES;
            errors[r] += action != j && action != BS_REJECT ? priors[j] * share : 0;
          }
      largest_prior = MAX (largest_prior, priors[j]);
    }
  /* The second term is for errors so rare that no draw may have met them. */
  out->tolerance = tolerance_of (errors) + 5 * largest_prior * n / (N_REPLICATES * self->n_points);
  out->estimated = TRUE;
  return TRUE;
}

typedef struct
{
  double log_ratio, negative_share, positive_share;
} Draw;

struct _BsDraws
{
  const BsClasses *classes;
  BsProgress *progress;
  guint positive, n_points;
  Draw *draws; /* One replicate after another. */
};

static void
draw_replicate (guint index, gpointer data)
{
  BsDraws *self = data;
  g_auto (Sampler) sampler;

  sampler_init (&sampler, self->classes, index);
  for (guint i = 0; i < self->n_points && (i % 16 || !bs_progress_cancelled (self->progress)); i++)
    {
      double logs[BS_MAX_CLASSES];
      sampler_next (&sampler, 0, 2, logs);
      double ratio = logs[self->positive] - logs[1 - self->positive], odds = exp (ratio);
      self->draws[(gsize) index * self->n_points + i] = (Draw){ ratio, 1 / (1 + odds), 1 / (1 + 1 / odds) };
    }
}

BsDraws *
bs_draws_new (const BsClasses *classes, guint positive, BsProgress *progress)
{
  BsDraws *self = g_new (BsDraws, 1);
  guint n_points = count_points (classes);

  *self = (BsDraws){ classes, progress, positive, n_points, g_new (Draw, (gsize) N_REPLICATES * n_points) };
  bs_parallel_for (N_REPLICATES, draw_replicate, self);
  if (bs_progress_cancelled (progress))
    g_clear_pointer (&self, bs_draws_free);
  return self;
}

void
bs_draws_free (BsDraws *self)
{
  g_free (self->draws);
  g_free (self);
}

BsDrawnRates
bs_draws_measure (const BsDraws *self, double log_threshold)
{
  double false_alarms[N_REPLICATES], misses[N_REPLICATES];
  const Draw *draw = self->draws;

  for (guint r = 0; r < N_REPLICATES; r++)
    {
      double negatives[2] = { 0 }, positives[2] = { 0 };
      for (guint i = 0; i < self->n_points; i++, draw++)
        {
          negatives[draw->log_ratio > log_threshold] += draw->negative_share;
          positives[draw->log_ratio > log_threshold] += draw->positive_share;
        }
      false_alarms[r] = negatives[1] / (negatives[0] + negatives[1]);
      misses[r] = positives[0] / (positives[0] + positives[1]);
    }
  return (BsDrawnRates){ gsl_stats_mean (false_alarms, 1, N_REPLICATES), gsl_stats_mean (misses, 1, N_REPLICATES),
                         tolerance_of (false_alarms), tolerance_of (misses) };
}

guint
bs_sampled_count_ratios (const BsClasses *classes)
{
  return CLAMP (4 * count_points (classes), 1 << 12, 1 << 17);
}

GArray *
bs_sampled_ratios (const BsClasses *classes, guint positive, guint truth, BsProgress *progress)
{
  guint count = bs_sampled_count_ratios (classes);
  g_autoptr (GArray) ratios = g_array_sized_new (FALSE, FALSE, sizeof (double), count);
  g_auto (Sampler) sampler;

  sampler_init (&sampler, classes, truth);
  for (guint i = 0; i < count; i++)
    {
      double logs[BS_MAX_CLASSES];
      if (i % 256 == 0 && !bs_progress_report (progress, (truth + (double) i / count) / 2))
        return NULL;
      sampler_next (&sampler, truth, 1, logs);
      double ratio = logs[positive] - logs[1 - positive];
      g_array_append_val (ratios, ratio);
    }
  gsl_sort (&g_array_index (ratios, double, 0), 1, count);
  return g_steal_pointer (&ratios);
}
