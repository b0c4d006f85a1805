#include "math/decide/factors.h"

#include "math/decide/space/space.h"

#define N_DRAWS 200000
#define DRAWS_SEED 1
#define STANDARD_ERRORS 3

BsFactors *
bs_factors_copy (const BsFactors *other)
{
  BsFactors *self = other ? g_atomic_rc_box_dup (sizeof *other, (BsFactors *) other) : g_atomic_rc_box_new0 (BsFactors);

  for (guint f = 0; f < self->n; f++)
    for (guint k = 0; k < BS_MAX_CLASSES; k++)
      bs_density_ref (self->tables[f][k]);
  return self;
}

static void
clear (BsFactors *self)
{
  for (guint f = 0; f < self->n; f++)
    for (guint k = 0; k < BS_MAX_CLASSES; k++)
      bs_density_unref (self->tables[f][k]);
}

BS_DEFINE_SHARED (BsFactors, bs_factors, clear)

double
bs_factors_log_at (const BsFactors *self, guint k, const double *outcomes)
{
  double sum = 0;

  for (guint f = 0; f < bs_factors_count (self); f++)
    sum += isfinite (outcomes[f]) ? bs_density_log_pdf (self->tables[f][k], outcomes[f]) : 0;
  return sum;
}

BsWeights
bs_factors_weigh (const BsFactors *self, const BsWeights *weights, const double *outcomes)
{
  BsWeights given = *weights;

  for (guint k = 0; k < given.n; k++)
    given.log_priors[k] += bs_factors_log_at (self, k, outcomes);
  return given;
}

gboolean
bs_factors_condition (const BsFactors *self, const double *outcomes, BsClasses *classes)
{
  BsJoint joint;

  for (guint k = 0; k < classes->n; k++)
    joint.log[k] = log (classes->priors[k]) + bs_factors_log_at (self, k, outcomes);
  bs_joint_normalise (&joint, classes->n);
  if (joint.empty)
    return FALSE;
  bs_joint_fill_shares (&joint, classes->n);
  for (guint k = 0; k < classes->n; k++)
    classes->priors[k] = joint.share[k] / (1 + joint.rest);
  return TRUE;
}

int
bs_factors_decide (const BsFactors *self, const BsWeights *weights, const double *x, const double *outcomes)
{
  BsWeights given = bs_factors_weigh (self, weights, outcomes);
  double log_likelihoods[BS_MAX_CLASSES];
  BsJoint joint;

  memcpy (joint.log, given.log_priors, given.n * sizeof *joint.log);
  bs_joint_normalise (&joint, given.n);
  if (x && !joint.empty)
    bs_joint_at (&joint, &given, x, log_likelihoods);
  return joint.peak == -INFINITY ? BS_NO_DECISION : bs_joint_action (&joint, &given);
}

gboolean
bs_factors_are_exact (const BsFactors *self, const BsClasses *classes, double *n_combinations)
{
  *n_combinations = 1;
  for (guint f = 0; f < self->n; f++)
    *n_combinations *= self->tables[f][0]->n_values;
  if (classes->densities[0]->n_features == 1)
    return *n_combinations <= BS_MAX_COMBINATIONS;
  return *n_combinations <= BS_MAX_COMBINATIONS_IN_SPACE && bs_space_can_repeat (classes);
}

/* Adds what happens in one combination. */
static gboolean
add_combination (const BsFactors *self, const BsDecider *decider, const BsConfinement *confinement,
                 const double *outcomes, BsPerformance *out, BsProgress *progress)
{
  BsClasses given = decider->weighed;
  BsPerformance part;
  double largest = 0;

  if (!bs_factors_condition (self, outcomes, &given))
    return TRUE;

  g_autoptr (BsDecider) own = bs_decider_new (&given, &(BsRule){ BS_RULE_BAYES }, progress);
  if (own->regions)
    confinement->confine (own, outcomes, confinement->data);
  if (!bs_decider_performance (own, &part, progress))
    return FALSE;
  for (guint j = 0; j < given.n; j++)
    {
      double share = exp (bs_factors_log_at (self, j, outcomes));

      for (guint i = 0; i < given.n; i++)
        out->confusion[i][j] += share * part.confusion[i][j];
      out->rejected[j] += share * part.rejected[j];
      largest += share * decider->classes.priors[j];
    }
  out->tolerance += largest * part.tolerance;
  out->estimated |= part.estimated;
  return !bs_progress_cancelled (progress);
}

static void
estimate (const BsFactors *self, const BsDecider *decider, BsRange within, BsPerformance *out, BsProgress *progress)
{
  const BsClasses *classes = &decider->classes;
  g_autoptr (GRand) random = g_rand_new_with_seed (DRAWS_SEED);
  guint n_draws = N_DRAWS / classes->n;
  double x[BS_MAX_FEATURES], outcomes[BS_MAX_FEATURES], variance = 0;

  for (guint j = 0; j < classes->n; j++)
    {
      for (guint draw = 0; draw < n_draws && !bs_progress_cancelled (progress); draw++)
        {
          bs_density_draw (classes->densities[j], random, x);
          *x = CLAMP (*x, within.low, within.high);
          for (guint f = 0; f < self->n; f++)
            bs_density_draw (self->tables[f][j], random, &outcomes[f]);

          int action = bs_factors_decide (self, &decider->weights, x, outcomes);
          if (action != BS_NO_DECISION)
            *(action == BS_REJECT ? &out->rejected[j] : &out->confusion[action][j]) += 1.0 / n_draws;
        }

      /* One imagined miss keeps a class without any from seeming certain. */
      double right = out->confusion[j][j];
      variance += pow (classes->priors[j], 2) * (right * (1 - right) + 1.0 / n_draws) / n_draws;
    }
  out->tolerance = STANDARD_ERRORS * sqrt (variance);
  out->estimated = TRUE;
}

gboolean
bs_factors_performance (const BsFactors *self, const BsDecider *decider, const BsConfinement *confinement,
                        BsPerformance *out, BsProgress *progress)
{
  double n_combinations, outcomes[BS_MAX_FEATURES];
  gboolean exact = bs_factors_are_exact (self, &decider->classes, &n_combinations);

  memset (out, 0, sizeof *out);
  for (guint combination = 0; exact && combination < n_combinations; combination++)
    {
      for (guint f = 0, rest = combination; f < self->n; rest /= self->tables[f++][0]->n_values)
        outcomes[f] = rest % self->tables[f][0]->n_values;
      if (!add_combination (self, decider, confinement, outcomes, out, progress))
        return FALSE;
    }
  if (!exact)
    estimate (self, decider, confinement->within, out, progress);
  bs_performance_total (out, &decider->classes);
  return !bs_progress_cancelled (progress);
}
