/* Edits of the costs and the rule. */
#include "model/decision/edits.h"
#include "model/decision/rows/results.h"
#include "model/decision/words.h"

#define USUAL_FALSE_ALARM 0.05
#define USUAL_RATE 0.95

static BsClasses *
change_classes (BsChange *change)
{
  return &((BsDecision *) bs_change_problem (change))->classes;
}

gboolean
bs_edit_loss (BsChange *change, GError **error)
{
  change_classes (change)->loss[change->i][change->j] = change->input.value;
  return TRUE;
}

gboolean
bs_edit_miss_cost (BsChange *change, GError **error)
{
  BsClasses *classes = change_classes (change);

  for (guint k = 0; k < classes->n; k++)
    if ((int) k != change->i)
      classes->loss[k][change->i] = change->input.value;
  return change->input.value >= 0 || bs_fail (error, _ ("the cost of a miss cannot be negative"));
}

gboolean
bs_edit_equal_costs (BsChange *change, GError **error)
{
  BsClasses *classes = change_classes (change);

  for (guint i = 0; i < classes->n; i++)
    for (guint j = 0; j < classes->n; j++)
      classes->loss[i][j] = i != j;
  if (classes->can_reject)
    bs_classes_set_reject_cost (classes, bs_classes_reject_risk (classes, classes->priors));
  return TRUE;
}

gboolean
bs_edit_can_reject (BsChange *change, GError **error)
{
  BsClasses *classes = change_classes (change);
  double cheapest = INFINITY;

  /* A quarter of the cheapest mistake, at which a region of rejection is likely to show. */
  for (guint i = 0; i < classes->n; i++)
    for (guint j = 0; j < classes->n; j++)
      if (i != j && classes->loss[i][j] > 0)
        cheapest = fmin (cheapest, classes->loss[i][j]);
  bs_classes_set_reject_cost (classes, change->input.value != 0 && isfinite (cheapest) ? cheapest / 4 : 0);
  classes->can_reject = change->input.value != 0;
  return TRUE;
}

gboolean
bs_edit_reject_cost (BsChange *change, GError **error)
{
  bs_classes_set_reject_cost (change_classes (change), change->input.value);
  return TRUE;
}

gboolean
bs_edit_reject_cost_of (BsChange *change, GError **error)
{
  change_classes (change)->reject_costs[change->i] = change->input.value;
  return TRUE;
}

gboolean
bs_edit_positive (BsChange *change, GError **error)
{
  BsDecision *self = bs_change_problem (change);

  self->rule.positive = (guint) change->input.value;
  return self->classes.n == 2 || bs_fail (error, _ ("only a problem of two classes has a positive one"));
}

void
bs_decision_set_rule (BsDecision *self, BsRuleKind kind, BsRegions *regions)
{
  bs_regions_unref (self->rule.regions);
  self->rule = (BsRule){ kind, self->rule.positive, 0, regions };
  if (bs_rule_has_rate (kind))
    self->rule.rate = kind == BS_RULE_NEYMAN_PEARSON ? USUAL_FALSE_ALARM : USUAL_RATE;
}

/* For an edit of the rule alone. An example's story holds again once its Bayes rule is back. */
static BsDecision *
change_rule (BsChange *change, BsRuleKind kind, BsRegions *regions)
{
  const BsDecision *base = bs_decision (change->base);
  BsDecision *self = bs_change_problem (change);
  guint told = base->rule.kind == BS_RULE_BAYES ? base->parent.told_of : base->told_but_for_rule;

  bs_decision_set_rule (self, kind, regions);
  if (told == base->parent.substance && kind == BS_RULE_BAYES)
    self->parent.told_of = self->parent.substance;
  else if (told == base->parent.substance)
    self->told_but_for_rule = self->parent.substance;
  return self;
}

static BsRegions *
base_regions (const BsChange *change)
{
  return bs_decision_movable_regions (bs_decision_solution (change->solution));
}

/* The rows in order, which the window has at hand. */
static BsEmpirical *
order_rows (const BsChange *change)
{
  const BsDecision *base = bs_decision (change->base);
  const BsDataResults *data = change->solution ? bs_decision_solution (change->solution)->data : NULL;
  BsEmpirical *known = base->inputs.ordered ? base->inputs.ordered : data ? data->empirical : NULL;

  return known ? bs_empirical_ref (known) : bs_empirical_new (base->samples[0], base->samples[1]);
}

gboolean
bs_edit_rule (BsChange *change, GError **error)
{
  BsRuleKind kind = change->i;

  if (kind == bs_decision (change->base)->rule.kind)
    return TRUE;
  if (!bs_decision_check_rule (bs_decision (change->base), kind, error))
    return FALSE;

  BsDecision *self = change_rule (change, kind, kind == BS_RULE_REGIONS ? base_regions (change) : NULL);
  if (bs_rule_is_cut (kind) && !self->inputs.ordered)
    self->inputs.ordered = order_rows (change);
  return TRUE;
}

gboolean
bs_edit_rate (BsChange *change, GError **error)
{
  if (!(change->input.value >= 0 && change->input.value <= 1))
    return bs_fail (error, _ ("a probability must be between 0 and 1"));
  if (!bs_edit_rule (change, error))
    return FALSE;
  change_rule (change, change->i, NULL)->rule.rate = change->input.value;
  return TRUE;
}

/* The class with the lower values: by the rows' AUC or, without rows, by the medians. */
static guint
lower_class (const BsChange *change)
{
  const BsDecision *base = bs_decision (change->base);
  g_autoptr (BsEmpirical) rows = bs_data_has_cut (base) ? order_rows (change) : NULL;

  return rows ? rows->lower
              : bs_density_quantile (base->classes.densities[1], 0.5, FALSE)
                    < bs_density_quantile (base->classes.densities[0], 0.5, FALSE);
}

gboolean
bs_edit_cut (BsChange *change, GError **error)
{
  const BsDecision *base = bs_decision (change->base);
  double edge;

  if (base->classes.n != 2 || bs_decision_n_inputs (base) > 1 || base->outcomes)
    return bs_fail (error, _ ("a cut is for two classes and one numeric feature"));
  if (!bs_decision_place_boundary (base, change->input.value, &edge, error))
    return FALSE;

  guint lower = lower_class (change);
  change_rule (change, BS_RULE_REGIONS, bs_regions_new (2, &edge, (int[]){ (int) lower, !lower }));
  return TRUE;
}

gboolean
bs_decision_place_boundary (const BsDecision *self, double x, double *edge, GError **error)
{
  BsTransform scale = self->inputs.scales[0];

  *edge = bs_transform_apply (scale, x);
  return bs_transform_holds (scale, x)
         || bs_fail (error, _ ("%1$s lies outside the %2$s"), bs_format (x, BS_MAX_DIGITS).text,
                     bs_scale_words (scale.kind));
}

gboolean
bs_decision_holds_boundary (const BsDecision *self, double edge)
{
  double x = bs_transform_invert (self->inputs.scales[0], edge);

  return fabs (x) <= BS_MAX_NUMBER && bs_decision_place_boundary (self, x, &edge, NULL);
}

/* Your own regions, while they are being changed, with room for one more. */
typedef struct
{
  guint n;
  double *edges;
  int *actions;
} Draft;

static Draft
draft_begin (const BsChange *change)
{
  g_autoptr (BsRegions) base = base_regions (change);
  Draft draft = { base->n, g_new (double, base->n + 2), g_new (int, base->n + 1) };

  memcpy (draft.edges, base->edges, (base->n + 1) * sizeof (double));
  memcpy (draft.actions, base->actions, base->n * sizeof (int));
  return draft;
}

static gboolean
draft_end (Draft draft, BsChange *change, GError **error)
{
  gboolean ordered = TRUE;

  for (guint i = 1; i < draft.n; i++)
    ordered &=
        draft.edges[i] > draft.edges[i - 1] && bs_decision_holds_boundary (bs_decision (change->base), draft.edges[i]);
  if (ordered)
    change_rule (change, BS_RULE_REGIONS, bs_regions_new (draft.n, draft.edges + 1, draft.actions));
  g_free (draft.edges);
  g_free (draft.actions);
  return ordered || bs_fail (error, _ ("a boundary has to stay between its neighbours"));
}

static double
on_grid (const BsChange *change, double x)
{
  return bs_decision_domain (bs_decision (change->base)) == BS_DOMAIN_CONTINUOUS ? x : floor (x) + 0.5;
}

gboolean
bs_edit_boundary (BsChange *change, GError **error)
{
  double x = on_grid (change, change->input.value);

  if (!change->j && !bs_decision_place_boundary (bs_decision (change->base), x, &x, error))
    return FALSE;

  Draft draft = draft_begin (change);
  double *edge = &draft.edges[change->i + 1];

  /* Near enough to look closed, and far enough to be grabbed again after zooming in. */
  if (change->j && x <= edge[-1])
    x = on_grid (change, edge[-1] + (*edge - edge[-1]) / 1000);
  if (change->j && x >= edge[1])
    x = on_grid (change, edge[1] - (edge[1] - *edge) / 1000);
  *edge = x;
  return draft_end (draft, change, error);
}

gboolean
bs_edit_add_boundary (BsChange *change, GError **error)
{
  BsRange extent = bs_decision_solution (change->solution)->extent;
  Draft draft = draft_begin (change);
  double last = fmax (draft.edges[draft.n - 1], extent.low),
         step = fmax ((extent.high - last) / 2, (extent.high - extent.low) / 10);

  draft.edges[draft.n] =
      on_grid (change, bs_round_on_scale (bs_decision (change->base)->inputs.scales[0], last + step, step / 10));
  draft.actions[draft.n] = (draft.actions[draft.n - 1] + 1) % (int) bs_decision (change->base)->classes.n;
  draft.n++;
  return draft_end (draft, change, error);
}

gboolean
bs_edit_remove_boundary (BsChange *change, GError **error)
{
  Draft draft = draft_begin (change);

  /* The first region gives way where it would otherwise swallow the next boundary too. */
  if (change->i == 0 && draft.n > 2 && draft.actions[0] == draft.actions[2])
    draft.actions[0] = draft.actions[1];
  draft.n--;
  for (guint i = change->i + 1; i < draft.n; i++)
    {
      draft.edges[i] = draft.edges[i + 1];
      draft.actions[i] = draft.actions[i + 1];
    }
  return draft_end (draft, change, error);
}

static int
chosen_action (const BsChange *change)
{
  return change->input.value < bs_decision (change->base)->classes.n ? (int) change->input.value : BS_REJECT;
}

gboolean
bs_edit_region_action (BsChange *change, GError **error)
{
  Draft draft = draft_begin (change);

  draft.actions[change->i] = chosen_action (change);
  return draft_end (draft, change, error);
}

gboolean
bs_edit_outcome_action (BsChange *change, GError **error)
{
  g_autoptr (BsRegions) base = base_regions (change);
  guint n = g_strv_length (bs_decision (change->base)->outcomes);
  Draft draft = { n, g_new (double, n), g_new (int, n) };

  for (guint i = 0; i < n; i++)
    {
      draft.edges[i] = i - 0.5;
      draft.actions[i] = (int) i == change->i ? chosen_action (change) : bs_regions_action_at (base, i);
    }
  return draft_end (draft, change, error);
}
