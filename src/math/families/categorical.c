/* One probability an outcome. x is the outcome's index. */
#include "math/families/family.h"

/* The cache holds P(X ≤ i) for every outcome and then P(X > i), each summed from its own end. */
static gboolean
prepare (BsDensity *self, GError **error)
{
  guint n = self->n_values;
  double sum = 0;

  for (guint i = 0; i < n; i++)
    {
      if (!(self->values[i] >= 0))
        return bs_fail (error, _ ("“probabilities” must be 0 or more, but one is %.15g"), self->values[i]);
      sum += self->values[i];
    }
  if (!(fabs (sum - 1) <= 0.025 + 1e-12))
    return bs_fail (error, _ ("“probabilities” must sum to 1, but sum to %.12g"), sum);
  bs_normalise (self->values, n, 1, sum);
  self->support.high = n - 1;

  double *below = self->cache = g_new0 (double, 2 * (gsize) n), *above = below + n;
  for (guint i = 0; i < n; i++)
    below[i] = (i ? below[i - 1] : 0) + self->values[i];
  for (guint i = n - 1; i > 0; i--)
    above[i - 1] = above[i] + self->values[i];
  return TRUE;
}

static double
log_pdf (const BsDensity *self, double x)
{
  return log (self->values[(guint) x]);
}

static double
cdf (const BsDensity *self, double x, gboolean upper)
{
  return ((const double *) self->cache)[(upper ? self->n_values : 0) + (guint) x];
}

static void
centre_spread (const BsDensity *self, double *centre, double *spread)
{
  double mean = 0, variance = 0;

  for (guint i = 0; i < self->n_values; i++)
    mean += self->values[i] * i;
  for (guint i = 0; i < self->n_values; i++)
    variance += self->values[i] * (i - mean) * (i - mean);
  *centre = mean;
  *spread = sqrt (variance);
}

static BsRange
extent (const BsDensity *self)
{
  return self->support;
}

static void
landmarks (const BsDensity *self, GArray *marks)
{
  for (guint i = 0; i < self->n_values; i++)
    bs_append_double (marks, i);
}

static const BsFamilyMethods methods = {
  .support = { 0, INFINITY },
  .prepare = prepare,
  .log_pdf = log_pdf,
  .cdf = cdf,
  .centre_spread = centre_spread,
  .extent = extent,
  .landmarks = landmarks,
};

const BsFamily bs_family_categorical = {
  .key = "categorical",
  .label = N_ ("Categorical"),
  .domain = BS_DOMAIN_CATEGORY,
  .layout = BS_LAYOUT_OUTCOMES,
  .estimator = BS_ESTIMATOR_FREQUENCIES,
  .one_pass_fit = TRUE,
  .methods = &methods,
};
