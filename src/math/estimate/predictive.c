/* The posterior predictive, ∫ p(x|θ) p(θ|data) dθ. Where the posterior's panels are narrow beside p(x|θ), they are
 * boiled down to a few weighted points that serve every x. A wide panel is split afresh round each x. */
#include "math/estimate/private.h"
#include "math/families/family.h"

#define NEGLIGIBLE 1e-8
/* To one width of p(x|θ). */
#define BINS 16
/* Where the SD is a smaller share of the mean, two terms of a series give the moments of 1/θ. */
#define NARROW 1e-5

typedef struct
{
  double theta, probability;
} Atom;

typedef struct
{
  BsSlice panel;
  double theta[BS_RULE_SIZE], probability[BS_RULE_SIZE];
} WidePanel;

typedef struct
{
  const BsSummary *summary;
  const BsIntegral *integral;
  GArray *atoms, *wide;
  double start, moments[3]; /* Of the bin that is being filled, about its start. */
  double x, log_norm;
} Predictor;

/* How far θ can move before p(x|θ) changes much. Laplace's kink takes finer steps than its scale. */
static double
kernel_width (const BsSummary *summary, double theta)
{
  if (summary->likelihood == &bs_likelihood_poisson)
    return sqrt (theta + 1);
  if (summary->likelihood == &bs_likelihood_exponential)
    return theta / 2;
  return bs_summary_scale_at (summary, theta) / (summary->likelihood == &bs_likelihood_laplace ? 6 : 1);
}

/* With the scale integrated out, x given θ and the observations has Student's t distribution. */
static double
kernel (const Predictor *self, double theta)
{
  const BsSummary *summary = self->summary;

  if (!bs_summary_lacks_scale (summary))
    return exp (self->log_norm + summary->likelihood->methods->log_kernel (self->x, theta, summary->scale));

  double scale = bs_summary_scale_at (summary, theta), z = (self->x - theta) / scale, n = (double) summary->count;
  return scale > 0 ? exp (self->log_norm - (n + 1) / 2 * log1p (z * z / n)) / scale : 0;
}

/* Two atoms keep the bin's mass, mean and variance. */
static void
close_bin (Predictor *self)
{
  if (self->moments[0] > 0)
    {
      double mean = self->moments[1] / self->moments[0], variance = self->moments[2] / self->moments[0] - mean * mean;
      double sd = MIN (sqrt (MAX (variance, 0)), self->start + mean - self->summary->likelihood->theta_range.low);
      Atom pair[] = { { self->start + mean - sd, self->moments[0] / 2 },
                      { self->start + mean + sd, self->moments[0] / 2 } };

      g_array_append_vals (self->atoms, pair, 2);
    }
  memset (self->moments, 0, sizeof self->moments);
}

static void
add_to_bin (Predictor *self, double theta, double probability, double variance)
{
  if (self->moments[0] == 0 || theta - self->start > kernel_width (self->summary, self->start) / BINS)
    {
      close_bin (self);
      self->start = theta;
    }
  self->moments[0] += probability;
  self->moments[1] += probability * (theta - self->start);
  self->moments[2] += probability * ((theta - self->start) * (theta - self->start) + variance);
}

static void
add_panel (Predictor *self, const BsSlice *panel)
{
  double probability = bs_wide_ratio (panel->mass, self->integral->mass), mean = panel->anchor + panel->mean;
  WidePanel wide = { *panel };

  if (probability < NEGLIGIBLE || panel->order < 0
      || !(fabs (panel->anchor) + fabs (panel->from) + fabs (panel->to) < 1e150))
    return;
  double width = (panel->to - panel->from) / kernel_width (self->summary, mean);
  if (!(width * BINS > 1) || panel->order > 0)
    {
      add_to_bin (self, mean, probability, panel->sd * panel->sd);
      return;
    }
  bs_integral_atoms (self->integral, panel, wide.theta, wide.probability);
  if (width > 2)
    g_array_append_val (self->wide, wide);
  for (guint i = 0; i < BS_RULE_SIZE && width <= 2; i++)
    add_to_bin (self, wide.theta[i], wide.probability[i], 0);
}

/* `sampled` holds the panel's atoms, or is NULL. */
static double
integrate (const Predictor *self, const BsSlice *panel, const WidePanel *sampled)
{
  const BsLikelihood *likelihood = self->summary->likelihood;
  double peak = likelihood == &bs_likelihood_exponential ? 1 / self->x : self->x, sum = 0;
  double offset = peak - panel->anchor, distance = MAX (panel->from - offset, offset - panel->to);
  double width = panel->to - panel->from, reach = kernel_width (self->summary, peak);
  BsSlice halves[] = { *panel, *panel };
  WidePanel fresh;

  /* Where the kernel is far below its peak even at the nearer end, the panel adds nothing. */
  if (distance > 0 && isfinite (peak) && likelihood != &bs_likelihood_cauchy && !bs_summary_lacks_scale (self->summary)
      && kernel (self, panel->anchor + (offset < panel->from ? panel->from : panel->to))
             < NEGLIGIBLE * kernel (self, peak))
    return 0;
  halves[0].to = halves[1].from = distance < 0 ? offset : panel->from + width / 2;
  if ((width > 4 * MAX (reach, distance) || (distance < 0 && likelihood == &bs_likelihood_laplace))
      && halves[0].to > panel->from && halves[0].to < panel->to)
    return integrate (self, &halves[0], NULL) + integrate (self, &halves[1], NULL);
  if (!sampled)
    {
      bs_integral_atoms (self->integral, panel, fresh.theta, fresh.probability);
      sampled = &fresh;
    }
  for (guint i = 0; i < BS_RULE_SIZE; i++)
    sum += sampled->probability[i] * kernel (self, sampled->theta[i]);
  return sum;
}

static double
chance_of_zero (const BsIntegral *integral)
{
  return (1 - integral->mean.high) - integral->mean.low;
}

static double
predict (Predictor *self, double x)
{
  const BsSummary *summary = self->summary;
  double sum = 0;

  if (bs_likelihood_check (summary->likelihood, x))
    return 0;
  if (summary->likelihood == &bs_likelihood_bernoulli)
    return x == 1 ? self->integral->mean.high : chance_of_zero (self->integral);
  self->x = x;
  self->log_norm = bs_summary_lacks_scale (summary) ? dt (0, (double) summary->count, TRUE)
                                                    : summary->likelihood->methods->log_norm (x, summary->scale);
  for (guint i = 0; i < self->atoms->len; i++)
    {
      const Atom *atom = &g_array_index (self->atoms, Atom, i);
      sum += atom->probability * kernel (self, atom->theta);
    }
  for (guint i = 0; i < self->wide->len; i++)
    {
      const WidePanel *wide = &g_array_index (self->wide, WidePanel, i);
      sum += integrate (self, &wide->panel, wide);
    }
  return sum;
}

/* ∫ p(θ|data)/θ dθ over the part of a panel above `x`, in pieces over which 1/θ is nearly a polynomial. */
static double
uniform_share (const BsIntegral *integral, BsSlice panel, double x)
{
  double theta[BS_RULE_SIZE], probability[BS_RULE_SIZE], sum = 0;
  double end = panel.to;

  panel.from = MAX (panel.from, MAX (x - panel.anchor, (panel.anchor + end) * NEGLIGIBLE - panel.anchor));
  for (; panel.from < end && panel.order == 0; panel.from = panel.to)
    {
      panel.to = MIN (end, 8 * (panel.anchor + panel.from) - panel.anchor);
      bs_integral_atoms (integral, &panel, theta, probability);
      for (guint i = 0; i < BS_RULE_SIZE; i++)
        sum += probability[i] / theta[i];
    }
  return sum;
}

/* Only the θ above x can give it, each with density 1/θ. */
static void
predict_uniform (const BsIntegral *integral, const double *x, gsize n, double *density)
{
  memset (density, 0, n * sizeof *density);
  for (guint p = 0; p < integral->panels->len; p++)
    {
      const BsSlice *panel = &g_array_index (integral->panels, BsSlice, p);
      double whole = uniform_share (integral, *panel, 0);

      for (gsize i = 0; i < n; i++)
        if (x[i] >= 0)
          density[i] += x[i] <= panel->anchor + panel->from ? whole : uniform_share (integral, *panel, x[i]);
    }
}

gboolean
bs_posterior_predict (const BsPosterior *self, const double *x, gsize n, double *density)
{
  g_autoptr (GArray) atoms = g_array_new (FALSE, FALSE, sizeof (Atom));
  g_autoptr (GArray) wide = g_array_new (FALSE, FALSE, sizeof (WidePanel));
  Predictor predictor = { self->summary, &self->internal->integral, atoms, wide };
  const GArray *panels = predictor.integral->panels;

  if (!self->integrated || (bs_summary_lacks_scale (self->summary) && self->summary->count == 0))
    return FALSE;
  if (self->summary->likelihood == &bs_likelihood_uniform)
    {
      predict_uniform (predictor.integral, x, n, density);
      return TRUE;
    }
  for (guint i = 0; i < panels->len && self->summary->likelihood != &bs_likelihood_bernoulli; i++)
    add_panel (&predictor, &g_array_index (panels, BsSlice, i));
  close_bin (&predictor);
  for (gsize i = 0; i < n; i++)
    density[i] = predict (&predictor, x[i]);
  return TRUE;
}

/* The posterior mean of θ^−power: the ratio of two integrals, and so of two densities at any one point, in which
 * no large constants cancel. */
static double
inverse_moment (const BsPosterior *self, int power)
{
  BsProduct joint = bs_product_make (&self->internal->prior, self->summary->shape);

  joint.prior.order[0] -= power;
  joint.tail += power;
  if (!bs_product_is_proper (&joint))
    return NAN;
  if (self->sd < NARROW * self->mean)
    return pow (self->mean, -power) * (1 + power * (power + 1) / 2.0 * pow (self->sd / self->mean, 2));

  g_autoptr (GArray) nodes = bs_product_survey (&joint, BS_SURVEY_MASS);
  BsIntegral integral = bs_integral_make (&joint, nodes, 1);
  double at = bs_posterior_quantile (self, 0.5);
  /* The median can round to a pole. */
  if (!isfinite (bs_posterior_log_density (self, at)))
    at = self->mean;
  double log_ratio = bs_posterior_log_density (self, at) - bs_integral_log_density (&integral, at) - power * log (at);
  g_array_unref (integral.panels);
  return bs_integral_exists (&integral) ? bs_real_or_nan (exp (log_ratio)) : NAN;
}

/* The root of the posterior mean of the noise's variance. Given θ, an unknown σ² has the mean Σ(x − θ)²/(n − 2). */
static double
noise_sd (const BsPosterior *self)
{
  const BsSummary *summary = self->summary;
  double n = (double) summary->count;

  if (bs_summary_lacks_scale (summary))
    return n > 2 ? sqrt (n / (n - 2)) * hypot (bs_summary_scale_at (summary, self->mean), self->sd) : NAN;
  return summary->likelihood == &bs_likelihood_laplace ? M_SQRT2 * summary->scale : summary->scale;
}

/* By the laws of total expectation and total variance. */
void
bs_posterior_predict_moments (const BsPosterior *self, double *mean, double *sd)
{
  const BsLikelihood *likelihood = self->summary->likelihood;

  *mean = self->mean;
  if (!self->integrated || likelihood == &bs_likelihood_cauchy
      || (bs_summary_lacks_scale (self->summary) && self->summary->count < 2))
    *mean = *sd = NAN;
  else if (likelihood == &bs_likelihood_bernoulli)
    *sd = sqrt (self->mean * chance_of_zero (&self->internal->integral));
  else if (likelihood == &bs_likelihood_poisson)
    *sd = hypot (sqrt (self->mean), self->sd);
  else if (likelihood == &bs_likelihood_uniform)
    {
      *mean = self->mean / 2;
      *sd = hypot (*mean, self->sd) / M_SQRT_3;
    }
  else if (likelihood == &bs_likelihood_exponential)
    {
      *mean = inverse_moment (self, 1);
      *sd = sqrt (2 * inverse_moment (self, 2) - *mean * *mean);
    }
  else
    *sd = hypot (noise_sd (self), self->sd);
}
