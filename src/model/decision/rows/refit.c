#include "model/decision/rows/refit.h"

#include "math/decide/line/cuts.h"
#include "math/fit/confine.h"
#include "math/fit/vacant.h"
#include "model/decision/edits.h"
#include "model/density-edits.h"

const char *const bs_covariance_keys[] = {
  [BS_COVARIANCE_FULL] = "full",
  [BS_COVARIANCE_SHARED] = "shared",
  [BS_COVARIANCE_DIAGONAL] = "diagonal",
  NULL,
};

const char *const bs_scale_keys[] = {
  [BS_TRANSFORM_LINEAR] = "linear", [BS_TRANSFORM_SQRT] = "sqrt",           [BS_TRANSFORM_LOG] = "log",
  [BS_TRANSFORM_LOGIT] = "logit",   [BS_TRANSFORM_AUTO] = BS_AUTOMATIC_KEY, NULL,
};

gboolean
bs_data_can_fit (const BsDecision *self, const BsFamily *family)
{
  return bs_family_can_fit (family) && (self->n_features == 1 || family->multivariate)
         && (family->domain == BS_DOMAIN_CATEGORY) == (self->outcomes != NULL);
}

void
bs_data_keep_scales (const BsDecision *self, BsFitSettings *settings)
{
  for (guint i = 0; i < self->n_features; i++)
    settings->scales[i] = self->inputs.scales[i].kind;
}

BsFitSettings
bs_data_fit_settings (const BsDecision *self)
{
  BsFitSettings settings = { .seed = BS_DEFAULT_FIT_SEED };

  if (self->fit.family && bs_data_can_fit (self, self->fit.family))
    return self->fit;
  for (guint k = 0; k < self->classes.n; k++)
    {
      const BsFamily *own = self->classes.densities[k]->family;

      if (bs_data_class_rows (self, k))
        settings.family = !settings.family || settings.family == own ? own : bs_plain_family (own->domain);
    }
  if (!settings.family)
    settings.family = self->classes.densities[0]->family;
  if (!bs_family_can_fit (settings.family))
    settings.family = bs_plain_family (settings.family->domain);
  bs_data_keep_scales (self, &settings);
  return settings;
}

BsFitSettings
bs_data_automatic_settings (gboolean categorical, guint32 seed)
{
  BsFitSettings settings = { categorical ? &bs_family_categorical : &bs_family_normal, .seed = seed,
                             .automatic = TRUE };

  memset (settings.scales, BS_TRANSFORM_AUTO, sizeof settings.scales);
  return settings;
}

static BsTraining
list_rows (const BsDecision *self, BsRows *const *rows)
{
  BsTraining training = { .n_outcomes = self->outcomes ? g_strv_length (self->outcomes) : 0 };

  for (; training.n_factors < BS_MAX_FEATURES && self->factor_outcomes[training.n_factors]; training.n_factors++)
    training.factor_outcomes[training.n_factors] = g_strv_length (self->factor_outcomes[training.n_factors]);
  for (guint k = 0; k < self->classes.n; k++)
    if (rows[k] && rows[k]->n_rows)
      {
        training.rows[training.n] = rows[k];
        training.names[training.n++] = bs_class_name (self, k);
      }
  return training;
}

BsTraining
bs_data_training (const BsDecision *self)
{
  return list_rows (self, self->samples);
}

BsTraining
bs_data_tests (const BsDecision *self)
{
  return list_rows (self, self->tests);
}

GStrv
bs_data_test_notes (const BsDecision *self)
{
  GStrv notes = self->parent.notes;
  guint n = notes ? g_strv_length (notes) : 0;

  return notes ? notes + (n - MIN (self->n_test_notes, n)) : NULL;
}

void
bs_data_forget_tests (BsDecision *self)
{
  for (guint k = 0; k < self->classes.n; k++)
    g_clear_pointer (&self->tests[k], bs_rows_unref);
  for (GStrv note = bs_data_test_notes (self); note && *note; note++)
    g_clear_pointer (note, g_free);
  if (self->parent.notes && !self->parent.notes[0])
    g_clear_pointer (&self->parent.notes, g_free);
  self->n_test_notes = 0;
}

BsRows *
bs_data_points_new (const BsDecision *self, guint k)
{
  return bs_data_class_rows (self, k)
             ? bs_fitted_scale_rows (self->fitted, self->samples[k], self->inputs.scales, self->n_features)
             : NULL;
}

static void
place_class (guint k, gpointer data)
{
  BsDecision *self = data;

  self->points[k] = bs_data_points_new (self, k);
  self->subsamples[k] = bs_inputs_subsample (self->points[k]);
  self->inputs.subsamples[k] = bs_rows_ref (self->subsamples[k]);
  self->inputs.thinning[k] = 0;
}

void
bs_data_take_quantiles (BsDecision *self)
{
  BsTraining points = bs_data_training (self);

  if (!self->inputs.confined || points.n < self->classes.n)
    return;
  memcpy (points.rows, self->points, sizeof points.rows);

  g_autoptr (BsGrouping) grouping = self->fitted && !memcmp (self->fitted->scaled, self->points, sizeof self->points)
                                        ? bs_grouping_ref (self->fitted->grouping)
                                        : bs_grouping_new (&points, &self->inputs);
  if (grouping)
    bs_grouping_take_quantiles (grouping, BS_NO_FOLD, &self->inputs);
}

void
bs_data_place_rows (BsDecision *self)
{
  BsTraining training = bs_data_training (self);
  BsInputs *inputs = &self->inputs;

  for (guint k = 0; k < BS_MAX_CLASSES; k++)
    {
      g_clear_pointer (&self->points[k], bs_rows_unref);
      g_clear_pointer (&self->subsamples[k], bs_rows_unref);
      g_clear_pointer (&inputs->subsamples[k], bs_rows_unref);
    }
  /* Without samples the features may change, and then these would not suit them. */
  for (guint k = 0; k < self->classes.n && !training.n; k++)
    g_clear_pointer (&self->spare[k], bs_rows_unref);
  if (!training.n)
    bs_data_forget_tests (self);
  bs_parallel_for (training.n ? self->classes.n : 0, place_class, self);
  if (training.n && !self->outcomes)
    {
      BsReach reach;

      bs_reach_init (&reach, training.rows, training.n);
      inputs->has_reach = TRUE;
      for (guint i = 0; i < self->n_features; i++)
        inputs->reach[i] = bs_reach_without (&reach, i, BS_NO_FOLD);
    }
  bs_data_take_quantiles (self);
  if (!bs_decision_check_rule (self, self->rule.kind, NULL))
    bs_decision_set_rule (self, BS_RULE_BAYES, NULL);
  g_clear_pointer (&inputs->ordered, bs_empirical_unref);
  if (bs_rule_is_cut (self->rule.kind))
    inputs->ordered = bs_empirical_new (self->samples[0], self->samples[1]);
}

/* Boundaries of your own stay where they are in the user's units. One that lies outside the new scale goes. */
static void
take_scales (BsDecision *self, const BsTransform *scales)
{
  const BsRegions *regions = self->rule.regions;
  BsTransform before = *self->inputs.scales;
  g_auto (BsCuts) cuts = { 0 };

  memcpy (self->inputs.scales, scales, sizeof self->inputs.scales);
  if (!regions || bs_transform_equal (*scales, before))
    return;
  for (guint i = 0; i < regions->n; i++)
    {
      double x = bs_transform_invert (before, regions->edges[i]), edge;

      if (!bs_decision_place_boundary (self, x, &edge, NULL))
        edge = x > 0 ? INFINITY : -INFINITY;
      bs_cuts_add (&cuts, edge, regions->actions[i]);
    }
  bs_decision_set_rule (self, BS_RULE_REGIONS, bs_cuts_to_regions (&cuts));
}

/* Whether every boundary of your own has a place on this scale. */
static gboolean
holds_own_boundaries (const BsDecision *self, BsTransform scale)
{
  for (guint i = 1; self->rule.regions && i < self->rule.regions->n; i++)
    if (!bs_transform_holds (scale, bs_transform_invert (*self->inputs.scales, self->rule.regions->edges[i])))
      return FALSE;
  return TRUE;
}

/* Class k takes the fit's class `index`. */
static void
take_class (BsDecision *self, guint k, const BsFitted *fitted, guint index)
{
  g_autoptr (BsFactors) shared = self->inputs.factors;
  BsFactors *factors = self->inputs.factors = fitted->inputs.factors ? bs_factors_copy (shared) : NULL;

  bs_decision_set_density (self, k, bs_density_ref (fitted->densities[index]));
  for (guint f = 0; factors && f < (factors->n = fitted->inputs.factors->n); f++)
    {
      bs_density_unref (factors->tables[f][k]);
      factors->tables[f][k] = bs_density_ref (fitted->inputs.factors->tables[f][index]);
    }
}

gboolean
bs_data_refit (BsDecision *self, const BsFitSettings *wanted, BsProgress *progress, GError **error)
{
  BsTraining training = bs_data_training (self);
  BsFitSettings settings = *wanted;

  if (!training.n)
    return bs_fail (error, _ ("There are no rows to fit."));
  if (!bs_data_can_fit (self, settings.family))
    return bs_fail (error, _ ("The family “%s” does not suit these rows."), settings.family->key);
  /* A class without rows has a density on the scales as they are. */
  if (training.n < self->classes.n)
    bs_data_keep_scales (self, &settings);

  BsFitted *fitted = bs_fitted_new (&training, &settings, progress, error);
  if (!fitted)
    return FALSE;
  if (*settings.scales == BS_TRANSFORM_AUTO && !holds_own_boundaries (self, *fitted->inputs.scales))
    {
      bs_fitted_unref (fitted);
      *settings.scales = BS_TRANSFORM_LINEAR;
      return bs_data_refit (self, &settings, progress, error);
    }
  for (guint k = 0, next = 0; k < self->classes.n; k++)
    if (bs_data_class_rows (self, k))
      take_class (self, k, fitted, next++);
    else if (self->classes.densities[k]->family->domain != settings.family->domain)
      bs_decision_set_density (
          self, k, bs_density_with_family (self->classes.densities[k], bs_plain_family (settings.family->domain)));
  take_scales (self, fitted->inputs.scales);
  self->inputs.confined = fitted->inputs.confined && training.n == self->classes.n;
  self->fit = settings;
  bs_fitted_unref (self->fitted);
  self->fitted = fitted;
  bs_data_place_rows (self);
  return TRUE;
}

void
bs_data_set_rows (BsDecision *self, guint k, BsRows *rows, BsProgress *progress)
{
  gboolean follow = bs_data_priors_are_shares (self);
  BsFitSettings settings = bs_data_fit_settings (self);
  BsDensity *alone;

  bs_rows_unref (self->samples[k]);
  self->samples[k] = rows;
  g_clear_pointer (&self->fitted, bs_fitted_unref);

  /* The axes hold still under the pointer. */
  bs_data_keep_scales (self, &settings);
  if (!bs_data_refit (self, &settings, progress, NULL))
    {
      bs_data_place_rows (self);
      if (self->points[k]
          && bs_fit (&(BsTraining){ 1, { self->points[k] }, { bs_class_name (self, k) } }, &settings, &alone, progress,
                     NULL))
        bs_decision_set_density (self, k, alone);
    }
  /* A class whose last point has gone would otherwise vanish from the picture. */
  if (follow && bs_data_training (self).n == self->classes.n)
    bs_data_reset_priors (self);
}

BsRegions *
bs_data_fixed_regions (const BsDecision *self)
{
  BsInputs bare = self->inputs;

  if (self->rule.regions
      || !(bs_rule_is_cut (self->rule.kind)
           || (bare.confined && bs_decision_n_inputs (self) == 1 && bare.subsamples[0])))
    return bs_regions_ref (self->rule.regions);
  bare.subsamples[0] = NULL;

  g_autoptr (BsDecider) with = bs_inputs_decider_new (&self->inputs, &self->classes, &self->rule, NULL);
  g_autoptr (BsDecider) without = bs_inputs_decider_new (&bare, &self->classes, &self->rule, NULL);
  gboolean same = with->regions->n == without->regions->n
                  && !memcmp (with->regions->edges, without->regions->edges, with->regions->n * sizeof (double));
  return same && !bs_rule_is_cut (self->rule.kind) ? NULL : bs_regions_ref (with->regions);
}

const char *
bs_data_loss_without_rows (const BsProblem *problem)
{
  return problem->kind == &bs_kind_decision
                 && bs_inputs_need_rows (&bs_decision (problem)->inputs, &bs_decision (problem)->classes)
             ? _ ("Without its rows, the rule follows the densities even where there were none.")
             : NULL;
}

gboolean
bs_data_priors_are_shares (const BsDecision *self)
{
  double total = (double) bs_decision_count_rows (&self->parent);

  for (guint k = 0; k < self->classes.n; k++)
    if (!(fabs (self->classes.priors[k] - (double) bs_data_class_rows (self, k) / total) <= 1e-12))
      return FALSE;
  return TRUE;
}

void
bs_data_reset_priors (BsDecision *self)
{
  double total = (double) bs_decision_count_rows (&self->parent);

  for (guint k = 0; k < self->classes.n; k++)
    self->classes.priors[k] = (double) bs_data_class_rows (self, k) / total;
}
