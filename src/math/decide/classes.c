#include "math/decide/joint.h"

void
bs_classes_reset_costs (BsClasses *self)
{
  for (guint i = 0; i < BS_MAX_CLASSES; i++)
    for (guint j = 0; j < BS_MAX_CLASSES; j++)
      self->loss[i][j] = i == j ? 0 : 1;
  bs_classes_set_reject_cost (self, 0);
  self->can_reject = FALSE;
}

void
bs_classes_set_reject_cost (BsClasses *self, double cost)
{
  self->can_reject = TRUE;
  for (guint j = 0; j < BS_MAX_CLASSES; j++)
    self->reject_costs[j] = cost;
}

double
bs_classes_reject_cost (const BsClasses *self)
{
  for (guint j = 1; j < self->n; j++)
    if (self->reject_costs[j] != self->reject_costs[0])
      return NAN;
  return self->reject_costs[0];
}

/* Summed as the excess over the least cost, so that one cost for all comes out exactly. */
double
bs_classes_reject_risk (const BsClasses *self, const double *probabilities)
{
  double least = INFINITY, excess = 0;

  for (guint j = 0; j < self->n; j++)
    least = fmin (least, self->reject_costs[j]);
  for (guint j = 0; j < self->n; j++)
    excess += (self->reject_costs[j] - least) * probabilities[j];
  return least + excess;
}

gboolean
bs_classes_has_zero_one_loss (const BsClasses *self)
{
  for (guint i = 0; i < self->n; i++)
    for (guint j = 0; j < self->n; j++)
      if (self->loss[i][j] != (i != j))
        return FALSE;
  return TRUE;
}

double
bs_classes_prior_error (const BsClasses *self)
{
  double largest = 0, error = 0;

  for (guint j = 0; j < self->n; j++)
    {
      error += MIN (largest, self->priors[j]);
      largest = MAX (largest, self->priors[j]);
    }
  return error;
}

void
bs_classes_posterior (const BsClasses *self, const double *x, BsClassPosterior *out)
{
  static const double none[BS_MAX_CLASSES];

  bs_classes_posterior_with (self, x, none, out);
}

void
bs_classes_posterior_with (const BsClasses *self, const double *x, const double *evidence, BsClassPosterior *out)
{
  BsWeights weights;
  BsJoint joint;
  double total = 0;

  bs_weights_init (&weights, self);
  for (guint j = 0; j < self->n; j++)
    joint.log[j] = weights.log_priors[j] += evidence[j];
  if (x)
    bs_joint_at (&joint, &weights, x, out->log_likelihood);
  else
    bs_joint_normalise (&joint, self->n);
  for (guint j = 0; j < self->n; j++)
    out->log_likelihood[j] = evidence[j] == -INFINITY || !x ? evidence[j] : out->log_likelihood[j] + evidence[j];
  if (joint.peak == -INFINITY)
    {
      out->log_evidence = -INFINITY;
      out->action = BS_NO_DECISION;
      for (guint j = 0; j < self->n; j++)
        out->posterior[j] = out->risks[j] = NAN;
      return;
    }

  bs_joint_fill_shares (&joint, self->n);
  for (guint j = 0; j < self->n; j++)
    total += joint.share[j];
  out->log_evidence = joint.peak + log (total);
  for (guint j = 0; j < self->n; j++)
    out->posterior[j] = joint.share[j] / total;
  for (guint i = 0; i < self->n; i++)
    {
      out->risks[i] = 0;
      for (guint j = 0; j < self->n; j++)
        out->risks[i] += self->loss[i][j] * out->posterior[j];
    }
  out->action = bs_joint_action (&joint, &weights);
}

double
bs_classes_log_ratio (const BsClasses *self, guint positive, const double *x)
{
  BsWeights weights = { .classes = self, .n = 2 };
  BsJoint joint;
  double log_likelihoods[2];

  bs_joint_at (&joint, &weights, x, log_likelihoods);
  return joint.empty ? NAN : joint.log[positive] - joint.log[1 - positive];
}

double
bs_classes_prior_risk (const BsClasses *self)
{
  double least = INFINITY;

  for (guint i = 0; i < self->n; i++)
    {
      double risk = 0;

      for (guint j = 0; j < self->n; j++)
        risk += self->loss[i][j] * self->priors[j];
      least = fmin (least, risk);
    }
  return least;
}
