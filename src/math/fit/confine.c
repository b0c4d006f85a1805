#include "math/fit/confine.h"

#include "math/decide/line/cuts.h"
#include "math/decide/space/sight.h"
#include "math/fit/prune.h"

#define MAX_KEPT_COMBINATIONS 65536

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

/* As pruning did while there were rows. The costs may have changed since, and the document may have been edited. */
static BsRegions *
give_away_vacant (const BsInputs *self, const BsRegions *regions, const BsClasses *classes)
{
  g_auto (BsCuts) cuts = { 0 };

  for (guint i = 0; i < regions->n; i++)
    {
      int action = regions->actions[i];

      for (gsize row = 0; row < self->vacant->n_rows; row++)
        {
          const double *point = bs_rows_at (self->vacant, row);

          if (bs_regions_index_at (regions, bs_transform_apply (*self->scales, point[0])) == i
              && point[1] >= (classes->can_reject ? BS_REJECT : 0) && point[1] < classes->n)
            action = (int) point[1];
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
    return bs_regions_prune (confined, weighed, self->subsamples, self->n_rows);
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
  GArray *own = g_array_new (FALSE, FALSE, sizeof (double));

  for (gsize row = 0; all && all->n_columns == BS_VACANT_COLUMNS + factors->n && row < all->n_rows; row++)
    {
      gboolean same = TRUE;

      for (guint f = 0; same && f < factors->n; f++)
        same = bs_rows_at (all, row)[BS_VACANT_COLUMNS + f] == outcome_code (outcomes[f]);
      if (same)
        g_array_append_vals (own, bs_rows_at (all, row), BS_VACANT_COLUMNS);
    }
  self->vacant = bs_rows_from_array (own, BS_VACANT_COLUMNS);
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
  BsWeights weights = decider->weights;
  for (guint k = 0; k < weights.n; k++)
    weights.log_priors[k] += bs_factors_log_at (self->factors, k, outcomes);
  if (d > 2)
    return rows ? bs_sight_amend (&weights, self->subsamples, x, action) : action;

  /* Tracing is slow, and nearly every point has a row in sight. */
  if (action == BS_REJECT || (rows ? bs_sight_reaches_rows (&weights, self->subsamples, x, action) : !self->vacant))
    return action;
  return amend_combination (self, decider, x, outcomes, action);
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

/* The first columns of `vacant` for one decider, on the scales. */
static BsRows *
find_vacant (const BsInputs *self, const BsDecider *decider)
{
  if (!decider->regions)
    return decider->vacancies ? bs_vacancies_points (decider->vacancies) : bs_rows_new (0, BS_VACANT_COLUMNS, NULL);

  g_autoptr (BsDecider) plain = bs_decider_new (&decider->classes, &decider->rule, NULL);
  BsRange within = bs_inputs_within (self, 0);
  g_autoptr (BsRegions) regions = bs_regions_confine (plain->regions, within);
  BsRows *points = bs_rows_new (regions->n, BS_VACANT_COLUMNS, NULL);

  points->n_rows = 0;
  for (guint i = 0; i < regions->n; i++)
    {
      double *point = points->values + points->n_rows * BS_VACANT_COLUMNS;

      point[0] = (fmax (regions->edges[i], within.low) + fmin (regions->edges[i + 1], within.high)) / 2;
      point[1] = bs_regions_action_at (decider->regions, point[0]);
      points->n_rows += point[1] != regions->actions[i];
    }
  return points;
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
      for (gsize row = 0; row < points->n_rows; row++)
        for (guint i = 0; i < BS_VACANT_COLUMNS + n_factors; i++)
          bs_append_double (values, i < d ? bs_transform_invert (self->scales[i], bs_rows_at (points, row)[i])
                                    : i < BS_VACANT_COLUMNS ? bs_rows_at (points, row)[i]
                                                            : outcome_code (outcomes[i - BS_VACANT_COLUMNS]));
    }
  return bs_rows_from_array (values, BS_VACANT_COLUMNS + n_factors);
}
