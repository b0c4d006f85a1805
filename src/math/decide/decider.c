#include "math/decide/space/space.h"
#include "math/decide/threshold.h"

#include <float.h>

/* Relative errors. */
#define LINE_ACCURACY 1e-11
#define POLE_ACCURACY 1e-9
#define SPACE_ACCURACY 1e-9
/* Far out in the tails the noise can swamp a margin, and one wider than this is no tie. */
#define WIDEST_TIE 1e-9

static void
weigh_equally (BsClasses *weighed)
{
  bs_classes_reset_costs (weighed);
  for (guint j = 0; j < weighed->n; j++)
    weighed->priors[j] = 1.0 / weighed->n;
}

static void
decide_always (BsClasses *weighed, guint action)
{
  for (guint i = 0; i < weighed->n; i++)
    for (guint j = 0; j < weighed->n; j++)
      weighed->loss[i][j] = i != action;
}

/* Ready to compare the classes as decisions on `priors` alone. */
static void
weigh_priors (BsJoint *joint, BsWeights *weights, const BsClasses *classes, const double *priors)
{
  bs_weights_init (weights, classes);
  weights->n_actions = classes->n;
  for (guint j = 0; j < classes->n; j++)
    joint->log[j] = log (priors[j]);
  bs_joint_normalise (joint, classes->n);
}

/* Costs under which the action of least risk on `priors` alone is taken everywhere. */
static void
weigh_blindly (BsClasses *weighed, const BsClasses *classes, const double *priors)
{
  BsWeights weights;
  BsJoint joint;

  weigh_priors (&joint, &weights, classes, priors);
  decide_always (weighed, bs_joint_best (&joint, &weights, BS_ALL_ACTIONS));
}

/* Whether neither of two actions is at least as cheap as the other for both classes. */
static gboolean
has_trade_off (const BsClasses *classes)
{
  double first = classes->loss[1][0] - classes->loss[0][0], second = classes->loss[0][1] - classes->loss[1][1];

  return (first > 0 && second > 0) || (first < 0 && second < 0);
}

static double
log_threshold (const BsDecider *self)
{
  const BsClasses *weighed = &self->weighed;
  guint positive = self->rule.positive, negative = 1 - positive;
  double alarm, miss, savings[2] = { 0 };

  if (weighed->n != 2 || self->rule.kind == BS_RULE_REGIONS)
    return NAN;
  alarm = weighed->loss[positive][negative] - weighed->loss[negative][negative];
  miss = weighed->loss[negative][positive] - weighed->loss[positive][positive];
  if (alarm <= 0 || miss <= 0)
    return NAN;

  /* Rejecting is worth while somewhere if it is cheaper than deciding at the threshold, or where a class is certain. */
  for (guint j = 0; j < 2 && weighed->can_reject; j++)
    savings[j] = weighed->loss[j][j] - weighed->reject_costs[j];
  if (weighed->can_reject
      && (fmax (savings[0], savings[1]) > 0 || savings[negative] * miss + (savings[positive] + miss) * alarm > 0))
    return NAN;
  return (self->weights.log_priors[negative] - self->weights.log_priors[positive]) + (log (alarm) - log (miss));
}

BsDecider *
bs_decider_new (const BsClasses *classes, const BsRule *rule, BsProgress *progress)
{
  return bs_decider_new_amended (classes, rule, NULL, progress);
}

BsDecider *
bs_decider_new_amended (const BsClasses *classes, const BsRule *rule, const BsAmendment *amendment,
                        BsProgress *progress)
{
  g_autoptr (BsDecider) self = g_new0 (BsDecider, 1);

  self->classes = self->weighed = *classes;
  self->rule = *rule;
  g_rw_lock_init (&self->lock);
  self->rule.regions = NULL;
  for (guint j = 0; j < classes->n; j++)
    bs_density_ref (classes->densities[j]);

  if (rule->kind == BS_RULE_REGIONS)
    self->rule.regions = self->regions = bs_regions_ref (rule->regions);
  else if (rule->kind != BS_RULE_BAYES)
    weigh_equally (&self->weighed);

  /* With several features no density is ever zero, so no finite threshold gives none or all of the false alarms. */
  if (rule->kind == BS_RULE_NEYMAN_PEARSON && classes->densities[0]->n_features > 1
      && (rule->rate == 0 || rule->rate == 1))
    decide_always (&self->weighed, rule->rate == 1 ? rule->positive : 1 - rule->positive);
  else if (rule->kind == BS_RULE_NEYMAN_PEARSON || (rule->kind == BS_RULE_MINIMAX && has_trade_off (classes)))
    return bs_threshold_search (self, amendment, progress) ? g_steal_pointer (&self) : NULL;
  if (rule->kind == BS_RULE_PRIOR || rule->kind == BS_RULE_MINIMAX)
    weigh_blindly (&self->weighed, classes, rule->kind == BS_RULE_PRIOR ? classes->priors : self->weighed.priors);

  bs_weights_init (&self->weights, &self->weighed);
  self->log_threshold = log_threshold (self);
  if (self->regions == NULL && classes->densities[0]->n_features == 1)
    self->regions = bs_regions_solve_weighted (&self->weighed, self->weights.log_priors);
  if (amendment && self->regions && rule->kind != BS_RULE_REGIONS)
    bs_decider_take_regions (self, amendment->amend (self->regions, &self->weighed, amendment->data));
  return g_steal_pointer (&self);
}

void
bs_decider_free (BsDecider *self)
{
  if (self == NULL)
    return;
  for (guint j = 0; j < self->classes.n; j++)
    bs_density_unref (self->classes.densities[j]);
  bs_density_unref (self->shifted);
  bs_regions_unref (self->regions);
  bs_vacancies_unref (self->vacancies);
  g_clear_pointer (&self->combinations, g_hash_table_unref);
  g_rw_lock_clear (&self->lock);
  g_free (self);
}

void
bs_decider_take_regions (BsDecider *self, BsRegions *regions)
{
  bs_regions_unref (self->regions);
  self->regions = regions;
}

static gboolean
any_density (const BsClasses *classes, double x)
{
  for (guint j = 0; j < classes->n; j++)
    if (classes->densities[j]->n_components > 0 || classes->densities[j]->samples != NULL
        || bs_density_log_pdf (classes->densities[j], x) > -INFINITY)
      return TRUE;
  return FALSE;
}

int
bs_decider_decide (const BsDecider *self, const double *x)
{
  double log_likelihoods[BS_MAX_CLASSES];
  BsJoint joint;

  if (self->regions != NULL)
    {
      guint i = bs_regions_index_at (self->regions, *x);
      double room = MIN (*x - self->regions->edges[i], self->regions->edges[i + 1] - *x);

      if (self->rule.kind == BS_RULE_REGIONS)
        return any_density (&self->classes, *x) ? self->regions->actions[i] : BS_NO_DECISION;
      if (self->classes.densities[0]->family->domain != BS_DOMAIN_CONTINUOUS)
        return *x == floor (*x) ? self->regions->actions[i] : BS_NO_DECISION;
      /* On a boundary the regions cannot tell who gets the tie, and one meant for 0 may be a rounding away. But only
       * they know how a stretch of ties was split. */
      if (room > 16 * DBL_EPSILON * fabs (*x) && (*x != 0 || bs_rule_searches_threshold (self->rule.kind)))
        return self->regions->actions[i];
    }
  bs_joint_at (&joint, &self->weights, x, log_likelihoods);
  return bs_joint_action (&joint, &self->weights);
}

int
bs_decider_rival (const BsDecider *self, const double *x)
{
  int action = bs_decider_decide (self, x);
  double log_likelihoods[BS_MAX_CLASSES];
  BsRuleKind kind = self->rule.kind;
  BsWeights weights = self->weights;
  BsJoint joint;

  if (action < 0 || (kind != BS_RULE_BAYES && kind != BS_RULE_PRIOR && kind != BS_RULE_LIKELIHOOD))
    return BS_NO_DECISION;
  if (kind == BS_RULE_PRIOR)
    weigh_priors (&joint, &weights, &self->classes, self->classes.priors);
  else
    bs_joint_at (&joint, &weights, x, log_likelihoods);
  for (guint rival = 0; rival < weights.n_actions && !joint.empty; rival++)
    {
      if ((int) rival == action)
        continue;

      BsMargin margin = bs_joint_margin (&joint, &weights, action, rival);
      if (fabs (margin.value) <= fmin (margin.noise, WIDEST_TIE))
        return bs_weights_name (&weights, rival);
    }
  return BS_NO_DECISION;
}

void
bs_performance_total (BsPerformance *self, const BsClasses *classes)
{
  self->error = self->risk = self->reject_rate = 0;
  for (guint j = 0; j < classes->n; j++)
    {
      self->reject_rate += classes->priors[j] * self->rejected[j];
      if (classes->can_reject)
        self->risk += classes->priors[j] * self->rejected[j] * classes->reject_costs[j];
      for (guint i = 0; i < classes->n; i++)
        {
          double probability = classes->priors[j] * self->confusion[i][j];

          self->error += i != j ? probability : 0;
          self->risk += classes->loss[i][j] * probability;
        }
    }
}

static gboolean
is_pole (const BsClasses *classes, double x)
{
  for (guint j = 0; j < classes->n; j++)
    if (bs_density_log_pdf (classes->densities[j], x) == INFINITY)
      return TRUE;
  return FALSE;
}

/* What the error could change by if each boundary were a few doubles off. One at a pole is exact. */
static double
boundary_tolerance (const BsDecider *self)
{
  const BsRegions *regions = self->regions;
  double tolerance = 0;

  if (self->classes.densities[0]->family->domain != BS_DOMAIN_CONTINUOUS)
    return 0;
  for (guint i = 1; i < regions->n; i++)
    for (guint side = i - 1; side <= i; side++)
      {
        double edge = regions->edges[i], slack = 4 * DBL_EPSILON * fabs (edge);
        int j = regions->actions[side], across = regions->actions[side == i ? i - 1 : i];

        if (j >= 0 && across != BS_NO_DECISION && !is_pole (&self->classes, edge))
          tolerance +=
              self->classes.priors[j] * bs_density_mass (self->classes.densities[j], edge - slack, edge + slack);
      }
  return tolerance;
}

static void
measure_line (const BsDecider *self, BsPerformance *out)
{
  for (guint j = 0; j < self->classes.n; j++)
    {
      BsMasses masses;

      bs_regions_masses (self->regions, self->classes.densities[j], &masses);
      for (guint i = 0; i < self->classes.n; i++)
        out->confusion[i][j] = masses.decided[i];
      out->rejected[j] = masses.rejected;
    }
  bs_performance_total (out, &self->classes);
  out->tolerance =
      (self->regions->n_tails > 0 ? POLE_ACCURACY : LINE_ACCURACY) * out->error + boundary_tolerance (self);
}

gboolean
bs_decider_performance (const BsDecider *self, BsPerformance *out, BsProgress *progress)
{
  memset (out, 0, sizeof *out);
  if (self->regions != NULL)
    {
      measure_line (self, out);
      return TRUE;
    }

  if (self->rule.kind == BS_RULE_PRIOR)
    {
      int action = bs_decider_decide (self, self->classes.densities[0]->components->mean);

      for (guint j = 0; j < self->classes.n; j++)
        out->confusion[action][j] = 1;
    }
  else if (!bs_space_confusion (&self->weighed, self->classes.priors, out, progress))
    return FALSE;
  for (guint i = 0; i < 2 && self->shifted != NULL; i++)
    out->confusion[i][self->rule.positive] = out->confusion[i][1 - self->rule.positive];
  bs_performance_total (out, &self->classes);
  /* An integral's own tolerance is for the weighed priors, under which the error may be far smaller. */
  if (self->rule.kind != BS_RULE_BAYES)
    out->tolerance += SPACE_ACCURACY * out->error + self->threshold_tolerance;
  out->estimated = out->estimated || self->threshold_tolerance > 0;
  return TRUE;
}
