#include "io/density-json.h"

#include "io/json.h"

guint
bs_density_peek_features (BsNode node)
{
  BsNode components = bs_node_key (node, "components");
  json_t *mean = json_object_get (components.json ? json_array_get (components.json, 0) : node.json, "mean");

  return (guint) CLAMP (json_array_size (mean), 1, BS_MAX_FEATURES);
}

static double *
grow (GArray *values, guint n)
{
  return &g_array_index (g_array_set_size (values, values->len + n), double, values->len - n);
}

static gboolean
read_variance (BsNode node, double *sd, GError **error)
{
  if (!bs_node_number (node, sd, error))
    return FALSE;
  if (*sd <= 0)
    return bs_node_fail (node, error, _ ("a variance must be above 0"));
  *sd = sqrt (*sd);
  return TRUE;
}

gboolean
bs_node_sd (BsNode parent, double *sd, GError **error)
{
  BsNode variance = bs_node_key (parent, "variance");

  if (!variance.json)
    return bs_node_scale (bs_node_key (parent, "sd"), sd, error);
  if (bs_node_key (parent, "sd").json)
    return bs_node_fail (variance, error, _ ("give “sd” or “variance”, but not both"));
  return read_variance (variance, sd, error)
         && (*sd >= BS_MIN_SCALE || bs_node_fail (variance, error, _ ("a variance must be at least 1e-200")));
}

static gboolean
read_parameters (BsNode node, const BsFamily *family, GArray *values, GError **error)
{
  const char *keys[G_N_ELEMENTS (family->parameters) + 2] = { "family" };

  for (guint k = 0; k < family->n_parameters; k++)
    keys[k + 1] = family->parameters[k].key;
  if (!bs_node_object (node, keys, error))
    return FALSE;
  for (guint k = 0; k < family->n_parameters; k++)
    if (!bs_node_number (bs_node_key (node, keys[k + 1]), grow (values, 1), error))
      return FALSE;
  return TRUE;
}

static gboolean
read_normal (BsNode node, guint d, gboolean weighted, GArray *values, GError **error)
{
  BsNode mean = bs_node_key (node, "mean"), covariance = bs_node_key (node, "covariance");

  if (d == 1 && !json_is_array (mean.json))
    return bs_node_object (node, BS_KEYS ("family", "mean", "sd", "variance", weighted ? "weight" : NULL), error)
           && bs_node_number (mean, grow (values, 1), error) && bs_node_sd (node, grow (values, 1), error);
  if (!bs_node_object (node, BS_KEYS ("family", "mean", "covariance", weighted ? "weight" : NULL), error)
      || !bs_node_array (mean, 1, BS_MAX_FEATURES, NULL, error) || !bs_node_numbers (mean, d, grow (values, d), error)
      || !bs_node_array (covariance, d, d, NULL, error))
    return FALSE;
  for (guint row = 0; row < d; row++)
    if (!bs_node_numbers (bs_node_item (covariance, row), d, grow (values, d), error))
      return FALSE;
  return d > 1
         || read_variance (bs_node_item (bs_node_item (covariance, 0), 0),
                           &g_array_index (values, double, values->len - 1), error);
}

static gboolean
read_components (BsNode node, guint d, GArray *values, GError **error)
{
  BsNode components = bs_node_key (node, "components");
  gsize n;

  if (!bs_node_object (node, BS_KEYS ("family", "components"), error)
      || !bs_node_array (components, 1, BS_MAX_COMPONENTS, &n, error))
    return FALSE;
  for (gsize i = 0; i < n; i++)
    {
      BsNode component = bs_node_item (components, i), family = bs_node_key (component, "family");
      guint weight = values->len, unused;

      grow (values, 1);
      if ((family.json && !bs_node_choice (family, BS_KEYS ("normal"), &unused, error))
          || !read_normal (component, d, TRUE, values, error)
          || !bs_node_number (bs_node_key (component, "weight"), &g_array_index (values, double, weight), error))
        return FALSE;
    }
  return TRUE;
}

static gboolean
read_points (BsNode node, GArray *values, GError **error)
{
  BsNode points = bs_node_key (node, "points");
  gsize n;

  if (!bs_node_object (node, BS_KEYS ("family", "points"), error)
      || !bs_node_array (points, 2, BS_MAX_POINTS, &n, error))
    return FALSE;
  for (gsize i = 0; i < n; i++)
    if (!bs_node_numbers (bs_node_item (points, i), 2, grow (values, 2), error))
      return FALSE;
  return TRUE;
}

static gboolean
read_values (BsNode node, const BsFamily *family, guint d, GArray *values, GError **error)
{
  BsNode probabilities = bs_node_key (node, "probabilities");
  gsize n;

  if (family->layout == BS_LAYOUT_COMPONENTS)
    return read_components (node, d, values, error);
  if (family->multivariate)
    return read_normal (node, d, FALSE, values, error);
  if (family->layout == BS_LAYOUT_PARAMETERS)
    return read_parameters (node, family, values, error);
  if (family->layout == BS_LAYOUT_POINTS)
    return read_points (node, values, error);
  return bs_node_object (node, BS_KEYS ("family", "probabilities"), error)
         && bs_node_array (probabilities, 1, BS_MAX_OUTCOMES, &n, error)
         && bs_node_numbers (probabilities, n, grow (values, n), error);
}

BsDensity *
bs_density_read (BsNode node, BsRows *samples, GError **error)
{
  g_autoptr (GPtrArray) keys = g_ptr_array_new_null_terminated (16, NULL, TRUE);
  g_autoptr (GArray) values = g_array_new (FALSE, TRUE, sizeof (double));
  guint index, d = bs_density_peek_features (node);

  for (guint i = 0; bs_families[i]; i++)
    g_ptr_array_add (keys, (gpointer) bs_families[i]->key);
  if (!bs_node_object (node, NULL, error)
      || !bs_node_choice (bs_node_key (node, "family"), (const char *const *) keys->pdata, &index, error)
      || !read_values (node, bs_families[index], d, values, error))
    return NULL;

  const BsFamily *family = bs_families[index];
  BsDensity *density = bs_density_new (family, d, (const double *) values->data, values->len, samples, error);
  if (!density)
    bs_node_blame (node, error);
  return density;
}

static json_t *
write_parameters (json_t *object, const BsFamily *family, guint d, const double *values)
{
  json_object_set_new (object, "family", json_string (family->key));
  if (d > 1)
    {
      json_object_set_new (object, "mean", bs_json_numbers (values, d));
      json_object_set_new (object, "covariance", bs_json_rows (&(BsRows){ d, d, (double *) values + d }));
      return object;
    }
  for (guint k = 0; k < family->n_parameters; k++)
    bs_json_set_number (object, family->parameters[k].key, values[k]);
  return object;
}

json_t *
bs_density_write (const BsDensity *density)
{
  const BsFamily *family = density->family;

  if (family->layout == BS_LAYOUT_PARAMETERS)
    return write_parameters (json_object (), family, density->n_features, density->values);
  if (family->layout == BS_LAYOUT_OUTCOMES)
    return json_pack ("{ss so}", "family", family->key, "probabilities",
                      bs_json_numbers (density->values, density->n_values));
  if (family->layout == BS_LAYOUT_POINTS)
    return json_pack ("{ss so}", "family", family->key, "points",
                      bs_json_rows (&(BsRows){ density->n_values / 2, 2, density->values }));

  json_t *components = json_array ();
  for (guint at = 0; at < density->n_values; at += density->n_values / density->n_components)
    json_array_append_new (components,
                           write_parameters (json_pack ("{sf}", "weight", density->values[at]), &bs_family_normal,
                                             density->n_features, density->values + at + 1));
  return json_pack ("{ss so}", "family", family->key, "components", components);
}
