#include "io/decision/factors-json.h"

#include "io/json.h"

gboolean
bs_factors_stand_alone (BsNode root)
{
  return bs_node_key (root, "factors").json
         && !bs_node_key (bs_node_item (bs_node_key (root, "classes"), 0), "density").json;
}

gboolean
bs_factors_read (BsDecision *self, BsNode root, GError **error)
{
  BsNode list = bs_node_key (root, "factors");
  guint alone = bs_factors_stand_alone (root);
  gsize n;

  if (!list.json)
    return TRUE;
  if (!bs_node_array (list, 1, BS_MAX_FEATURES, &n, error))
    return FALSE;
  if (alone && (self->outcomes || json_array_size (bs_node_key (root, "features").json)))
    return bs_node_fail (list, error, _ ("classes without a density have neither “features” nor “outcomes”"));
  self->n_features = alone;
  self->inputs.factors = n > alone ? bs_factors_copy (NULL) : NULL;
  for (guint i = 0; i < n; i++)
    {
      BsNode item = bs_node_item (list, i), name = bs_node_key (item, "name");
      const char *text =
          bs_node_object (item, BS_KEYS ("name", "outcomes"), error) ? bs_node_string (name, error) : NULL;

      if (i >= alone)
        self->inputs.factors->n++;
      if (!text || !(bs_decision_name_input (self, i, text, error) || bs_node_blame (name, error))
          || !bs_node_names (bs_node_key (item, "outcomes"), BS_MAX_OUTCOMES,
                             i < alone ? &self->outcomes : &self->factor_outcomes[i - alone], error))
        return FALSE;
    }
  return TRUE;
}

static BsDensity *
read_table (BsNode node, GStrv outcomes, GError **error)
{
  guint n = g_strv_length (outcomes);
  g_autofree double *values = g_new (double, n);

  if (!bs_node_numbers (node, n, values, error))
    return NULL;

  BsDensity *table = bs_density_new (&bs_family_categorical, 1, values, n, NULL, error);
  if (!table)
    bs_node_blame (node, error);
  return table;
}

gboolean
bs_factors_read_class (BsDecision *self, guint k, BsNode node, gboolean alone, GError **error)
{
  guint n = bs_decision_n_factors (self);

  if (!n && !alone)
    return !node.json || bs_node_fail (node, error, _ ("the document has no “factors”"));
  if (!bs_node_array (node, n + alone, n + alone, NULL, error)
      || (alone && !(self->classes.densities[k] = read_table (bs_node_item (node, 0), self->outcomes, error))))
    return FALSE;
  for (guint f = 0; f < n; f++)
    if (!(self->inputs.factors->tables[f][k] =
              read_table (bs_node_item (node, f + alone), self->factor_outcomes[f], error)))
      return FALSE;
  return TRUE;
}

void
bs_factors_write (const BsDecision *self, json_t *root)
{
  guint first = self->outcomes ? 0 : self->n_features;
  json_t *list = json_array ();

  for (guint i = first; i < bs_decision_n_inputs (self); i++)
    json_array_append_new (
        list, json_pack ("{ss so}", "name", bs_input_name (self, i), "outcomes",
                         bs_json_strings (bs_input_outcomes (self, i), g_strv_length (bs_input_outcomes (self, i)))));
  json_object_set_new (root, "factors", list);
  for (guint k = 0; k < self->classes.n; k++)
    {
      json_t *class = json_array_get (json_object_get (root, "classes"), k), *tables = json_array ();

      for (guint i = first; i < bs_decision_n_inputs (self); i++)
        {
          const BsDensity *table = bs_input_density (self, i, k);

          json_array_append_new (tables, bs_json_numbers (table->values, table->n_values));
        }
      json_object_set_new (class, "factors", tables);
      if (self->outcomes)
        json_object_del (class, "density");
    }
  if (self->outcomes)
    {
      json_object_del (root, "features");
      json_object_del (root, "outcomes");
    }
}
