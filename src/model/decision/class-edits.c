/* Edits of the classes, their densities and their outcomes. */
#include "model/decision/edits.h"
#include "model/decision/factors.h"
#include "model/decision/rows/refit.h"
#include "model/numbers.h"
#include "model/retouch-edits.h"
#include "model/shares.h"
#include "model/subject.h"

#define PRIOR_STEP 0.001
#define ROUNDING 1e-12
#define SUM_TOLERANCE 0.025 /* Priors that miss a sum of 1 by no more, as 0.33 thrice does, are scaled to it. */
#define STRAY 0.025         /* Of a prior. */

gboolean
bs_decision_set_priors (BsDecision *self, const double *priors, GError **error)
{
  double given = 0, others = 0;
  guint n_others = 0;

  for (guint k = 0; k < self->classes.n; k++)
    {
      if (priors[k] < 0 || priors[k] > 1)
        return bs_fail (error, _ ("a prior must be between 0 and 1"));
      if (isnan (priors[k]))
        {
          n_others++;
          others += self->classes.priors[k];
        }
      else
        given += priors[k];
    }
  if (n_others ? given > 1 + ROUNDING : fabs (given - 1) > SUM_TOLERANCE + ROUNDING)
    return bs_fail (error, _ ("the priors sum to %s, and should sum to 1"), bs_format (given, 12).text);
  for (guint k = 0; k < self->classes.n; k++)
    {
      double share = others > 0 ? self->classes.priors[k] / others : 1.0 / MAX (n_others, 1);

      self->classes.priors[k] = isnan (priors[k]) ? fmax (1 - given, 0) * share
                                                  : priors[k] / (n_others || fabs (given - 1) <= ROUNDING ? 1 : given);
    }
  return TRUE;
}

gboolean
bs_edit_prior (BsChange *change, GError **error)
{
  const BsClasses *before = &bs_decision (change->base)->classes;
  double priors[BS_MAX_CLASSES];

  memcpy (priors, before->priors, sizeof priors);
  if (!bs_change_share (change, BS_SET_OF_PRIORS, (BsShares){ priors, before->n, 1 }, change->i, error))
    return FALSE;
  if (priors[change->i] != before->priors[change->i])
    memcpy (((BsDecision *) bs_change_problem (change))->classes.priors, priors, sizeof priors);
  return TRUE;
}

gboolean
bs_edit_class_name (BsChange *change, GError **error)
{
  BsDecision *self = bs_change_problem (change);

  bs_problem_drop_story (&self->parent);
  return bs_names_set (self->names, self->classes.n, change->i, change->input.text, error);
}

gboolean
bs_edit_feature_name (BsChange *change, GError **error)
{
  bs_problem_rename (bs_change_problem (change));
  return bs_decision_name_input (bs_change_problem (change), change->i, change->input.text, error);
}

gboolean
bs_edit_outcome_name (BsChange *change, GError **error)
{
  GStrv outcomes = bs_input_outcomes (bs_change_problem (change), change->i);

  return bs_names_set (outcomes, g_strv_length (outcomes), change->j, change->input.text, error);
}

/* Gives names[index], which is NULL, the first free numbered name. */
static void
name_anew (char **names, guint index, gboolean is_class)
{
  for (guint number = index + 1; !names[index]; number++)
    {
      g_autofree char *name = is_class && g_str_has_prefix (names[0], "ω")
                                  ? g_strconcat ("ω", bs_format_subscript (number).text, NULL)
                              : is_class ? g_strdup_printf (_ ("class %u"), number)
                                         : g_strdup_printf (_ ("outcome %u"), number);

      bs_names_set (names, index, index, name, NULL);
    }
}

/* Beyond the others, so that it can be seen and grabbed. */
static BsDensity *
density_for_new_class (const BsDecision *self, GError **error)
{
  const BsDensity *last = self->classes.densities[self->classes.n - 1];
  g_autofree double *values = g_new (double, last->n_values);
  double furthest = -INFINITY, centre, spread = 1;

  if (self->outcomes)
    {
      for (guint i = 0; i < last->n_values; i++)
        values[i] = 1.0 / last->n_values;
      return bs_density_new (last->family, 1, values, last->n_values, NULL, error);
    }
  if (self->n_features > 1)
    {
      guint d = self->n_features;

      memcpy (values, last->components[0].mean, d * sizeof *values);
      memcpy (values + d, last->components[0].covariance, (gsize) d * d * sizeof *values);
      values[0] += 2.5 * last->components[0].cholesky[0];
      return bs_density_new (&bs_family_normal, d, values, d + d * d, NULL, error);
    }
  for (guint k = 0; k < self->classes.n; k++)
    {
      bs_density_centre_spread (self->classes.densities[k], &centre, &spread);
      furthest = fmax (furthest, centre);
    }

  const BsFamily *family = bs_plain_family (last->family->domain);
  return bs_density_new_like (family, bs_round_to (furthest + 2 * spread, spread / 5),
                              bs_round_to (spread, spread / 5));
}

gboolean
bs_edit_add_class (BsChange *change, GError **error)
{
  BsDecision *self = bs_change_problem (change);
  BsClasses *classes = &self->classes;
  guint added = classes->n;

  if (added == BS_MAX_CLASSES)
    return bs_fail (error, _ ("a problem can have at most %d classes"), BS_MAX_CLASSES);
  if (!bs_decision_set_density (self, added, density_for_new_class (self, error)))
    return FALSE;
  bs_problem_drop_story (&self->parent);
  name_anew (self->names, classes->n++, TRUE);
  for (guint k = 0; k <= added; k++)
    classes->loss[k][added] = classes->loss[added][k] = k != added;
  classes->reject_costs[added] = classes->reject_costs[added - 1];
  bs_factors_add_class (self, added);
  if (!bs_decision_check_rule (self, self->rule.kind, NULL))
    bs_decision_set_rule (self, BS_RULE_BAYES, NULL);
  change->view.options[BS_OPTION_OPEN_CLASS] = added;
  bs_shares_set ((BsShares){ classes->priors, classes->n, 1 }, added, 1.0 / classes->n);
  return TRUE;
}

gboolean
bs_edit_remove_class (BsChange *change, GError **error)
{
  BsDecision *self = bs_change_problem (change);
  BsClasses *classes = &self->classes;
  guint gone = change->i, n = classes->n--;

  if (n == 2)
    return bs_fail (error, _ ("a problem needs at least two classes"));
  bs_shares_set ((BsShares){ classes->priors, n, 1 }, gone, 0);
  g_free (self->names[gone]);
  bs_density_unref (classes->densities[gone]);
  bs_rows_unref (self->samples[gone]);
  bs_rows_unref (self->tests[gone]);
  bs_rows_unref (self->spare[gone]);
  bs_remove_item (self->spare, sizeof (gpointer), n, gone);
  bs_remove_item (self->tests, sizeof (gpointer), n, gone);
  bs_remove_item (self->names, sizeof (gpointer), n, gone);
  bs_remove_item (self->samples, sizeof (gpointer), n, gone);
  bs_remove_item (classes->densities, sizeof (gpointer), n, gone);
  bs_remove_item (classes->priors, sizeof (double), n, gone);
  bs_remove_item (classes->reject_costs, sizeof (double), n, gone);
  bs_remove_item (classes->loss, sizeof *classes->loss, n, gone);
  for (guint k = 0; k < classes->n; k++)
    bs_remove_item (classes->loss[k], sizeof (double), n, gone);
  bs_problem_drop_story (&self->parent);
  bs_change_forget_class (change, gone);
  bs_factors_remove_class (self, gone);
  g_clear_pointer (&self->fitted, bs_fitted_unref);
  /* On a line these name classes. */
  if (self->n_features == 1)
    g_clear_pointer (&self->inputs.vacant, bs_rows_unref);
  bs_data_place_rows (self);
  self->rule.positive = 1;
  if (self->rule.kind == BS_RULE_REGIONS)
    bs_decision_set_rule (self, BS_RULE_BAYES, NULL);
  return TRUE;
}

gboolean
bs_edit_peak_and_prior (BsChange *change, GError **error)
{
  const BsDensity *density = bs_change_old_density (change);
  double peak = bs_density_grip (density, change->j).peak;
  double height = exp (bs_density_log_pdf (density, density->family->domain == BS_DOMAIN_COUNT ? round (peak) : peak));
  double before = bs_decision (change->base)->classes.priors[change->i], prior = change->input.y / height;

  bs_edit_peak (change, error);
  /* A hand that drags sideways strays a little, and that must not spoil a prior such as 2/3. */
  if (!(fabs (prior - before) > (change->input.value == peak ? ROUNDING : STRAY) * before))
    return TRUE;
  change->input.value = CLAMP (bs_round_to (prior, PRIOR_STEP), 0, 1);
  return bs_edit_prior (change, error);
}

gboolean
bs_edit_joint_point (BsChange *change, GError **error)
{
  change->input.y /= bs_decision (bs_factors_shown (change->solution)->problem)->classes.priors[change->i];
  return bs_edit_point (change, error);
}

/* Two outcomes: below and above the middle of the classes. */
static void
make_categorical (BsDecision *self)
{
  double middle = 0, centre, spread;

  for (guint k = 0; k < self->classes.n; k++)
    {
      bs_density_centre_spread (self->classes.densities[k], &centre, &spread);
      middle += centre / self->classes.n;
    }
  for (guint k = 0; k < self->classes.n; k++)
    {
      double low = round (100 * bs_density_cdf (self->classes.densities[k], middle, FALSE));

      bs_decision_set_density (
          self, k,
          bs_density_new (&bs_family_categorical, 1, (double[]){ low / 100, (100 - low) / 100 }, 2, NULL, NULL));
    }
  self->outcomes = g_strdupv ((char *[]){ _ ("low"), _ ("high"), NULL });
}

gboolean
bs_change_family (BsChange *change, const BsFamily *family, GError **error)
{
  const BsDecision *base = bs_decision (change->base);
  const BsDensity *old = bs_change_old_density (change);

  if (family == old->family)
    return TRUE;
  if (family->layout == BS_LAYOUT_COMPONENTS && old->n_components > 0)
    return bs_edit_add_component (change, error);
  if (family->domain == bs_decision_domain (base))
    return bs_change_density (change, bs_density_with_family (old, family), error);

  if (bs_decision_count_rows (change->base))
    return bs_fail (error, _ ("the rows of data do not suit this family"));

  BsDecision *self = bs_change_problem (change);
  g_clear_pointer (&self->outcomes, g_strfreev);
  self->inputs.scales[0] = (BsTransform){ BS_TRANSFORM_LINEAR };
  self->inputs.has_reach = FALSE;
  if (family->domain == BS_DOMAIN_CATEGORY)
    make_categorical (self);
  else
    for (guint k = 0; k < self->classes.n; k++)
      bs_decision_set_density (self, k,
                               base->outcomes ? bs_density_new_like (family, 4 + 3 * k, 1.5)
                                              : bs_density_with_family (base->classes.densities[k], family));
  if (self->rule.kind == BS_RULE_REGIONS)
    bs_decision_set_rule (self, BS_RULE_BAYES, NULL);
  bs_problem_drop_example (&self->parent);
  bs_change_forget_places (change);
  return TRUE;
}

/* Adds an outcome when `index` is their number, and else removes that one. */
static gboolean
resize_outcomes (BsChange *change, guint index, GError **error)
{
  BsDecision *self = bs_change_problem (change);
  guint n = g_strv_length (self->outcomes), resized = index == n ? n + 1 : n - 1;
  g_autofree double *values = g_new0 (double, n + 1);

  if (resized < 2 || resized > BS_MAX_OUTCOMES)
    return bs_fail (error, _ ("there can be from 2 to %d outcomes"), BS_MAX_OUTCOMES);
  if (bs_decision_count_rows (change->base))
    return bs_fail (error, _ ("the outcomes are those of the rows of data"));
  for (guint k = 0; k < self->classes.n; k++)
    {
      memcpy (values, self->classes.densities[k]->values, n * sizeof *values);
      bs_shares_set ((BsShares){ values, MAX (n, resized), 1 }, index, index == n ? 0.1 : 0);
      if (index < n)
        bs_remove_item (values, sizeof *values, n, index);
      if (!bs_decision_set_density (self, k, bs_density_new (&bs_family_categorical, 1, values, resized, NULL, error)))
        return FALSE;
    }
  self->outcomes = g_renew (char *, self->outcomes, n + 2);
  self->outcomes[n + 1] = NULL;
  if (index == n)
    name_anew (self->outcomes, n, FALSE);
  else
    {
      g_free (self->outcomes[index]);
      bs_remove_item (self->outcomes, sizeof (gpointer), n, index);
    }
  if (self->rule.kind == BS_RULE_REGIONS)
    bs_decision_set_rule (self, BS_RULE_BAYES, NULL);
  return TRUE;
}

gboolean
bs_edit_add_outcome (BsChange *change, GError **error)
{
  return resize_outcomes (change, g_strv_length (bs_decision (change->base)->outcomes), error);
}

gboolean
bs_edit_remove_outcome (BsChange *change, GError **error)
{
  return resize_outcomes (change, change->j, error);
}
