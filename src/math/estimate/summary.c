#include "math/estimate/private.h"
#include "math/families/family.h"

#define LOG_PI 1.1447298858494001741
#define LOG_TWO 0.69314718055994530942
/* A smaller sum of squares may have underflowed, and is taken again in this unit. */
#define TINY 0x1p-700

static BsPair
add_up (const double *x, gsize n)
{
  BsPair sum = { 0 };

  for (gsize i = 0; i < n; i++)
    bs_pair_accumulate (&sum, x[i]);
  return bs_exact_sum (sum.high, sum.low);
}

/* Σ (x − mean)², in units of the square of `unit`. */
static double
add_up_squares (const double *x, gsize n, BsPair mean, double unit)
{
  BsPair sum = { 0 };

  for (gsize i = 0; i < n; i++)
    {
      double z = ((x[i] - mean.high) - mean.low) * (1 / unit);

      bs_pair_accumulate (&sum, z * z);
    }
  return bs_pair_value (sum);
}

void
bs_summarise_bernoulli (BsSummary *self, BsShape *shape, const double *x, gsize n)
{
  double ones = 0;

  for (gsize i = 0; i < n; i++)
    ones += x[i];
  shape->order[0] += ones;
  shape->order[1] += n - ones;
  shape->middle = ones / n;
  shape->spread = sqrt ((ones + 1) * (n - ones + 1) / (n + 3)) / (n + 2);
}

/* The constant comes from the likelihood at its peak, because Σ log x! would swamp it when the counts are large. */
void
bs_summarise_poisson (BsSummary *self, BsShape *shape, const double *x, gsize n)
{
  BsPair peak = { 0 };
  double total = add_up (x, n).high, rate = total / n, small[256] = { 0 };

  for (gsize i = 0; i < n; i++)
    if (x[i] < (double) G_N_ELEMENTS (small))
      small[(int) x[i]]++;
    else
      bs_pair_accumulate (&peak, bs_likelihood_log_density (self->likelihood, x[i], rate, 0));
  for (guint k = 0; k < G_N_ELEMENTS (small); k++)
    if (small[k] > 0)
      bs_pair_accumulate (&peak, small[k] * bs_likelihood_log_density (self->likelihood, k, rate, 0));
  shape->order[0] += total;
  shape->rate = n;
  shape->middle = rate;
  shape->spread = sqrt (total + 1) / n;
  bs_shape_set_level (shape, rate, bs_pair_value (peak));
}

void
bs_summarise_exponential (BsSummary *self, BsShape *shape, const double *x, gsize n)
{
  shape->order[0] += n;
  shape->rate = add_up (x, n).high;
  if (shape->rate == 0)
    {
      shape->tail = -(double) n;
      return;
    }
  shape->middle = n / shape->rate;
  shape->spread = sqrt (n) / shape->rate;
}

/* θ^−n from the largest observation on, and 0 below it. */
void
bs_summarise_uniform (BsSummary *self, BsShape *shape, const double *x, gsize n)
{
  for (gsize i = 0; i < n; i++)
    shape->support.low = fmax (shape->support.low, x[i]);
  shape->order[0] -= n;
  shape->tail = (double) n;
  shape->middle = shape->support.low;
  shape->spread = shape->middle / n;
}

/* Integrating σ out under the prior 1/σ leaves ½Γ(n/2)·(π Σ(x − θ)²)^(−n/2). */
void
bs_summarise_normal (BsSummary *self, BsShape *shape, const double *x, gsize n)
{
  double count = (double) n, half = count / 2, sd = self->scale;
  BsPair mean = bs_pair_divide (add_up (x, n), bs_pair (count));
  double unit = 1, squares = add_up_squares (x, n, mean, unit);

  if (squares < TINY)
    squares = add_up_squares (x, n, mean, unit = TINY);

  double spread = sqrt (squares / count) * unit;
  *shape = bs_shape_normal (mean.high, (sd > 0 ? sd : spread) / sqrt (count));
  shape->centre = mean;
  if (sd > 0)
    {
      shape->constant = -half * (LOG_TWO + LOG_PI + 2 * log (sd)) - squares * (unit / sd) * (unit / sd) / 2;
      return;
    }
  shape->kernel = BS_KERNEL_STUDENT;
  shape->scale = self->sd_mle = spread;
  shape->weight = half;
  shape->tail = count;
  shape->constant =
      lgammafn (half) - LOG_TWO - half * (LOG_PI + (squares > 0 ? log (squares) + 2 * log (unit) : log (count)));
}

void
bs_summarise_sums (BsSummary *self, BsShape *shape, const double *x, gsize n)
{
  gboolean cauchy = self->likelihood == &bs_likelihood_cauchy;
  BsSums *sums = (cauchy ? bs_sums_new_cauchy : bs_sums_new_laplace) (x, n, self->scale);

  shape->sums = sums;
  shape->kernel = cauchy ? BS_KERNEL_CAUCHY_SUM : BS_KERNEL_LAPLACE_SUM;
  shape->middle = (sums->sorted[(n - 1) / 2] + sums->sorted[n / 2]) / 2;
  shape->spread = self->scale * sqrt ((cauchy ? 2.0 : 1.0) / n);
  shape->constant = -(n * (log (self->scale) + (cauchy ? LOG_PI : LOG_TWO)));
  if (!cauchy)
    {
      shape->constant -= (sums->running[0] + sums->running[n]) / self->scale;
      return;
    }
  shape->constant += sums->at_median.value;
  shape->tail = 2.0 * (double) n;

  BsShape flat = bs_shape_flat ();
  BsProduct joint = bs_product_make (&flat, shape);
  g_autoptr (GArray) nodes = bs_product_survey (&joint, BS_SURVEY_MODE);
  shape->middle = bs_product_mode (&joint, nodes, TRUE, &self->mle_tied);
}

BsSummary *
bs_summary_new (const BsLikelihood *likelihood, double scale, const double *observations, gsize count)
{
  BsSummary *self = g_atomic_rc_box_new (BsSummary);
  BsShape *shape = g_new (BsShape, 1);
  *self = (BsSummary){ likelihood, likelihood->scale_key ? scale : 0, count, NAN, NAN, .shape = shape };
  *shape = bs_shape_flat ();
  shape->support = likelihood->theta_range;
  if (count == 0)
    return self;

  shape->tail = INFINITY;
  likelihood->methods->summarise (self, shape, observations, count);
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
  return -(double) self->count * ((1 + LOG_TWO + LOG_PI) / 2 + log (bs_summary_scale_at (self, theta)));
}

double
bs_summary_density (const BsSummary *self, double x, double theta)
{
  double log_term = bs_summary_log_term (self, x, theta);

  return log_term == INFINITY ? 0 : exp (log_term);
}
