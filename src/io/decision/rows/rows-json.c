#include "io/decision/rows/rows-json.h"

#include "io/json.h"
#include "math/fit/vacant.h"
#include "model/decision/rows/refit.h"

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

/* Rows are kept aside only beside samples. Counts and outcomes' indices are whole numbers. */
static gboolean
check_rows (const BsDecision *self, const BsRows *rows, BsNode node, GError **error)
{
  if (rows && !bs_decision_count_rows (&self->parent))
    return bs_node_fail (node, error, _ ("this needs “samples” in some class"));
  for (guint i = 0; rows && i < rows->n_columns; i++)
    {
      GStrv outcomes = bs_input_outcomes (self, i);
      double most = outcomes ? g_strv_length (outcomes) - 1.0 : INFINITY;

      for (gsize row = 0; (outcomes || bs_decision_domain (self) == BS_DOMAIN_COUNT) && row < rows->n_rows; row++)
        {
          double x = bs_rows_at (rows, row)[i];

          if (x < 0 || x > most || x != floor (x))
            return bs_node_fail (bs_node_item (node, row), error, "%s",
                                 outcomes ? _ ("should be an outcome's name, or its place counted from 0")
                                          : _ ("should be a count: a whole number, 0 or more"));
        }
    }
  return TRUE;
}

static gboolean
read_rows (const BsDecision *self, BsNode node, guint width, BsRows **rows, GError **error)
{
  g_autoptr (BsRows) read = !node.json ? NULL
                            : self->outcomes && width == 1 && json_is_string (json_array_get (node.json, 0))
                                ? read_outcomes (self, node, error)
                                : bs_node_rows (node, width, error);

  if (read && read->n_rows)
    *rows = bs_rows_ref (read);
  return read || !node.json;
}

gboolean
bs_data_read_rows (BsDecision *self, guint k, BsNode node, guint n_features, GError **error)
{
  guint width = n_features + bs_decision_n_factors (self);

  if (!read_rows (self, bs_node_key (node, "samples"), width, &self->samples[k], error)
      || !read_rows (self, bs_node_key (node, "spare"), width, &self->spare[k], error)
      || !read_rows (self, bs_node_key (node, "tests"), width, &self->tests[k], error))
    return FALSE;
  for (gsize other = 0, total = 0; other <= k; other++)
    if ((total += bs_data_class_rows (self, other) + (self->spare[other] ? self->spare[other]->n_rows : 0))
        > BS_MAX_ROWS)
      return bs_node_fail (bs_node_key (node, "samples"), error,
                           _ ("the classes together are past the limit of 20 million rows"));
  return TRUE;
}

gboolean
bs_data_read_scales (BsDecision *self, BsNode node, GError **error)
{
  const char *keys[BS_N_TRANSFORMS + 1] = { NULL };
  gsize n = 0;

  memcpy (keys, bs_scale_keys, BS_N_TRANSFORMS * sizeof *keys);
  if (node.json && !bs_node_array (node, 1, BS_MAX_FEATURES, &n, error))
    return FALSE;
  for (guint i = 0; i < n; i++)
    {
      BsNode item = bs_node_item (node, i), shift = bs_node_key (item, "shift");
      guint kind;

      if (!bs_node_object (item, NULL, error) || !bs_node_choice (bs_node_key (item, "kind"), keys, &kind, error)
          || !bs_node_object (item, BS_KEYS ("kind", kind >= BS_TRANSFORM_LOG ? "shift" : NULL), error)
          || (shift.json
              && !bs_node_within (shift, (BsRange){ 0, BS_MAX_NUMBER }, &self->inputs.scales[i].shift, error)))
        return FALSE;
      self->inputs.scales[i].kind = kind;
    }
  return TRUE;
}

void
bs_data_write_scales (const BsDecision *self, json_t *root)
{
  g_autoptr (json_t) list = json_array ();

  for (const BsTransform *scale = self->inputs.scales; scale < self->inputs.scales + self->n_features; scale++)
    {
      json_array_append_new (list, json_pack ("{ss so*}", "kind", bs_scale_keys[scale->kind], "shift",
                                              scale->shift > 0 ? bs_json_number (scale->shift) : NULL));
      if (scale->kind != BS_TRANSFORM_LINEAR)
        json_object_set (root, "scales", list);
    }
}

static gboolean
check_scales (const BsDecision *self, BsNode node, GError **error)
{
  if (node.json && bs_decision_domain (self) != BS_DOMAIN_CONTINUOUS)
    return bs_node_fail (node, error, _ ("only continuous densities can be on a scale"));
  return !node.json || bs_node_array (node, self->n_features, self->n_features, NULL, error);
}

static gboolean
read_family (BsDecision *self, BsNode node, BsFitSettings *settings, GError **error)
{
  const char *key = bs_node_string (node, error);
  const BsFamily **family = &settings->family;

  if (!key)
    return FALSE;
  if (g_str_equal (key, BS_AUTOMATIC_KEY))
    {
      *settings = bs_data_automatic_settings (self->outcomes != NULL, settings->seed);
      return TRUE;
    }
  *family = bs_family_find (key);
  if (!*family)
    return bs_node_fail (node, error, _ ("there is no family “%s”"), key);
  return bs_data_can_fit (self, *family)
         || bs_node_fail (node, error, _ ("the family “%s” does not suit these classes"), key);
}

static gboolean
read_wanted_scales (const BsDecision *self, BsNode node, BsFitSettings *settings, GError **error)
{
  guint kind;

  if (!bs_node_array (node, self->n_features, self->n_features, NULL, error))
    return FALSE;
  for (guint i = 0; i < self->n_features; settings->scales[i++] = kind)
    if (!bs_node_choice (bs_node_item (node, i), bs_scale_keys, &kind, error))
      return FALSE;
  return TRUE;
}

static gboolean
read_reach (BsDecision *self, BsNode node, GError **error)
{
  if (!bs_node_array (node, self->n_features, self->n_features, NULL, error))
    return FALSE;
  for (guint i = 0; i < self->n_features; i++)
    {
      double ends[2];

      if (!bs_node_numbers (bs_node_item (node, i), 2, ends, error))
        return FALSE;
      self->inputs.reach[i] = (BsRange){ fmin (ends[0], ends[1]), fmax (ends[0], ends[1]) };
    }
  self->inputs.has_reach = !self->outcomes;
  return TRUE;
}

static gboolean
read_conventions (BsConventions *self, BsNode node, GError **error)
{
  BsNode missing = bs_node_key (node, "missing"), censored = bs_node_key (node, "censored");
  guint answer = 0;

  if (censored.json && !bs_node_choice (censored, bs_censored_keys, &answer, error))
    return FALSE;
  self->censored = censored.json ? BS_CENSORED_LIMIT + answer : BS_CENSORED_ASK;
  return !missing.json || bs_node_names (missing, BS_MAX_MISSING_CODES, &self->missing, error);
}

static void
write_conventions (const BsConventions *self, json_t *fit)
{
  if (self->missing)
    json_object_set_new (fit, "missing", bs_json_strings (self->missing, g_strv_length (self->missing)));
  if (self->censored != BS_CENSORED_ASK)
    json_object_set_new (fit, "censored", json_string (bs_censored_keys[self->censored - BS_CENSORED_LIMIT]));
}

/* What the rows were, beside how they were fitted. */
static gboolean
read_origin (BsDecision *self, BsNode node, GError **error)
{
  BsNode dropped = bs_node_key (node, "dropped"), column = bs_node_key (node, "class_column"),
         reach = bs_node_key (node, "reach"), confined = bs_node_key (node, "confined"),
         test_notes = bs_node_key (node, "test_notes"), vacant = bs_node_key (node, "vacant");

  if ((dropped.json && !bs_node_whole (dropped, 0, G_MAXINT32, &self->dropped, error))
      || (test_notes.json && !bs_node_whole (test_notes, 0, G_MAXINT32, &self->n_test_notes, error))
      || (column.json && !bs_node_new_name (column, &self->class_column, 0, error))
      || !read_conventions (&self->conventions, node, error) || (reach.json && !read_reach (self, reach, error))
      || (confined.json && !bs_node_boolean (confined, &self->inputs.confined, error)))
    return FALSE;
  if (!self->inputs.confined)
    return TRUE;
  if (vacant.json
      && !(self->inputs.vacant =
               bs_node_rows (vacant, bs_vacant_columns (self->n_features) + bs_decision_n_factors (self), error)))
    return FALSE;
  for (guint k = 0; k < self->classes.n; k++)
    if (!bs_fit_has_scales (self->classes.densities[k]->family) || !self->inputs.has_reach)
      return bs_node_fail (confined, error, _ ("this needs unbounded densities, and their rows or “reach”"));
  bs_data_take_quantiles (self);
  return TRUE;
}

gboolean
bs_data_read_fit (BsDecision *self, BsNode root, GError **error)
{
  BsNode node = bs_node_key (root, "fit"), family = bs_node_key (node, "family"),
         components = bs_node_key (node, "components"), covariance = bs_node_key (node, "covariance"),
         divisor = bs_node_key (node, "divisor"), seed = bs_node_key (node, "seed"),
         scales = bs_node_key (node, "scales"), predictive = bs_node_key (node, "predictive");
  BsFitSettings settings = bs_data_fit_settings (self);
  guint form = BS_COVARIANCE_FULL, unbiased = FALSE;

  for (guint k = 0; k < self->classes.n; k++)
    {
      BsNode class = bs_node_item (bs_node_key (root, "classes"), k);

      if (!check_rows (self, self->samples[k], bs_node_key (class, "samples"), error)
          || !check_rows (self, self->spare[k], bs_node_key (class, "spare"), error)
          || !check_rows (self, self->tests[k], bs_node_key (class, "tests"), error))
        return FALSE;
    }
  if (!check_scales (self, bs_node_key (root, "scales"), error))
    return FALSE;
  bs_data_place_rows (self);
  if (!node.json)
    return TRUE;
  if (!bs_node_object (node,
                       BS_KEYS ("family", "components", "covariance", "divisor", "predictive", "seed", "scales",
                                "dropped", "test_notes", "class_column", "missing", "censored", "reach", "confined",
                                "vacant"),
                       error)
      || (family.json && !read_family (self, family, &settings, error))
      || (scales.json && !read_wanted_scales (self, scales, &settings, error))
      || (components.json && !bs_node_whole (components, 1, BS_MAX_COMPONENTS, &settings.components, error))
      || (covariance.json && !bs_node_choice (covariance, bs_covariance_keys, &form, error))
      || (divisor.json && !bs_node_choice (divisor, divisor_keys, &unbiased, error))
      || (predictive.json && !bs_node_boolean (predictive, &settings.predictive, error))
      || (seed.json && !bs_node_whole (seed, 0, G_MAXINT32, &settings.seed, error)) || !read_origin (self, node, error))
    return FALSE;
  if (settings.predictive && (self->n_features > 1 || !bs_fit_is_predictive (&settings)))
    return bs_node_fail (predictive, error, _ ("this needs the family “normal” and one feature"));
  settings.covariance = form;
  settings.unbiased = unbiased != 0;
  self->fit = settings;
  return TRUE;
}

/* Without the rows, only these points tell which regions held none. */
static void
write_vacant (const BsDecision *self, json_t *fit)
{
  g_autoptr (BsRows) points = bs_inputs_list_vacant (&self->inputs, &self->classes, &self->rule);

  if (!points)
    return;

  json_t *vacant = json_array ();
  for (gsize i = 0; i < points->n_rows; i++)
    json_array_append_new (vacant, bs_json_point (bs_rows_at (points, i), points->n_columns));
  json_object_set_new (fit, "vacant", vacant);
}

static json_t *
fit_new (const BsDecision *self, gboolean with_rows)
{
  const BsFitSettings *settings = &self->fit;
  g_autoptr (json_t) scales = json_array (), reach = json_array ();
  json_t *fit = settings->automatic
                    ? json_pack ("{ss}", "family", BS_AUTOMATIC_KEY)
                    : json_pack ("{ss so* ss ss}", "family", settings->family->key, "components",
                                 settings->components ? json_integer (settings->components) : NULL, "covariance",
                                 bs_covariance_keys[settings->covariance], "divisor", divisor_keys[settings->unbiased]);

  for (guint i = 0; i < self->n_features; i++)
    {
      json_array_append_new (scales, json_string (bs_scale_keys[settings->scales[i]]));
      json_array_append_new (reach, bs_json_range (self->inputs.reach[i]));
      if (settings->scales[i] != (settings->automatic ? BS_TRANSFORM_AUTO : self->inputs.scales[i].kind))
        json_object_set (fit, "scales", scales);
    }
  json_object_update_new (fit, json_pack ("{sI sI ss* so*}", "seed", (json_int_t) settings->seed, "dropped",
                                          (json_int_t) self->dropped, "class_column", self->class_column, "confined",
                                          self->inputs.confined ? json_true () : NULL));
  if (bs_fit_is_predictive (settings))
    json_object_set_new (fit, "predictive", json_true ());
  if (self->n_test_notes)
    json_object_set_new (fit, "test_notes", json_integer (self->n_test_notes));
  write_conventions (&self->conventions, fit);
  if (self->inputs.has_reach && !(with_rows && bs_decision_count_rows (&self->parent)))
    {
      json_object_set (fit, "reach", reach);
      write_vacant (self, fit);
    }
  return fit;
}

gboolean
bs_data_write (const BsDecision *self, gboolean with_rows, json_t *root, GError **error)
{
  for (guint k = 0; k < self->classes.n; k++)
    {
      json_t *class = json_array_get (json_object_get (root, "classes"), k);

      if (with_rows && bs_data_class_rows (self, k))
        json_object_set_new (class, "samples", bs_json_rows (self->samples[k]));
      else if (self->classes.densities[k]->family->from_samples)
        return bs_fail (error,
                        _ ("the class “%s” has a kernel density, which is made of its rows; save the rows too, or fit "
                           "another family, such as a mixture"),
                        self->names[k]);
      if (with_rows && self->spare[k])
        json_object_set_new (class, "spare", bs_json_rows (self->spare[k]));
      if (with_rows && self->tests[k])
        json_object_set_new (class, "tests", bs_json_rows (self->tests[k]));
    }
  /* A problem without rows may since have been given densities of another kind. */
  if (self->fit.family && bs_data_can_fit (self, self->fit.family))
    json_object_set_new (root, "fit", fit_new (self, with_rows));
  return TRUE;
}
