#include "io/decision/rows/rows-json.h"

#include "io/json.h"
#include "model/decision/rows/results.h"

static const char *const divisor_keys[] = { "n", "n-1", NULL };

static BsRows *
read_outcomes (const BsDecision *self, BsNode node, GError **error)
{
  gsize n;

  if (!bs_node_array (node, 0, BS_MAX_ROWS, &n, error))
    return NULL;

  g_autoptr (BsRows) rows = bs_rows_new (n, 1, NULL);
  for (gsize i = 0; i < n; i++)
    {
      guint index;

      if (!bs_node_choice (bs_node_item (node, i), (const char *const *) self->outcomes, &index, error))
        return NULL;
      rows->values[i] = index;
    }
  return g_steal_pointer (&rows);
}

gboolean
bs_data_read_samples (BsDecision *self, guint k, BsNode node, guint n_features, GError **error)
{
  g_autoptr (BsRows) rows = self->outcomes && json_is_string (json_array_get (node.json, 0))
                                ? read_outcomes (self, node, error)
                                : bs_node_rows (node, n_features, error);

  if (!rows)
    return FALSE;
  if (rows->n_rows)
    self->samples[k] = bs_rows_ref (rows);
  for (gsize other = 0, total = 0; other <= k; other++)
    if ((total += bs_data_class_rows (self, other)) > BS_MAX_ROWS)
      return bs_node_fail (node, error, _ ("the classes together are past the limit of 20 million rows"));
  return TRUE;
}

/* Counts and outcomes' indices are whole numbers. */
static gboolean
check_samples (const BsDecision *self, guint k, BsNode node, GError **error)
{
  double most = self->outcomes ? g_strv_length (self->outcomes) - 1.0 : INFINITY;

  for (gsize i = 0; bs_decision_domain (self) != BS_DOMAIN_CONTINUOUS && i < bs_data_class_rows (self, k); i++)
    {
      double x = self->samples[k]->values[i];

      if (x < 0 || x > most || x != floor (x))
        return bs_node_fail (bs_node_item (node, i), error, "%s",
                             self->outcomes ? _ ("should be an outcome's name, or its place counted from 0")
                                            : _ ("should be a count: a whole number, 0 or more"));
    }
  return TRUE;
}

static gboolean
read_family (BsDecision *self, BsNode node, const BsFamily **family, GError **error)
{
  const char *key = bs_node_string (node, error);

  if (!key)
    return FALSE;
  *family = bs_family_find (key);
  if (!*family)
    return bs_node_fail (node, error, _ ("there is no family “%s”"), key);
  return bs_data_can_fit (self, *family)
         || bs_node_fail (node, error, _ ("the family “%s” does not suit these classes"), key);
}

gboolean
bs_data_read_fit (BsDecision *self, BsNode root, GError **error)
{
  BsNode node = bs_node_key (root, "fit"), family = bs_node_key (node, "family"),
         components = bs_node_key (node, "components"), covariance = bs_node_key (node, "covariance"),
         divisor = bs_node_key (node, "divisor"), seed = bs_node_key (node, "seed"),
         dropped = bs_node_key (node, "dropped");
  BsFitSettings settings = bs_data_fit_settings (self);
  guint form = BS_COVARIANCE_FULL, unbiased = FALSE;

  for (guint k = 0; k < self->classes.n; k++)
    if (!check_samples (self, k, bs_node_key (bs_node_item (bs_node_key (root, "classes"), k), "samples"), error))
      return FALSE;
  if (!node.json)
    return TRUE;
  if (!bs_node_object (node, BS_KEYS ("family", "components", "covariance", "divisor", "seed", "dropped"), error)
      || (family.json && !read_family (self, family, &settings.family, error))
      || (components.json && !bs_node_whole (components, 1, BS_MAX_COMPONENTS, &settings.components, error))
      || (covariance.json && !bs_node_choice (covariance, bs_covariance_keys, &form, error))
      || (divisor.json && !bs_node_choice (divisor, divisor_keys, &unbiased, error))
      || (seed.json && !bs_node_whole (seed, 0, G_MAXINT32, &settings.seed, error))
      || (dropped.json && !bs_node_whole (dropped, 0, G_MAXINT32, &self->dropped, error)))
    return FALSE;
  settings.covariance = form;
  settings.unbiased = unbiased != 0;
  self->fit = settings;
  return TRUE;
}

static json_t *
class_at (json_t *root, guint k)
{
  return json_array_get (json_object_get (root, "classes"), k);
}

gboolean
bs_data_write (const BsDecision *self, gboolean with_rows, json_t *root, GError **error)
{
  const BsFitSettings *settings = &self->fit;

  for (guint k = 0; k < self->classes.n; k++)
    if (with_rows && bs_data_class_rows (self, k))
      json_object_set_new (class_at (root, k), "samples", bs_json_rows (self->samples[k]));
    else if (self->classes.densities[k]->family->from_samples)
      return bs_fail (error,
                      _ ("the class “%s” has a kernel density, which is made of its rows; save the rows too, or fit "
                         "another family, such as a mixture"),
                      self->names[k]);
  /* A problem without rows may since have been given densities of another kind. */
  if (settings->family && bs_data_can_fit (self, settings->family))
    json_object_set_new (root, "fit",
                         json_pack ("{ss so* ss ss sI sI}", "family", settings->family->key, "components",
                                    settings->components ? json_integer (settings->components) : NULL, "covariance",
                                    bs_covariance_keys[settings->covariance], "divisor",
                                    divisor_keys[settings->unbiased], "seed", (json_int_t) settings->seed, "dropped",
                                    (json_int_t) self->dropped));
  return TRUE;
}

static json_t *
range_new (BsRange range)
{
  return isnan (range.low) ? json_null () : bs_json_numbers ((double[]){ range.low, range.high }, 2);
}

static json_t *
counts_new (const BsCounted *counted, guint n)
{
  json_t *square = isnan (counted->error) ? json_null () : json_array ();

  for (guint i = 0; i < n && json_is_array (square); i++)
    {
      json_t *row = json_array ();

      for (guint j = 0; j < n; j++)
        json_array_append_new (row, json_integer ((json_int_t) counted->counts[i][j]));
      json_array_append_new (square, row);
    }
  return square;
}

static json_t *
empirical_new (const BsDecision *problem, const BsDataResults *self)
{
  return json_pack ("{so ss? so so so so}", "cut", bs_json_number (self->cut.cut), "below",
                    isnan (self->cut.cut) ? NULL : problem->names[self->cut.below], "auc",
                    bs_json_number (self->empirical->auc), "cut_interval", range_new (self->cut_interval), "error",
                    bs_json_number (self->cut.error), "risk", bs_json_number (self->cut.risk));
}

static json_t *
by_feature_new (const BsDecisionSolution *solution)
{
  const BsDecision *problem = bs_decision (solution->parent.problem);
  json_t *list = json_array ();
  guint order[BS_MAX_FEATURES];

  bs_data_rank_features (solution, order);
  for (guint i = 0; i < problem->n_features; i++)
    json_array_append_new (list, json_pack ("{ss so}", "name", problem->features[order[i]],
                                            solution->data->validates ? "cross_validated_risk" : "training_risk",
                                            bs_json_number (solution->data->alone[order[i]])));
  return list;
}

void
bs_data_write_results (const BsDecisionSolution *solution, json_t *root)
{
  const BsDecision *problem = bs_decision (solution->parent.problem);
  const BsDataResults *self = solution->data;
  json_t *data = json_pack ("{sI sI}", "rows", (json_int_t) bs_decision_count_rows (&problem->parent), "dropped",
                            (json_int_t) problem->dropped);

  for (guint k = 0; k < problem->classes.n; k++)
    json_object_set_new (class_at (root, k), "count", json_integer ((json_int_t) bs_data_class_rows (problem, k)));
  bs_json_set_number (data, "training_error", self->training.error);
  bs_json_set_number (data, "training_risk", self->training.risk);
  json_object_set_new (data, "training_counts", counts_new (&self->training, problem->classes.n));
  bs_json_set_number (data, "cross_validated_error", self->validated.error);
  bs_json_set_number (data, "cross_validated_risk", self->validated.risk);
  bs_json_set_number (data, "cross_validated_reject_rate", self->validated.reject_rate);
  json_object_set_new (data, "cross_validated_error_interval", range_new (self->validated.error_interval));
  json_object_set_new (data, "cross_validated_risk_interval", range_new (self->validated.risk_interval));
  json_object_set_new (data, "cross_validated_counts", counts_new (&self->validated, problem->classes.n));
  if (self->empirical)
    json_object_set_new (data, "empirical", empirical_new (problem, self));
  if (self->countable && problem->n_features > 1)
    json_object_set_new (data, "by_feature", by_feature_new (solution));
  json_object_set_new (root, "data", data);
}
