#include "math/estimate/private.h"

#include "math/numeric/sort.h"

#include <float.h>

/* Of a Laplace likelihood's many kinks, about this many become landmarks. */
#define MAX_KINKS 200
#define BODY_STEPS 8 /* Landmarks at equal steps across the posterior's own range. */
/* A smaller mass may be the difference of two near tails, or underflow, and is integrated instead. */
#define LEAST_MASS 1e-4
/* A log evidence is not given if the rounding of the mean could move it by more than this share. */
#define MAX_DOUBT 1e-6

gboolean
bs_prior_check (const BsDensity *prior, const BsLikelihood *likelihood, GError **error)
{
  if (prior->family->domain != BS_DOMAIN_CONTINUOUS || prior->n_features != 1)
    return bs_fail (error, _ ("The “prior” must be a continuous density of one feature."));

  BsRange support = bs_density_support (prior), range = likelihood->theta_range;
  /* A drawn curve can have a gap. The mass of another family may just be too small for a double. */
  gboolean in_gap = prior->family->layout == BS_LAYOUT_POINTS && bs_density_mass (prior, range.low, range.high) == 0;
  if (MAX (support.low, range.low) < MIN (support.high, range.high) && !in_gap)
    return TRUE;
  return bs_fail (error, isinf (range.high) ? _ ("The “prior” has no mass above 0, where θ must lie.")
                                            : _ ("The “prior” has no mass between 0 and 1, where θ must lie."));
}

static BsShape
cut_prior (const BsDensity *density, BsRange range, gboolean *normalised)
{
  BsShape prior = bs_shape_of_prior (density), window = bs_shape_flat ();

  window.support = range;
  BsProduct joint = bs_product_make (&prior, &window);
  gboolean whole = prior.support.low >= range.low && prior.support.high <= range.high;
  prior.support = joint.support;
  if (!density || whole)
    return prior;

  double mass = bs_density_mass (density, range.low, range.high);
  if (mass > LEAST_MASS)
    {
      bs_shape_divide (&prior, log (mass));
      return prior;
    }

  g_autoptr (GArray) nodes = bs_product_survey (&joint, BS_SURVEY_MASS);
  BsIntegral integral = bs_integral_make (&joint, nodes, 1);
  bs_shape_divide (&prior, bs_integral_exists (&integral) ? bs_integral_log_mass (&integral) : 0);
  *normalised = bs_integral_exists (&integral);
  g_array_unref (integral.panels);
  return prior;
}

static void
include (BsRange *range, double low, double high)
{
  if (isfinite (low) && isfinite (high))
    *range = (BsRange){ MIN (range->low, low), MAX (range->high, high) };
}

/* Cuts a range to `limits`, and opens one that is empty or too narrow for doubles. */
static BsRange
make_drawable (BsRange range, BsRange limits)
{
  limits = (BsRange){ MAX (limits.low, -1e300), MIN (limits.high, 1e300) };
  if (range.low > range.high)
    range = (BsRange){ -1, 1 };
  range = (BsRange){ CLAMP (range.low, limits.low, limits.high), CLAMP (range.high, limits.low, limits.high) };

  double least = range.low == range.high ? MAX (fabs (range.low), 1) : 1024 * DBL_EPSILON * fabs (range.low);
  if (range.high - range.low >= least)
    return range;
  return (BsRange){ MAX (range.low - least, limits.low), MIN (range.high + least, limits.high) };
}

static void
choose_ranges (BsPosterior *self)
{
  const BsShape *likelihood = self->summary->shape;
  BsRange limits = self->summary->likelihood->theta_range, range = { INFINITY, -INFINITY };
  double margin = 0.4 * (self->interval.high - self->interval.low), reach = 3.5 * likelihood->spread;

  include (&range, self->interval.low - margin, self->interval.high + margin);
  self->own_range = make_drawable (range, limits);
  include (&range, self->map, self->map);
  include (&range, self->summary->mle - reach, self->summary->mle + reach);
  /* The likelihood's fall to 0 below the largest observation belongs in the picture. */
  if (self->summary->likelihood == &bs_likelihood_uniform)
    include (&range, 0.9 * self->summary->mle, self->summary->mle);
  if (self->prior && isinf (limits.high))
    {
      BsRange extent = bs_density_extent (self->prior);
      include (&range, extent.low, extent.high);
    }
  self->range = isfinite (limits.high) ? limits : make_drawable (range, limits);
  if (!isfinite (margin))
    self->own_range = self->range;
}

static void
choose_landmarks (BsPosterior *self, const GArray *nodes)
{
  g_autoptr (GArray) points = g_array_new (FALSE, FALSE, sizeof (double));
  BsRange body = self->own_range;

  for (guint i = 0; i < nodes->len; i++)
    {
      const BsSurveyNode *node = &g_array_index (nodes, BsSurveyNode, i);
      double at = node->at;

      if (isfinite (at) && (node->landmark || node->peak || i % (nodes->len / MAX_KINKS + 1) == 0))
        g_array_append_val (points, at);
    }
  for (guint i = 0; i <= BODY_STEPS; i++)
    bs_append_double (points, body.low + (body.high - body.low) * i / BODY_STEPS);

  guint count = points->len;
  self->landmarks = g_array_steal (points, NULL);
  bs_sort (self->landmarks, count);
  for (guint i = 0; i < count; i++)
    if (i == 0 || self->landmarks[i] > self->landmarks[self->n_landmarks - 1])
      self->landmarks[self->n_landmarks++] = self->landmarks[i];
}

/* A symmetric posterior's mean is its mode, or 0, and not the rounding of the quadrature. */
static double
tidy_mean (const BsIntegral *integral, double map)
{
  double noise = 1e-14 * integral->sd, mean = integral->mean.high;

  if (integral->joint.support.low < 0 && fabs (mean - map) < noise)
    return map;
  return integral->joint.support.low < 0 && fabs (mean) < noise ? 0 : bs_real_or_nan (mean);
}

/* Where the constants would cancel, the evidence is prior times likelihood over posterior, at any one point
 * (Chib 1995). */
static double
find_log_evidence (const BsPosterior *self)
{
  const BsShape *prior = &self->internal->prior, *likelihood = self->summary->shape;
  double plain = bs_real_or_nan (bs_integral_log_mass (&self->internal->integral));

  if (!bs_shape_is_steep (prior) && !bs_shape_is_steep (likelihood))
    return plain;

  double at_mean = bs_shape_log (prior, self->mean) + bs_shape_log (likelihood, self->mean)
                   - bs_posterior_log_density (self, self->mean);
  double evidence = isfinite (at_mean) ? at_mean : plain, doubt = pow (DBL_EPSILON * self->mean / self->sd, 2);
  return doubt > MAX_DOUBT * fmax (fabs (evidence), 1) ? NAN : evidence;
}

/* Only the prior and the likelihood are left to draw. */
static void
leave_impossible (BsPosterior *self)
{
  BsShape flat = bs_shape_flat ();
  BsProduct prior = bs_product_make (&self->internal->prior, &flat);
  g_autoptr (GArray) nodes = bs_product_landmarks (&prior);

  self->internal->integral =
      (BsIntegral){ .joint.support = { INFINITY, -INFINITY }, .panels = g_array_new (FALSE, FALSE, sizeof (BsSlice)) };
  self->map = self->mean = self->sd = self->interval.low = self->interval.high = self->log_evidence = NAN;
  choose_ranges (self);
  choose_landmarks (self, nodes);
}

BsPosterior *
bs_posterior_new (BsSummary *summary, BsDensity *prior)
{
  BsPosterior *self = g_atomic_rc_box_new0 (BsPosterior);
  self->summary = bs_summary_ref (summary);
  self->prior = bs_density_ref (prior);
  self->internal = g_new (BsPosteriorPrivate, 1);
  gboolean normalised = TRUE;
  self->internal->prior = cut_prior (prior, summary->likelihood->theta_range, &normalised);

  BsProduct joint = bs_product_make (&self->internal->prior, summary->shape);
  self->impossible = bs_product_is_empty (&joint);
  if (self->impossible)
    {
      leave_impossible (self);
      return self;
    }

  g_autoptr (GArray) nodes = bs_product_survey (&joint, BS_SURVEY_MASS);
  self->map = bs_product_mode (&joint, nodes, summary->count > 0, &self->map_tied);
  self->internal->integral = bs_integral_make (&joint, nodes, 1);

  const BsIntegral *integral = &self->internal->integral;
  self->proper = bs_product_is_proper (&joint);
  self->integrated = bs_integral_exists (integral);
  self->mean = self->integrated && integral->n_moments > 1 ? tidy_mean (integral, self->map) : NAN;
  self->sd = self->integrated && integral->n_moments > 2 ? bs_real_or_nan (integral->sd) : NAN;
  self->interval =
      (BsRange){ bs_posterior_quantile (self, BS_INTERVAL_TAIL), bs_posterior_quantile (self, 1 - BS_INTERVAL_TAIL) };
  self->log_evidence = !self->integrated || !normalised ? NAN : summary->count ? find_log_evidence (self) : 0;
  choose_ranges (self);
  choose_landmarks (self, nodes);
  return self;
}

static void
clear (BsPosterior *self)
{
  g_array_unref (self->internal->integral.panels);
  g_free (self->internal);
  g_free (self->landmarks);
  bs_density_unref (self->prior);
  bs_summary_unref (self->summary);
}

BS_DEFINE_SHARED (BsPosterior, bs_posterior, clear)

double
bs_posterior_log_prior (const BsPosterior *self, double theta)
{
  return bs_shape_log (&self->internal->prior, theta);
}

double
bs_posterior_log_density (const BsPosterior *self, double theta)
{
  return bs_integral_log_density (&self->internal->integral, theta);
}

double
bs_posterior_quantile (const BsPosterior *self, double p)
{
  return bs_integral_quantile (&self->internal->integral, p);
}
