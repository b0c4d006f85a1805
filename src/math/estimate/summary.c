#include "math/estimate/private.h"

#define LOG_PI 1.1447298858494001741L
#define LOG_TWO 0.69314718055994530942L

static BsReal
sum_about (const double *x, gsize n, BsReal centre)
{
  BsReal sum = 0;

  for (gsize i = 0; i < n; i++)
    sum += x[i] - centre;
  return sum;
}

static void
summarise_bernoulli (BsSummary *self, BsShape *shape, const double *x, gsize n)
{
  BsReal ones = sum_about (x, n, 0);

  shape->order[0] += ones;
  shape->order[1] += n - ones;
  shape->middle = ones / n;
  shape->spread = sqrtl ((ones + 1) * (n - ones + 1) / (n + 3)) / (n + 2);
}

/* The constant comes from the likelihood at its peak, because Σ log x! would swamp it when the counts are large. */
static void
summarise_poisson (BsSummary *self, BsShape *shape, const double *x, gsize n)
{
  BsReal total = sum_about (x, n, 0), peak = 0;
  double rate = (double) (total / n), small[256] = { 0 };

  for (gsize i = 0; i < n; i++)
    if (x[i] < (double) G_N_ELEMENTS (small))
      small[(int) x[i]]++;
    else
      peak += bs_likelihood_log_density (self->likelihood, x[i], rate, 0);
  for (guint k = 0; k < G_N_ELEMENTS (small); k++)
    if (small[k] > 0)
      peak += small[k] * bs_likelihood_log_density (self->likelihood, k, rate, 0);
  shape->order[0] += total;
  shape->rate = n;
  shape->middle = total / n;
  shape->spread = sqrtl (total + 1) / n;
  bs_shape_set_level (shape, rate, peak);
}

static void
summarise_exponential (BsSummary *self, BsShape *shape, const double *x, gsize n)
{
  shape->order[0] += n;
  shape->rate = sum_about (x, n, 0);
  if (shape->rate == 0)
    {
      shape->tail = -(double) n;
      return;
    }
  shape->middle = n / shape->rate;
  shape->spread = sqrtl (n) / shape->rate;
}

/* θ^−n from the largest observation on, and 0 below it. */
static void
summarise_uniform (BsSummary *self, BsShape *shape, const double *x, gsize n)
{
  for (gsize i = 0; i < n; i++)
    shape->support.low = fmax (shape->support.low, x[i]);
  shape->order[0] -= n;
  shape->tail = (double) n;
  shape->middle = shape->support.low;
  shape->spread = shape->middle / n;
}

/* Integrating σ out under the prior 1/σ leaves ½Γ(n/2)·(π Σ(x − θ)²)^(−n/2). */
static void
summarise_normal (BsSummary *self, BsShape *shape, const double *x, gsize n)
{
  BsReal mean = sum_about (x, n, 0) / n, squares = 0, half = n / 2.0L, sd = self->scale;
  int sign;

  /* A second pass takes out the rounding of the first. */
  mean += sum_about (x, n, mean) / n;
  for (gsize i = 0; i < n; i++)
    squares += (x[i] - mean) * (x[i] - mean);
  *shape = bs_shape_normal (mean, (sd > 0 ? sd : sqrtl (squares / n)) / sqrtl (n));
  if (sd > 0)
    {
      shape->constant = -half * (LOG_TWO + LOG_PI + 2 * logl (sd)) - squares / (2 * sd * sd);
      return;
    }
  shape->kernel = BS_KERNEL_STUDENT;
  shape->scale = sqrtl (squares / n);
  shape->weight = half;
  shape->tail = (double) n;
  shape->constant = lgammal_r (half, &sign) - LOG_TWO - half * (LOG_PI + logl (squares > 0 ? squares : n));
  self->sd_mle = (double) shape->scale;
}

static void
summarise_sums (BsSummary *self, BsShape *shape, const double *x, gsize n)
{
  gboolean cauchy = self->likelihood == &bs_likelihood_cauchy;
  BsSums *sums = (cauchy ? bs_sums_new_cauchy : bs_sums_new_laplace) (x, n, self->scale);

  shape->sums = sums;
  shape->kernel = cauchy ? BS_KERNEL_CAUCHY_SUM : BS_KERNEL_LAPLACE_SUM;
  shape->middle = ((BsReal) sums->sorted[(n - 1) / 2] + sums->sorted[n / 2]) / 2;
  shape->spread = self->scale * sqrtl ((cauchy ? 2.0L : 1.0L) / n);
  shape->constant = -(n * (logl (self->scale) + (cauchy ? LOG_PI : LOG_TWO)));
  if (!cauchy)
    {
      shape->constant -= (sums->running[0] + sums->running[n]) / self->scale;
      return;
    }
  shape->tail = 2.0 * (double) n;

  BsShape flat = bs_shape_flat ();
  BsProduct joint = bs_product_make (&flat, shape);
  g_autoptr (GArray) nodes = bs_product_survey (&joint, BS_SURVEY_MODE);
  shape->middle = bs_product_mode (&joint, nodes, TRUE, &self->mle_tied);
}

static gboolean
check (const BsLikelihood *likelihood, double scale, const double *x, gsize n, GError **error)
{
  if (likelihood->scale_key && !(scale >= BS_MIN_SCALE && scale <= BS_MAX_NUMBER)
      && !(scale == 0 && likelihood->scale_optional))
    return bs_fail (error, _ ("The likelihood’s “%s” must be between 1e-100 and 1e100."), likelihood->scale_key);
  for (gsize i = 0; i < n; i++)
    {
      const char *reason = bs_likelihood_check (likelihood, x[i]);

      if (reason)
        /* Translators: %s is a whole sentence that gives the reason. */
        return bs_fail (error, _ ("Number %zu of “observations” cannot be used. %s"), i + 1, reason);
    }
  return TRUE;
}

BsSummary *
bs_summary_new (const BsLikelihood *likelihood, double scale, const double *observations, gsize count, GError **error)
{
  if (!check (likelihood, scale, observations, count, error))
    return NULL;

  BsSummary *self = g_atomic_rc_box_new (BsSummary);
  BsShape *shape = g_new (BsShape, 1);
  *self = (BsSummary){ likelihood, likelihood->scale_key ? scale : 0, count, NAN, NAN, .shape = shape };
  *shape = bs_shape_flat ();
  shape->support = likelihood->theta_range;
  if (count == 0)
    return self;

  shape->tail = INFINITY;
  if (likelihood == &bs_likelihood_bernoulli)
    summarise_bernoulli (self, shape, observations, count);
  else if (likelihood == &bs_likelihood_poisson)
    summarise_poisson (self, shape, observations, count);
  else if (likelihood == &bs_likelihood_exponential)
    summarise_exponential (self, shape, observations, count);
  else if (likelihood == &bs_likelihood_normal)
    summarise_normal (self, shape, observations, count);
  else if (likelihood == &bs_likelihood_uniform)
    summarise_uniform (self, shape, observations, count);
  else
    summarise_sums (self, shape, observations, count);
  self->mle = shape->tail > 0 ? bs_real_or_nan (shape->middle) : NAN;
  return self;
}

static void
clear (BsSummary *self)
{
  bs_sums_free (self->shape->sums);
  g_free (self->shape);
}

BS_DEFINE_SHARED (BsSummary, bs_summary, clear)

double
bs_summary_scale_at (const BsSummary *self, double theta)
{
  return bs_summary_lacks_scale (self) && self->count ? hypot (self->sd_mle, theta - self->mle) : self->scale;
}

double
bs_summary_log_likelihood (const BsSummary *self, double theta)
{
  return bs_shape_log (self->shape, theta);
}

static gboolean
in_range (const BsSummary *self, double theta)
{
  return isfinite (theta) && theta >= self->likelihood->theta_range.low && theta <= self->likelihood->theta_range.high;
}

double
bs_summary_log_term (const BsSummary *self, double x, double theta)
{
  double scale = bs_summary_scale_at (self, theta);

  if (!in_range (self, theta))
    return -INFINITY;
  if (bs_summary_lacks_scale (self) && scale == 0)
    return INFINITY;
  return bs_likelihood_log_density (self->likelihood, x, theta, scale);
}

/* At the best SD s, the n terms sum to −n (1 + log 2πs²) / 2. */
double
bs_summary_sum_of_terms (const BsSummary *self, double theta)
{
  if (!bs_summary_lacks_scale (self) || !self->count || !in_range (self, theta))
    return bs_summary_log_likelihood (self, theta);
  return -(double) self->count * ((double) (1 + LOG_TWO + LOG_PI) / 2 + log (bs_summary_scale_at (self, theta)));
}

double
bs_summary_density (const BsSummary *self, double x, double theta)
{
  double log_term = bs_summary_log_term (self, x, theta);

  return log_term == INFINITY ? 0 : exp (log_term);
}
