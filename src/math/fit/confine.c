#include "math/fit/confine.h"

#include "math/decide/line/cuts.h"
#include "math/decide/space/sight.h"
#include "math/fit/prune.h"

#define MAX_KEPT_COMBINATIONS 65536
#define STRETCH_ROUNDING 1e-6
#define TIED_LOG_ODDS 1e-9 /* On a boundary two actions differ by rounding. */

/* The first columns of `vacant` with one feature. With two, a point takes the place of them all. */
enum
{
  LOW,
  HIGH,
  ACTION,
  HEIR,
};

guint
bs_vacant_columns (guint n_features)
{
  return n_features == 1 ? HEIR + 1 : 2;
}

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

/* As pruning did while there were rows. The priors or the costs may have changed since, and a region that has grown
 * past its stretch may hold rows. */
static BsRegions *
give_away_vacant (const BsInputs *self, const BsRegions *regions, const BsClasses *classes)
{
  BsRange within = bs_inputs_within (self, 0);
  g_auto (BsCuts) cuts = { 0 };

  for (guint i = 0; i < regions->n; i++)
    {
      int action = regions->actions[i];

      for (gsize row = 0; row < self->vacant->n_rows; row++)
        {
          const double *saved = bs_rows_at (self->vacant, row);
          BsRange stretch = bs_range_pad ((BsRange){ bs_transform_apply (*self->scales, saved[LOW]),
                                                     bs_transform_apply (*self->scales, saved[HIGH]) },
                                          STRETCH_ROUNDING);

          if (regions->actions[i] == saved[ACTION] && fmax (regions->edges[i], within.low) >= stretch.low
              && fmin (regions->edges[i + 1], within.high) <= stretch.high
              && saved[HEIR] >= (classes->can_reject ? BS_REJECT : 0) && saved[HEIR] < classes->n)
            action = (int) saved[HEIR];
        }
      bs_cuts_add (&cuts, regions->edges[i], action);
    }
  return bs_cuts_to_regions (&cuts);
}

static BsRegions *
keep_to_rows (const BsRegions *regions, const BsClasses *weighed, gconstpointer data)
{
  const BsInputs *self = data;
  g_autoptr (BsRegions) confined = bs_regions_confine (regions, bs_inputs_within (self, 0));

  if (self->subsamples[0])
    return bs_regions_prune (confined, weighed, self->subsamples, self->thinning);
  return self->vacant && !self->factors && confined->n > 2 ? give_away_vacant (self, confined, weighed)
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

/* As `vacant` writes it. */
static double
outcome_code (double outcome)
{
  return isfinite (outcome) ? outcome : -1;
}

void
bs_inputs_condition (BsInputs *self, const double *outcomes)
{
  g_autoptr (BsFactors) factors = g_steal_pointer (&self->factors);
  g_autoptr (BsRows) all = g_steal_pointer (&self->vacant);
  guint width = all ? all->n_columns - factors->n : 1;
  GArray *own = g_array_new (FALSE, FALSE, sizeof (double));

  for (gsize row = 0; all && row < all->n_rows; row++)
    {
      gboolean same = TRUE;

      for (guint f = 0; same && f < factors->n; f++)
        same = bs_rows_at (all, row)[width + f] == outcome_code (outcomes[f]);
      if (same)
        g_array_append_vals (own, bs_rows_at (all, row), width);
    }
  self->vacant = bs_rows_from_array (own, width);
}

/* Each combination is the problem of the features alone under other priors, and all the rows bear on it. */
static BsDecider *
combination_decider_new (const BsInputs *self, const BsClasses *classes, const double *outcomes)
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
      int code = (int) outcome_code (outcomes[f]) + 1;

      key[2 * f] = (char) (1 + code / G_MAXINT8);
      key[2 * f + 1] = (char) (1 + code % G_MAXINT8);
    }
  g_rw_lock_reader_lock (&keeper->lock);

  const Combination *known = keeper->combinations ? g_hash_table_lookup (keeper->combinations, key) : NULL;
  g_rw_lock_reader_unlock (&keeper->lock);
  if (known)
    return amend_in (known, x, action);

  g_autoptr (BsDecider) own = combination_decider_new (self, &decider->classes, outcomes);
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

/* An outcome that is not known counts as one more. */
static double
count_combinations (const BsFactors *factors)
{
  double count = 1;

  for (guint f = 0; f < bs_factors_count (factors); f++)
    count *= factors->tables[f][0]->n_values + 1;
  return count;
}

static gboolean
can_list_vacant (const BsInputs *self, guint n_features)
{
  return n_features <= 2
         && count_combinations (self->factors)
                <= (n_features == 1 ? BS_MAX_COMBINATIONS : BS_MAX_COMBINATIONS_IN_SPACE);
}

gboolean
bs_inputs_need_rows (const BsInputs *self, const BsClasses *classes)
{
  return self->confined && has_rows (self, classes->n) && !can_list_vacant (self, classes->densities[0]->n_features);
}

/* The first columns of `vacant` for one decider, on the scales. NULL for none. */
static BsRows *
find_vacant (const BsInputs *self, const BsDecider *decider)
{
  if (!decider->regions)
    return decider->vacancies ? bs_vacancies_points (decider->vacancies) : NULL;

  g_autoptr (BsDecider) plain = bs_decider_new (&decider->classes, &decider->rule, NULL);
  BsRange within = bs_inputs_within (self, 0);
  g_autoptr (BsRegions) regions = bs_regions_confine (plain->regions, within);
  GArray *values = g_array_new (FALSE, FALSE, sizeof (double));

  for (guint i = 0; i < regions->n; i++)
    {
      double row[] = { [LOW] = fmax (regions->edges[i], within.low),
                       [HIGH] = fmin (regions->edges[i + 1], within.high),
                       [ACTION] = regions->actions[i],
                       [HEIR] = 0 };

      row[HEIR] = bs_regions_action_at (decider->regions, row[HIGH]);
      if (row[HEIR] != row[ACTION])
        g_array_append_vals (values, row, G_N_ELEMENTS (row));
    }
  return bs_rows_from_array (values, bs_vacant_columns (1));
}

BsRows *
bs_inputs_list_vacant (const BsInputs *self, const BsClasses *classes, const BsRule *rule)
{
  guint d = classes->densities[0]->n_features, n_factors = bs_factors_count (self->factors);
  double outcomes[BS_MAX_FEATURES];

  /* One feature alone keeps its regions instead. */
  if (!self->confined || !can_list_vacant (self, d) || (d == 1 && !n_factors))
    return NULL;

  GArray *values = g_array_new (FALSE, FALSE, sizeof (double));
  for (guint combination = 0; combination < count_combinations (self->factors); combination++)
    {
      for (guint f = 0, rest = combination, n; f < n_factors; f++, rest /= n + 1)
        {
          n = self->factors->tables[f][0]->n_values;
          outcomes[f] = rest % (n + 1) < n ? (double) (rest % (n + 1)) : NAN;
        }

      g_autoptr (BsDecider) decider = n_factors ? combination_decider_new (self, classes, outcomes)
                                                : bs_inputs_decider_new (self, classes, rule, NULL);
      g_autoptr (BsRows) points = find_vacant (self, decider);
      for (gsize row = 0; points && row < points->n_rows; row++)
        {
          const double *own = bs_rows_at (points, row);

          bs_append_double (values, bs_transform_invert (self->scales[0], own[0]));
          bs_append_double (values, bs_transform_invert (self->scales[d - 1], own[1]));
          g_array_append_vals (values, own + 2, points->n_columns - 2);
          for (guint f = 0; f < n_factors; f++)
            bs_append_double (values, outcome_code (outcomes[f]));
        }
    }
  return bs_rows_from_array (values, bs_vacant_columns (d) + n_factors);
}
