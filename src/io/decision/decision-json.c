/* Decision problems in documents. */
#include "io/codec.h"
#include "io/decision/factors-json.h"
#include "io/decision/results.h"
#include "io/decision/rows/rows-json.h"
#include "io/density-json.h"
#include "model/decision/edits.h"
#include "model/decision/rows/refit.h"

#define MAX_BOUNDARIES 100000

static gboolean
check_alike (const BsDecision *self, guint k, BsNode node, GError **error)
{
  const BsDensity *first = self->classes.densities[0], *density = self->classes.densities[k];

  if (density->family->domain != first->family->domain)
    return bs_node_fail (node, error,
                         _ ("%1$s cannot stand beside %2$s: classes are all continuous, all counts or all categorical"),
                         density->family->key, first->family->key);
  if (density->n_features != first->n_features)
    return bs_node_fail (node, error, _ ("the number of features is %1$u here and %2$u in the first class"),
                         density->n_features, first->n_features);
  if (density->family->domain == BS_DOMAIN_CATEGORY && !self->outcomes)
    return bs_node_fail (node, error, _ ("a categorical density needs the document's “outcomes”"));
  if (density->family->domain != BS_DOMAIN_CATEGORY && self->outcomes)
    return bs_node_fail (node, error, _ ("the document has “outcomes”, so its densities must be categorical"));
  if (self->outcomes && density->n_values != g_strv_length (self->outcomes))
    return bs_node_fail (node, error, _ ("probabilities should have one number for each of the %u outcomes"),
                         g_strv_length (self->outcomes));
  return TRUE;
}

static gboolean
read_class (BsDecision *self, guint k, BsNode node, gboolean only_factors, GError **error)
{
  BsNode density = bs_node_key (node, "density");
  guint n_features = only_factors ? 1 : bs_density_peek_features (density);

  if (n_features + bs_decision_n_factors (self) > BS_MAX_FEATURES)
    return bs_node_fail (node, error, _ ("there can be at most %d features"), BS_MAX_FEATURES);
  if (!bs_node_new_name (bs_node_key (node, "name"), self->names, k, error)
      || !bs_data_read_rows (self, k, node, n_features, error)
      || !bs_factors_read_class (self, k, bs_node_key (node, "factors"), only_factors, error))
    return FALSE;
  if (only_factors)
    return !density.json
           || bs_node_fail (density, error, _ ("the first class has no density, so no class may have one"));

  g_autoptr (BsRows) points =
      self->samples[k] ? bs_rows_on_scales (self->samples[k], self->inputs.scales, n_features) : NULL;
  self->classes.densities[k] = bs_density_read (density, points, error);
  return self->classes.densities[k] && check_alike (self, k, density, error);
}

static gboolean
read_classes (BsDecision *self, BsNode node, gboolean only_factors, GError **error)
{
  double priors[BS_MAX_CLASSES], sum = 0;
  gsize n;

  if (!bs_node_array (node, 2, BS_MAX_CLASSES, &n, error))
    return FALSE;
  self->classes.n = n;
  for (guint k = 0; k < n; sum += priors[k++])
    if (!bs_node_object (bs_node_item (node, k),
                         BS_KEYS ("name", "prior", "density", "factors", "samples", "spare", "tests"), error)
        || !bs_node_within (bs_node_key (bs_node_item (node, k), "prior"), (BsRange){ 0, 1.025 }, &priors[k], error)
        || !read_class (self, k, bs_node_item (node, k), only_factors, error))
      return FALSE;
  /* A lone prior a little over 1 is normalised like any other sum. */
  for (guint k = 0; k < n; k++)
    if (priors[k] > 1 && sum <= 1.025)
      {
        for (guint other = 0; other < n; other++)
          priors[other] /= sum;
        break;
      }
  self->n_features = self->classes.densities[0]->n_features;
  return bs_decision_set_priors (self, priors, error) || bs_node_blame (node, error);
}

static gboolean
read_features (BsDecision *self, BsNode node, GError **error)
{
  if (node.json && !bs_node_array (node, self->n_features, self->n_features, NULL, error))
    return FALSE;
  for (guint i = 0; i < self->n_features; i++)
    {
      g_autofree char *unnamed = bs_default_feature_name (i, self->n_features);
      const char *text = node.json ? bs_node_string (bs_node_item (node, i), error) : unnamed;

      if (!text || !(bs_decision_name_input (self, i, text, error) || bs_node_blame (bs_node_item (node, i), error)))
        return FALSE;
    }
  return TRUE;
}

static gboolean
read_costs (BsClasses *classes, BsNode loss, BsNode reject, GError **error)
{
  bs_classes_reset_costs (classes);
  if (loss.json && !bs_node_array (loss, classes->n, classes->n, NULL, error))
    return FALSE;
  for (guint i = 0; loss.json && i < classes->n; i++)
    if (!bs_node_numbers (bs_node_item (loss, i), classes->n, classes->loss[i], error))
      return FALSE;
  classes->can_reject = reject.json != NULL;
  if (json_is_array (reject.json))
    return bs_node_numbers (reject, classes->n, classes->reject_costs, error);
  if (reject.json && !bs_node_number (reject, classes->reject_costs, error))
    return FALSE;
  if (reject.json)
    bs_classes_set_reject_cost (classes, classes->reject_costs[0]);
  return TRUE;
}

static gboolean
read_class_name (const BsDecision *self, BsNode node, int *index, GError **error)
{
  g_autofree char *name = bs_node_name (node, error);

  return name && ((*index = bs_decision_find_class (self, name, error)) >= 0 || bs_node_blame (node, error));
}

static gboolean
read_positive (BsDecision *self, BsNode node, GError **error)
{
  int positive = 1;

  if (node.json && self->classes.n != 2)
    return bs_node_fail (node, error, _ ("only a problem of two classes has a positive one"));
  if (node.json && !read_class_name (self, node, &positive, error))
    return FALSE;
  self->rule.positive = positive;
  return TRUE;
}

static gboolean
read_regions (BsDecision *self, BsNode node, GError **error)
{
  BsNode boundaries = bs_node_key (node, "boundaries"), decide = bs_node_key (node, "decide");
  gsize n;

  if (!bs_node_object (node, BS_KEYS ("kind", "boundaries", "decide"), error)
      || !bs_node_array (boundaries, 0, MAX_BOUNDARIES, &n, error)
      || !bs_node_array (decide, n + 1, n + 1, NULL, error))
    return FALSE;

  g_autofree double *edges = g_new (double, n + 1);
  g_autofree int *actions = g_new (int, n + 1);
  if (!bs_node_numbers (boundaries, n, edges, error))
    return FALSE;
  for (gsize i = 0; i <= n; i++)
    {
      actions[i] = BS_REJECT;
      if (i < n && !bs_decision_place_boundary (self, edges[i], &edges[i], error))
        return bs_node_blame (bs_node_item (boundaries, i), error);
      if (i && i < n && edges[i] <= edges[i - 1])
        return bs_node_fail (bs_node_item (boundaries, i), error, _ ("each boundary must be above the one before"));
      if (!json_is_null (json_array_get (decide.json, i))
          && !read_class_name (self, bs_node_item (decide, i), &actions[i], error))
        return FALSE;
    }
  self->rule.regions = bs_regions_new (n + 1, edges, actions);
  return TRUE;
}

static gboolean
read_rule (BsDecision *self, BsNode node, GError **error)
{
  guint kind;

  if (!bs_node_object (node, NULL, error) || !bs_node_choice (bs_node_key (node, "kind"), bs_rule_keys, &kind, error))
    return FALSE;
  self->rule.kind = kind;
  if (!bs_decision_check_rule (self, kind, error))
    return bs_node_blame (node, error);
  if (kind == BS_RULE_REGIONS)
    return read_regions (self, node, error);
  if (!bs_rule_has_rate (kind))
    return bs_node_object (node, BS_KEYS ("kind"), error);
  return bs_node_object (node, BS_KEYS ("kind", bs_rule_rate_key (kind)), error)
         && bs_node_within (bs_node_key (node, bs_rule_rate_key (kind)), (BsRange){ 0, 1 }, &self->rule.rate, error);
}

static gboolean
read_decision (BsProblem *problem, BsNode root, GError **error)
{
  BsDecision *self = (BsDecision *) problem;
  BsNode outcomes = bs_node_key (root, "outcomes"), rule = bs_node_key (root, "rule");
  gboolean only_factors = bs_factors_stand_alone (root);

  return (!outcomes.json || bs_node_names (outcomes, BS_MAX_OUTCOMES, &self->outcomes, error))
         && bs_factors_read (self, root, error) && bs_data_read_scales (self, bs_node_key (root, "scales"), error)
         && read_classes (self, bs_node_key (root, "classes"), only_factors, error)
         && (only_factors || read_features (self, bs_node_key (root, "features"), error))
         && read_costs (&self->classes, bs_node_key (root, "loss"), bs_node_key (root, "reject_cost"), error)
         && read_positive (self, bs_node_key (root, "positive"), error) && (!rule.json || read_rule (self, rule, error))
         && bs_data_read_fit (self, root, error);
}

static json_t *
write_regions (const BsDecision *self, const BsRegions *regions)
{
  json_t *boundaries = json_array (), *decide = json_array ();

  for (guint i = 0; i < regions->n; i++)
    {
      if (i)
        json_array_append_new (boundaries, bs_json_place (self, regions->edges[i]));
      json_array_append_new (decide, bs_json_action (self, regions->actions[i]));
    }
  return json_pack ("{ss so so}", "kind", bs_rule_keys[BS_RULE_REGIONS], "boundaries", boundaries, "decide", decide);
}

/* NULL for the Bayes rule. A rule that depends on rows that are left out is written as the regions that it has now. */
static json_t *
write_rule (const BsDecision *self, gboolean with_rows)
{
  g_autoptr (BsRegions) fixed = with_rows ? bs_regions_ref (self->rule.regions) : bs_data_fixed_regions (self);

  if (fixed)
    return write_regions (self, fixed);
  if (self->rule.kind == BS_RULE_BAYES)
    return NULL;

  json_t *rule = json_pack ("{ss}", "kind", bs_rule_keys[self->rule.kind]);
  if (bs_rule_has_rate (self->rule.kind))
    bs_json_set_number (rule, bs_rule_rate_key (self->rule.kind), self->rule.rate);
  return rule;
}

static gboolean
write_decision (const BsProblem *problem, gboolean with_rows, json_t *root, GError **error)
{
  const BsDecision *self = bs_decision (problem);
  const BsClasses *classes = &self->classes;
  json_t *rule = write_rule (self, with_rows);

  bs_json_set_classes (root, self);
  if (!bs_classes_has_zero_one_loss (classes))
    json_object_set_new (root, "loss", bs_json_square (classes->loss, classes->n));
  if (classes->can_reject)
    json_object_set_new (
        root, "reject_cost",
        bs_json_point (classes->reject_costs, isnan (bs_classes_reject_cost (classes)) ? classes->n : 1));
  if (rule)
    json_object_set_new (root, "rule", rule);
  return bs_data_write (self, with_rows, root, error);
}

const BsCodec bs_codec_decision = {
  .keys = BS_KEYS ("features", "scales", "outcomes", "factors", "classes", "fit", "loss", "reject_cost", "positive",
                   "rule"),
  .read = read_decision,
  .write = write_decision,
  .results = bs_decision_write_results,
  .at = bs_decision_write_point,
};
