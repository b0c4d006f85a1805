/* A normal kernel over each sample. */
#include "math/families/family.h"
#include "math/families/kernel-sum.h"
#include "math/numeric/sort.h"

enum
{
  BANDWIDTH,
};

typedef struct
{
  BsKernelSum *sum;
  GArray *landmarks;
} Cache;

static void
free_cache (gpointer data)
{
  Cache *cache = data;

  bs_kernel_sum_free (cache->sum);
  g_array_unref (cache->landmarks);
  g_free (cache);
}

/* A ladder from a sample out into an empty stretch, as far as `room`. A negative bandwidth goes left. */
static void
mark_slope (GArray *marks, double sample, double bandwidth, double room)
{
  static const double rungs[] = { 0, 0.5, 1, 1.5, 2, 3, 4, 6, 8 };

  for (guint i = 0; i < G_N_ELEMENTS (rungs) && rungs[i] * fabs (bandwidth) < room; i++)
    bs_append_double (marks, sample + rungs[i] * bandwidth);
}

/* Half a bandwidth apart among the samples, and sparser across the gaps between them. */
static GArray *
find_landmarks (const double *sorted, gsize n, double bandwidth)
{
  GArray *marks = g_array_new (FALSE, FALSE, sizeof (double));

  mark_slope (marks, sorted[0], -bandwidth, INFINITY);
  for (gsize i = 1, first = 0; i <= n; i++)
    {
      double gap = i < n ? sorted[i] - sorted[i - 1] : INFINITY;

      if (gap <= 4 * bandwidth)
        continue;

      double length = sorted[i - 1] - sorted[first], steps = ceil (2 * length / bandwidth);
      for (guint step = 1; step < steps; step++)
        bs_append_double (marks, sorted[first] + length * step / steps);
      mark_slope (marks, sorted[i - 1], bandwidth, gap / 2);
      if (i < n)
        {
          bs_append_double (marks, sorted[i] - gap / 2);
          mark_slope (marks, sorted[i], -bandwidth, gap / 2);
        }
      first = i;
    }
  return marks;
}

static gboolean
prepare (BsDensity *self, GError **error)
{
  const BsRows *samples = self->samples;

  if (!samples || samples->n_rows == 0 || samples->n_columns != 1)
    return bs_fail (error, _ ("The family “kde” needs “samples” of one feature"));
  for (gsize i = 0; i < samples->n_rows; i++)
    if (!(fabs (samples->values[i]) <= BS_MAX_NUMBER))
      return bs_check_value ("samples", BS_ROLE_LOCATION, samples->values[i], error);

  gsize n = samples->n_rows;
  double *sorted = bs_sorted_copy (samples->values, n), mean = bs_mean (sorted, n);
  Cache *cache = self->cache = g_new (Cache, 1);

  self->constants[0] = mean;
  self->constants[1] = hypot (gsl_stats_sd_with_fixed_mean (sorted, 1, n, mean), self->values[BANDWIDTH]);
  cache->landmarks = find_landmarks (sorted, n, self->values[BANDWIDTH]);
  cache->sum = bs_kernel_sum_new_take (sorted, n, self->values[BANDWIDTH]);
  return TRUE;
}

static double
log_pdf (const BsDensity *self, double x)
{
  return bs_kernel_sum_log_pdf (((const Cache *) self->cache)->sum, x);
}

static BsComponent
nearest_kernel (const BsDensity *self, double x, double *centre)
{
  BsComponent component = { .mean = centre,
                            .cholesky = self->values,
                            .log_norm = -M_LN_SQRT_2PI - log (self->values[BANDWIDTH]) };

  *centre = bs_kernel_sum_nearest (((const Cache *) self->cache)->sum, x, &component.log_weight);
  return component;
}

static double
cdf (const BsDensity *self, double x, gboolean upper)
{
  return bs_kernel_sum_cdf (((const Cache *) self->cache)->sum, x, upper);
}

static void
centre_spread (const BsDensity *self, double *centre, double *spread)
{
  *centre = self->constants[0];
  *spread = self->constants[1];
}

/* A small far hump stays in view, but a few stray samples among many do not. */
static BsRange
extent (const BsDensity *self)
{
  double low = bs_density_quantile (self, 0.01, FALSE), high = bs_density_quantile (self, 0.01, TRUE);
  double tail = bs_normal_tail (BS_EXTENT_SDS), reach = (high - low) / 2;

  return (BsRange){ fmax (bs_density_quantile (self, tail, FALSE), low - reach),
                    fmin (bs_density_quantile (self, tail, TRUE), high + reach) };
}

static void
landmarks (const BsDensity *self, GArray *marks)
{
  const GArray *found = ((const Cache *) self->cache)->landmarks;

  g_array_append_vals (marks, found->data, found->len);
}

/* The likelihood has no maximum, so this is the rule of thumb of Silverman (1986). */
static gboolean
fit (double *x, gsize n, double *values)
{
  double sd = gsl_stats_sd_m (x, 1, n, bs_mean (x, n));

  bs_sort (x, n);

  double quartiles =
      gsl_stats_quantile_from_sorted_data (x, 1, n, 0.75) - gsl_stats_quantile_from_sorted_data (x, 1, n, 0.25);
  values[BANDWIDTH] = 0.9 * (quartiles > 0 ? fmin (sd, quartiles / 1.34) : sd) * pow ((double) n, -0.2);
  return TRUE;
}

static const BsFamilyMethods methods = {
  .support = { -INFINITY, INFINITY },
  .prepare = prepare,
  .free_cache = free_cache,
  .log_pdf = log_pdf,
  .nearest_kernel = nearest_kernel,
  .cdf = cdf,
  .centre_spread = centre_spread,
  .extent = extent,
  .landmarks = landmarks,
  .fit = fit,
};

const BsFamily bs_family_kde = {
  .key = "kde",
  .label = N_ ("Kernel density"),
  .n_parameters = 1,
  .parameters = {
    { "bandwidth", N_ ("Bandwidth"), BS_ROLE_SCALE },
  },
  .from_samples = TRUE,
  .methods = &methods,
};
