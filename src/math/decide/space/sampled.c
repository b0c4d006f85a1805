/* Randomised quasi-Monte Carlo: the points of Sobol' (1967) under independent, seeded digital shifts. */
#include "math/decide/space/draws.h"
#include "math/decide/space/methods.h"
#include "math/numeric/sort.h"

#include <gsl/gsl_cdf.h>
#include <gsl/gsl_qrng.h>
#include <gsl/gsl_statistics_double.h>

#define N_REPLICATES 16
/* Student's t with 15 degrees of freedom passes this once in 6,000 times. */
#define COVERAGE 5.0
#define SEED 20011
/* In multiplications: under a second. */
#define BUDGET 1.5e9
/* Points are evaluated this many at a time, so that no sum waits for another. It divides every count of points. */
#define LANES 8
/* In logs: a component this far below the largest adds nothing, and exp underflows a little beyond the second. */
#define NEGLIGIBLE 60
#define VANISHING 700

/* Each point is a centre plus an offset. The two stay apart, as their sum may round the offset away. */
typedef struct
{
  double centre[BS_MAX_FEATURES][LANES], offset[BS_MAX_FEATURES][LANES];
} Points;

/* Sets `logs` to the component's log density, without its weight. FALSE if at each point that is negligible beside
 * `top`, as for most components of a mixture it is after a few features. */
static gboolean
evaluate_component (const BsComponent *c, gsize d, const Points *restrict points, const double *top,
                    double *restrict logs)
{
  double z[BS_MAX_FEATURES][LANES];

  for (guint lane = 0; lane < LANES; lane++)
    logs[lane] = c->log_norm;
  for (gsize i = 0; i < d; i++)
    {
      const double *row = c->cholesky + i * d;
      double sums[LANES] = { 0 }, inverse = 1 / row[i], lead = -INFINITY;

      for (gsize k = 0; k < i; k++)
#pragma GCC unroll 4
        for (guint lane = 0; lane < LANES; lane++)
          sums[lane] += row[k] * z[k][lane];
      for (guint lane = 0; lane < LANES; lane++)
        {
          z[i][lane] = ((points->centre[i][lane] - c->mean[i]) + points->offset[i][lane] - sums[lane]) * inverse;
          logs[lane] -= z[i][lane] * z[i][lane] / 2;
        }
      for (guint lane = 0; lane < LANES; lane++)
        lead = MAX (logs[lane] - top[lane], lead);
      if (lead <= -NEGLIGIBLE)
        return FALSE;
    }
  return TRUE;
}

/* Writes the log density at each point, `stride` apart. */
static void
evaluate_class (const BsDensity *density, const Points *points, double *out, gsize stride)
{
  double top[LANES], sums[LANES] = { 0 }, logs[LANES];

  for (guint lane = 0; lane < LANES; lane++)
    top[lane] = -1e300;
  for (const BsComponent *c = density->components; c < density->components + density->n_components; c++)
    if (c->weight > 0 && evaluate_component (c, density->n_features, points, top, logs))
      for (guint lane = 0; lane < LANES; lane++)
        {
          double lead = logs[lane] - top[lane];

          if (lead > 0)
            {
              sums[lane] = c->weight + (lead < VANISHING ? sums[lane] * exp (-lead) : 0);
              top[lane] = logs[lane];
            }
          else if (lead > -NEGLIGIBLE)
            sums[lane] += c->weight * exp (lead);
        }
  for (guint lane = 0; lane < LANES; lane++)
    out[lane * stride] = top[lane] + (sums[lane] > 0 && sums[lane] != 1 ? log (sums[lane]) : 0);
}

/* Turns uniform numbers into a draw from the even mixture of `count` densities. The first picks the component. */
static void
place_point (BsDensity *const *densities, guint count, const double *u, Points *points, guint lane)
{
  guint chosen = (guint) (u[0] * count);
  const BsDensity *density = densities[chosen];
  const BsComponent *c = density->components;
  double rest = u[0] * count - chosen, z[BS_MAX_FEATURES];

  while (rest >= c->weight && c + 1 < density->components + density->n_components)
    rest -= (c++)->weight;
  for (gsize i = 0, d = density->n_features; i < d; i++)
    {
      double offset = 0;

      z[i] = gsl_cdf_ugaussian_Pinv (u[i + 1]);
      for (gsize k = 0; k <= i; k++)
        offset += c->cholesky[i * d + k] * z[k];
      points->centre[i][lane] = c->mean[i];
      points->offset[i][lane] = offset;
    }
}

/* Draws from the even mixture of `count` classes from `first` on, and returns a row for each point with every class's
 * log density there. NULL when cancelled. */
static double *
sample (const BsClasses *classes, guint first, guint count, guint replicate, gsize n_points, const BsProgress *progress)
{
  guint width = classes->densities[0]->n_features + 1;
  g_autoptr (GRand) random = g_rand_new_with_seed (SEED + replicate);
  g_autofree double *logs = g_new (double, n_points * classes->n);
  gsl_qrng *sobol = gsl_qrng_alloc (gsl_qrng_sobol, width);
  /* GSL leaves out the origin, without which the points are not balanced. */
  double u[BS_MAX_FEATURES + 1] = { 0 };
  guint32 shifts[BS_MAX_FEATURES + 1];
  Points points;

  for (guint k = 0; k < width; k++)
    shifts[k] = g_rand_int (random);
  for (gsize i = 0; i < n_points && !bs_progress_cancelled (progress); i += LANES)
    {
      for (guint lane = 0; lane < LANES; lane++)
        {
          for (guint k = 0; k < width; k++)
            u[k] = (((guint32) (u[k] * 0x1p32) ^ shifts[k]) + 0.5) * 0x1p-32;
          place_point (classes->densities + first, count, u, &points, lane);
          gsl_qrng_get (sobol, u);
        }
      for (guint j = 0; j < classes->n; j++)
        evaluate_class (classes->densities[j], &points, logs + i * classes->n + j, classes->n);
    }
  gsl_qrng_free (sobol);
  return bs_progress_cancelled (progress) ? NULL : g_steal_pointer (&logs);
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
  g_autofree double *rows = sample (self->classes, 0, n, index, self->n_points, self->progress);

  for (gsize i = 0; rows && i < self->n_points; i++)
    {
      const double *logs = rows + i * n;
      double shares[BS_MAX_CLASSES], top = -INFINITY, sum = 0;
      BsJoint joint;
      for (guint j = 0; j < n; j++)
        {
          top = MAX (top, logs[j]);
          joint.log[j] = logs[j] + self->weights.log_priors[j];
        }
      for (guint j = 0; j < n; j++)
        sum += shares[j] = logs[j] > top - VANISHING ? exp (logs[j] - top) : 0;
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
  g_autofree double *logs = sample (self->classes, 0, 2, index, self->n_points, self->progress);

  for (gsize i = 0; logs && i < self->n_points; i++)
    {
      double ratio = logs[2 * i + self->positive] - logs[2 * i + 1 - self->positive], odds = exp (ratio);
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
  g_autofree double *logs = sample (classes, truth, 1, truth, count, progress);

  if (!logs)
    return NULL;
  for (gsize i = 0; i < count; i++)
    logs[i] = logs[2 * i + positive] - logs[2 * i + 1 - positive];
  bs_sort (logs, count);
  bs_progress_report (progress, (truth + 1) / 2.0);
  return g_array_append_vals (g_array_sized_new (FALSE, FALSE, sizeof (double), count), logs, count);
}
