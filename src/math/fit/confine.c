#include "math/fit/confine.h"

#include "math/decide/space/sight.h"
#include "math/fit/prune.h"
#include "math/fit/vacant.h"

#define MAX_KEPT_COMBINATIONS 65536
#define TIED_LOG_ODDS 1e-9 /* On a boundary two actions differ by rounding. */

static gboolean
has_rows (const BsInputs *self, guint n_classes)
{
  for (guint k = 0; k < n_classes; k++)
    if (!self->subsamples[k])
      return FALSE;
  return TRUE;
}

static BsDecider *
cut_decider_new (const BsInputs *self, const BsClasses *classes, const BsRule *rule)
{
  BsEmpiricalCut cut = bs_empirical_cut_by_rule (self->ordered, classes, rule);
  double edge = bs_transform_apply (self->scales[0], cut.cut);
  g_autoptr (BsRegions) regions = bs_regions_new (isnan (edge) ? 1 : 2, &edge, (int[]){ (int) cut.below, !cut.below });

  return bs_decider_new (classes, &(BsRule){ BS_RULE_REGIONS, rule->positive, .regions = regions }, NULL);
}

static BsRegions *
keep_to_rows (const BsRegions *regions, const BsClasses *weighed, gconstpointer data)
{
  const BsInputs *self = data;
  g_autoptr (BsRegions) confined = bs_regions_confine (regions, bs_inputs_within (self, 0));

  if (self->subsamples[0])
    return bs_regions_prune (confined, weighed, self->subsamples, self->thinning);
  return self->vacant && !self->factors && confined->n > 2 ? bs_vacant_give_away (self, confined, weighed)
                                                           : g_steal_pointer (&confined);
}

void
bs_inputs_confine (const BsInputs *self, BsDecider *decider)
{
  if (decider->regions && self->confined)
    bs_decider_take_regions (decider, keep_to_rows (decider->regions, &decider->weighed, self));
}

void
bs_inputs_find_vacancies (const BsInputs *self, BsDecider *decider, BsProgress *progress)
{
  if (!self->confined || self->factors || decider->classes.densities[0]->n_features != 2
      || decider->rule.kind == BS_RULE_PRIOR)
    return;

  g_autoptr (BsRows) vacant = self->vacant ? bs_rows_on_scales (self->vacant, self->scales, 2) : NULL;
  BsOccupancy occupancy = { bs_inputs_within (self, 0), bs_inputs_within (self, 1),
                            has_rows (self, decider->classes.n) ? self->subsamples : NULL, vacant };
  if (occupancy.rows || vacant)
    decider->vacancies = bs_vacancies_new (&decider->weighed, &occupancy, progress);
}

BsDecider *
bs_inputs_decider_new (const BsInputs *self, const BsClasses *classes, const BsRule *rule, BsProgress *progress)
{
  if (bs_rule_is_cut (rule->kind))
    return cut_decider_new (self, classes, rule);

  g_autoptr (BsDecider) decider =
      bs_decider_new_amended (classes, rule, self->confined ? &(BsAmendment){ keep_to_rows, self } : NULL, progress);
  if (decider)
    bs_inputs_find_vacancies (self, decider, progress);
  if (!decider || !decider->stops_short || !decider->regions || !self->confined || !self->subsamples[0])
    return g_steal_pointer (&decider);

  /* Pruning may have cost the rule the very region that it needs. */
  BsInputs unpruned = *self;
  unpruned.subsamples[0] = NULL;
  return bs_inputs_decider_new (&unpruned, classes, rule, progress);
}

void
bs_inputs_condition (BsInputs *self, const double *outcomes)
{
  g_autoptr (BsFactors) factors = g_steal_pointer (&self->factors);
  g_autoptr (BsRows) all = self->vacant;

  self->vacant = all ? bs_vacant_select (all, outcomes, factors->n) : NULL;
}

BsDecider *
bs_inputs_combination_decider_new (const BsInputs *self, const BsClasses *classes, const double *outcomes)
{
  g_auto (BsInputs) inputs = *self;
  BsClasses given = *classes;

  bs_inputs_own (&inputs);
  bs_inputs_condition (&inputs, outcomes);
  bs_factors_condition (self->factors, outcomes, &given);
  return bs_inputs_decider_new (&inputs, &given, &(BsRule){ BS_RULE_BAYES }, NULL);
}

/* What is kept of such a decider. */
typedef struct
{
  BsRegions *regions;
  BsVacancies *vacancies;
} Combination;

static void
free_combination (gpointer data)
{
  Combination *self = data;

  bs_regions_unref (self->regions);
  bs_vacancies_unref (self->vacancies);
  g_free (self);
}

static int
amend_in (const Combination *self, const double *x, int action)
{
  return self->regions ? bs_regions_action_at (self->regions, *x) : bs_vacancies_amend (self->vacancies, x, action);
}

/* A combination is solved when a row first asks for it. */
static int
amend_combination (const BsInputs *self, const BsDecider *decider, const double *x, const double *outcomes, int action)
{
  BsDecider *keeper = (BsDecider *) decider;
  char key[2 * BS_MAX_FEATURES + 1] = { 0 };

  /* Two characters an outcome, neither of them NUL. */
  for (gsize f = 0; f < self->factors->n; f++)
    {
      int code = isfinite (outcomes[f]) ? (int) outcomes[f] + 1 : 0;

      key[2 * f] = (char) (1 + code / G_MAXINT8);
      key[2 * f + 1] = (char) (1 + code % G_MAXINT8);
    }
  g_rw_lock_reader_lock (&keeper->lock);

  const Combination *known = keeper->combinations ? g_hash_table_lookup (keeper->combinations, key) : NULL;
  g_rw_lock_reader_unlock (&keeper->lock);
  if (known)
    return amend_in (known, x, action);

  g_autoptr (BsDecider) own = bs_inputs_combination_decider_new (self, &decider->classes, outcomes);
  Combination found = { own->regions, own->vacancies };
  g_rw_lock_writer_lock (&keeper->lock);
  if (!keeper->combinations)
    keeper->combinations = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, free_combination);
  if (g_hash_table_size (keeper->combinations) < MAX_KEPT_COMBINATIONS
      && !g_hash_table_contains (keeper->combinations, key))
    g_hash_table_insert (
        keeper->combinations, g_strdup (key),
        g_memdup2 (&(Combination){ bs_regions_ref (found.regions), bs_vacancies_ref (found.vacancies) }, sizeof found));
  g_rw_lock_writer_unlock (&keeper->lock);
  return amend_in (&found, x, action);
}

int
bs_inputs_amend (const BsInputs *self, const BsDecider *decider, const double *x, const double *outcomes, int action)
{
  guint d = decider->classes.densities[0]->n_features;

  if (!self->confined || action == BS_NO_DECISION || (d <= 2 && !self->factors))
    return bs_vacancies_amend (decider->vacancies, x, action);
  if (d == 1)
    return amend_combination (self, decider, x, outcomes, action);

  gboolean rows = has_rows (self, decider->classes.n);
  BsWeights weights = bs_factors_weigh (self->factors, &decider->weights, outcomes);
  if (d > 2)
    return rows ? bs_sight_amend (&weights, self->subsamples, x, action) : action;

  /* Tracing is slow, and nearly every point has a row in sight. */
  if (action == BS_REJECT || (rows ? bs_sight_reaches_rows (&weights, self->subsamples, x, action) : !self->vacant))
    return action;
  return amend_combination (self, decider, x, outcomes, action);
}

gboolean
bs_inputs_overrule (const BsInputs *self, const BsDecider *decider, const double *x, const double *outcomes, int action)
{
  if (!self->confined || decider->rule.kind == BS_RULE_REGIONS || action == BS_NO_DECISION)
    return FALSE;

  BsWeights weights = bs_factors_weigh (self->factors, &decider->weights, outcomes);
  double log_likelihoods[BS_MAX_CLASSES];
  BsJoint joint;

  bs_joint_at (&joint, &weights, x, log_likelihoods);

  guint taken = action == BS_REJECT ? weights.n : (guint) action;
  guint best = joint.empty ? taken : bs_joint_best (&joint, &weights, BS_ALL_ACTIONS);
  return best != taken && bs_joint_margin (&joint, &weights, best, taken).value > TIED_LOG_ODDS;
}

static void
confine_combination (BsDecider *given, const double *outcomes, gconstpointer data)
{
  g_auto (BsInputs) inputs = *(const BsInputs *) data;

  bs_inputs_own (&inputs);
  bs_inputs_condition (&inputs, outcomes);
  bs_inputs_confine (&inputs, given);
}

gboolean
bs_inputs_perform_factors (const BsInputs *self, const BsClasses *classes, BsPerformance *out, BsProgress *progress)
{
  g_autoptr (BsDecider) decider = bs_decider_new (classes, &(BsRule){ BS_RULE_BAYES }, NULL);
  BsConfinement confinement = { decider->regions ? bs_inputs_within (self, 0) : (BsRange){ -INFINITY, INFINITY },
                                confine_combination, self };

  return bs_factors_performance (self->factors, decider, &confinement, out, progress);
}

BsInputs
bs_inputs_marginal (const BsInputs *self, const guint *features, guint n_features)
{
  BsInputs marginal = { .has_reach = self->has_reach, .confined = self->confined };

  for (guint i = 0; i < n_features; i++)
    {
      marginal.scales[i] = self->scales[features[i]];
      marginal.reach[i] = self->reach[features[i]];
    }
  for (guint k = 0; self->confined && n_features == 2 && k < BS_MAX_CLASSES && self->subsamples[k]; k++)
    marginal.subsamples[k] = bs_rows_take_columns (self->subsamples[k], features, n_features);
  return marginal;
}
