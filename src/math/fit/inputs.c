#include "math/fit/inputs.h"

#include "math/fit/confine.h"
#include "math/numeric/sort.h"

#define LOG_REMOTE_ODDS 9.2 /* 10,000 to 1. */

void
bs_inputs_own (BsInputs *copy)
{
  bs_factors_ref (copy->factors);
  bs_empirical_ref (copy->ordered);
  bs_rows_ref (copy->vacant);
  for (guint k = 0; k < BS_MAX_CLASSES; k++)
    bs_rows_ref (copy->subsamples[k]);
}

void
bs_inputs_clear (BsInputs *self)
{
  bs_factors_unref (self->factors);
  bs_empirical_unref (self->ordered);
  bs_rows_unref (self->vacant);
  for (guint k = 0; k < BS_MAX_CLASSES; k++)
    bs_rows_unref (self->subsamples[k]);
}

BsRows *
bs_rows_on_scales (BsRows *rows, const BsTransform *scales, guint n_features)
{
  gboolean same = rows->n_columns == n_features;

  for (guint i = 0; i < n_features; i++)
    same &= scales[i].kind == BS_TRANSFORM_LINEAR;
  if (same)
    return bs_rows_ref (rows);

  BsRows *scaled = bs_rows_new (rows->n_rows, n_features, NULL);
  if (rows->n_columns == 1)
    {
      bs_transform_apply_all (*scales, rows->values, rows->n_rows, scaled->values);
      return scaled;
    }
  for (gsize row = 0; row < rows->n_rows; row++)
    for (guint i = 0; i < n_features; i++)
      scaled->values[row * n_features + i] = bs_transform_apply (scales[i], bs_rows_at (rows, row)[i]);
  return scaled;
}

BsRows *
bs_inputs_subsample (BsRows *points)
{
  g_autoptr (BsRows) few = points ? bs_rows_subsample (points, BS_SUBSAMPLE_ROWS) : NULL;

  return few && few->n_columns == 1 ? bs_rows_new_take (few->n_rows, 1, bs_sorted_copy (few->values, few->n_rows))
                                    : g_steal_pointer (&few);
}

BsRange
bs_inputs_within (const BsInputs *self, guint feature)
{
  if (!self->confined)
    return (BsRange){ -INFINITY, INFINITY };
  return (BsRange){ bs_transform_apply (self->scales[feature], self->reach[feature].low),
                    bs_transform_apply (self->scales[feature], self->reach[feature].high) };
}

double
bs_inputs_place (const BsInputs *self, guint i, double x)
{
  return bs_transform_apply (self->scales[i], self->confined ? CLAMP (x, self->reach[i].low, self->reach[i].high) : x);
}

int
bs_inputs_decide (const BsInputs *self, const BsDecider *decider, const double *row)
{
  guint d = decider->classes.densities[0]->n_features;
  double x[BS_MAX_FEATURES];

  /* A confined rule's regions are not its densities', and a rule of your own holds beyond the rows too. */
  if (decider->regions && self->confined && !self->factors)
    return bs_regions_action_at (decider->regions, bs_transform_apply (self->scales[0], *row));
  for (guint i = 0; i < d; i++)
    x[i] = bs_inputs_place (self, i, row[i]);
  return bs_inputs_amend (self, decider, x, row + d,
                          self->factors ? bs_factors_decide (self->factors, &decider->weights, x, row + d)
                                        : bs_decider_decide (decider, x));
}

/* Judges by the densities of the `n_known` features that are not missing, which lie at `x`. */
static void
judge_in_part (const BsInputs *self, const BsDecider *decider, const guint *known, guint n_known, const double *x,
               const double *outcomes, BsVerdict *out)
{
  BsClasses classes = decider->classes, weighed = decider->weighed;
  BsWeights weights = decider->weights;
  double log_factors[BS_MAX_CLASSES];

  for (guint k = 0; k < classes.n; k++)
    {
      log_factors[k] = bs_factors_log_at (self->factors, k, outcomes);
      weighed.densities[k] = classes.densities[k] = n_known && n_known < classes.densities[k]->n_features
                                                        ? bs_density_marginal (classes.densities[k], known, n_known)
                                                        : bs_density_ref (classes.densities[k]);
    }
  weights.classes = &weighed;
  bs_classes_posterior_with (&classes, n_known ? x : NULL, log_factors, &out->at);
  out->action = decider->rule.kind == BS_RULE_REGIONS
                    ? BS_NO_DECISION
                    : bs_factors_decide (self->factors, &weights, n_known ? x : NULL, outcomes);
  for (guint k = 0; k < classes.n; k++)
    bs_density_unref (classes.densities[k]);
}

/* Whether x lies outside the ellipsoid that holds nearly all of each normal component. Its size is the bound on a
 * chi-square's tail of Laurent and Massart (2000). */
static gboolean
is_remote (const BsClasses *classes, const double *x)
{
  guint d = classes->densities[0]->n_features;
  double most = d + 2 * sqrt (d * LOG_REMOTE_ODDS) + 2 * LOG_REMOTE_ODDS;

  for (guint k = 0; k < classes->n; k++)
    for (guint c = 0; c < classes->densities[k]->n_components; c++)
      {
        const BsComponent *component = &classes->densities[k]->components[c];

        if (2 * (component->log_norm - bs_component_log_at (component, d, x)) <= most)
          return FALSE;
      }
  return TRUE;
}

void
bs_inputs_judge (const BsInputs *self, const BsDecider *decider, const double *row, BsVerdict *out)
{
  guint d = decider->classes.densities[0]->n_features, known[BS_MAX_FEATURES], n_known = 0;
  double x[BS_MAX_FEATURES];

  out->missing = out->beyond = 0;
  for (guint i = 0; i < d + bs_factors_count (self->factors); i++)
    if (!isfinite (row[i]))
      out->missing |= 1U << i;
    else if (i < d)
      {
        if (self->has_reach && (row[i] < self->reach[i].low || row[i] > self->reach[i].high))
          out->beyond |= 1U << i;
        x[n_known] = bs_inputs_place (self, i, row[i]);
        known[n_known++] = i;
      }
  out->remote = self->has_reach && d > 1 && n_known == d && !out->beyond && is_remote (&decider->classes, x);
  if (n_known < d || self->factors)
    judge_in_part (self, decider, known, n_known, x, row + d, out);
  else
    {
      bs_classes_posterior (&decider->classes, x, &out->at);
      out->action = bs_inputs_decide (self, decider, row);
    }
  if (n_known == d && self->factors)
    out->action = bs_inputs_amend (self, decider, x, row + d, out->action);
  out->overruled = n_known == d && (out->action != out->at.action || decider->rule.kind != BS_RULE_BAYES)
                   && bs_inputs_overrule (self, decider, x, row + d, out->action);
}
