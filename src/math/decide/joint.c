#include "math/decide/joint.h"

#include "math/decide/far.h"

#include <float.h>

/* Below this log density, differences of log densities start to lose the twelfth digit. */
#define FAR_LOG_DENSITY (-1e4)
/* Covers the rounding in a log density whose scale is as far from 1 as is allowed. */
#define LEAST_NOISE 1e-13
/* A sum of costs times shares above this has lost nothing to underflow. */
#define SAFE_SUM 1e-190
#define LOG_UNDERFLOW (-746)

void
bs_weights_init (BsWeights *self, const BsClasses *classes)
{
  self->classes = classes;
  self->n = classes->n;
  self->n_actions = classes->n + (classes->can_reject ? 1 : 0);
  self->zero_one = bs_classes_has_zero_one_loss (classes);
  self->reject_cost = bs_classes_reject_cost (classes);
  for (guint j = 0; j < classes->n; j++)
    self->log_priors[j] = log (classes->priors[j]);
}

void
bs_joint_normalise (BsJoint *self, guint n)
{
  self->peak = -INFINITY;
  for (guint j = 0; j < n; j++)
    self->peak = MAX (self->peak, self->log[j]);
  self->size = fabs (self->peak);
  self->empty = self->peak == -INFINITY;
  self->has_shares = FALSE;
  if (!self->empty)
    for (guint j = 0; j < n; j++)
      self->log[j] -= self->peak;
}

/* The posterior is its limit at `x`: the strongest poles share it as they do right beside it. */
static void
weigh_poles (BsJoint *self, const BsWeights *weights, const double *log_priors, double x)
{
  double orders[BS_MAX_CLASSES], least_order = INFINITY;

  for (guint j = 0; j < weights->n; j++)
    {
      const BsDensity *density = weights->classes->densities[j];
      gboolean at_high_end = x == density->support.high;
      double beside = bs_just_inside (x, at_high_end ? density->support.low : density->support.high);

      orders[j] = self->log[j] == INFINITY ? density->end_orders[at_high_end] : INFINITY;
      least_order = MIN (least_order, orders[j]);
      self->log[j] = log_priors[j] + MIN (bs_density_log_pdf (density, beside), DBL_MAX);
    }
  for (guint j = 0; j < weights->n; j++)
    if (orders[j] > least_order)
      self->log[j] = -INFINITY;
  bs_joint_normalise (self, weights->n);
  self->peak = INFINITY;
}

static void
weigh (BsJoint *self, const BsWeights *weights, const double *log_priors, const double *x,
       const double *log_likelihoods)
{
  double largest = -INFINITY, reference, size;

  for (guint j = 0; j < weights->n; j++)
    {
      self->log[j] = log_priors[j] == -INFINITY ? -INFINITY : log_likelihoods[j];
      largest = MAX (largest, self->log[j]);
    }
  if (largest == INFINITY)
    {
      weigh_poles (self, weights, log_priors, *x);
      return;
    }

  reference = size = 0;
  if (largest < FAR_LOG_DENSITY)
    reference = bs_far_log_ratios (weights->classes, log_priors, x, self->log, &size);
  for (guint j = 0; j < weights->n; j++)
    self->log[j] += log_priors[j];
  bs_joint_normalise (self, weights->n);
  self->peak += reference;
  self->size += size;
}

void
bs_joint_at (BsJoint *self, const BsWeights *weights, const double *x, double *log_likelihoods)
{
  static const double equal[BS_MAX_CLASSES];

  for (guint j = 0; j < weights->n; j++)
    log_likelihoods[j] = bs_density_log_at (weights->classes->densities[j], x);
  weigh (self, weights, weights->log_priors, x, log_likelihoods);
  if (self->empty)
    {
      weigh (self, weights, equal, x, log_likelihoods);
      self->peak = -INFINITY;
    }
}

void
bs_joint_fill_shares (BsJoint *self, guint n)
{
  gboolean led = FALSE;

  if (self->has_shares)
    return;
  self->rest = 0;
  for (guint j = 0; j < n; j++)
    {
      self->share[j] = self->log[j] > LOG_UNDERFLOW ? exp (self->log[j]) : 0;
      if (led || self->log[j] != 0)
        self->rest += self->share[j];
      led = led || self->log[j] == 0;
    }
  self->has_shares = TRUE;
}

/* The log of what `action` saves over `rival`, summed over the classes for which it is the cheaper. */
static double
log_saving (const BsJoint *self, const BsWeights *weights, guint action, guint rival)
{
  double savings[BS_MAX_CLASSES], largest = -INFINITY, sum = 0;

  for (guint j = 0; j < weights->n; j++)
    {
      savings[j] = bs_weights_cost (weights, rival, j) - bs_weights_cost (weights, action, j);
      if (savings[j] > 0)
        largest = MAX (largest, self->log[j]);
    }
  if (largest == -INFINITY)
    return largest;
  for (guint j = 0; j < weights->n; j++)
    if (savings[j] > 0 && self->log[j] - largest > -700)
      sum += savings[j] * exp (self->log[j] - largest);
  return largest + log (sum);
}

/* What `action` saves over `rival` on the classes for which it is the cheaper, and what it loses on the others. */
static void
sum_savings (const BsJoint *self, const BsWeights *weights, guint action, guint rival, double *won, double *lost)
{
  double reject_cost = weights->reject_cost, gains = 0, losses = 0;

  if (weights->zero_one && action != rival && reject_cost >= 0 && reject_cost <= 1)
    {
      /* One of the two decides a class, and the other rejects. */
      double share = self->share[MIN (action, rival)];
      double if_right = reject_cost * share, if_wrong = (1 - reject_cost) * (self->rest + (1 - share));

      *won = action < rival ? if_right : if_wrong;
      *lost = action < rival ? if_wrong : if_right;
      return;
    }
  for (guint j = 0; j < weights->n; j++)
    {
      double saving = (bs_weights_cost (weights, rival, j) - bs_weights_cost (weights, action, j)) * self->share[j];

      /* Twice the positive and the negative part, without branches that would be unpredictable. */
      gains += fabs (saving) + saving;
      losses += fabs (saving) - saving;
    }
  *won = gains / 2;
  *lost = losses / 2;
}

BsMargin
bs_joint_margin (BsJoint *self, const BsWeights *weights, guint action, guint rival)
{
  double won = 0, lost = 0;

  if (weights->zero_one && action < weights->n && rival < weights->n)
    {
      won = self->log[action];
      lost = self->log[rival];
    }
  else
    {
      bs_joint_fill_shares (self, weights->n);
      sum_savings (self, weights, action, rival, &won, &lost);
      /* Sums of ordinary size need only one log. */
      if (MIN (won, lost) > SAFE_SUM && MAX (won, lost) > 1e-3 && MAX (won, lost) < 1e3)
        return (BsMargin){ log (won / lost), LEAST_NOISE + 8 * DBL_EPSILON * (self->size + 7) };
      won = won > SAFE_SUM ? log (won) : log_saving (self, weights, action, rival);
      lost = lost > SAFE_SUM ? log (lost) : log_saving (self, weights, rival, action);
    }

  if (won == -INFINITY && lost == -INFINITY)
    return (BsMargin){ 0, LEAST_NOISE };
  return (BsMargin){ won - lost, LEAST_NOISE + 8 * DBL_EPSILON * (self->size + fabs (MAX (won, lost))) };
}

guint
bs_joint_best (BsJoint *self, const BsWeights *weights, guint64 candidates)
{
  guint best = G_MAXUINT;

  for (guint action = 0; action < weights->n_actions; action++)
    {
      BsMargin margin;

      if (!(candidates >> action & 1))
        continue;
      if (best == G_MAXUINT)
        {
          best = action;
          continue;
        }
      margin = bs_joint_margin (self, weights, action, best);
      if (action < weights->n ? margin.value >= -margin.noise : margin.value > margin.noise)
        best = action;
    }
  return best;
}

int
bs_joint_action (BsJoint *self, const BsWeights *weights)
{
  return self->empty ? BS_NO_DECISION : bs_weights_name (weights, bs_joint_best (self, weights, BS_ALL_ACTIONS));
}
