#include "io/view-json.h"

#include "io/json.h"
#include "model/view.h"

static const char *const zoom_keys[] = { "zoom", "zoom_y" };

static gboolean
read_panels (BsView *view, const BsKind *kind, BsNode node, GError **error)
{
  gsize n;

  if (!bs_node_array (node, 0, 32, &n, error))
    return FALSE;
  view->panels = 0;
  for (gsize i = 0; i < n; i++)
    {
      const char *key = bs_node_string (bs_node_item (node, i), error);
      int panel = key ? bs_kind_find_panel (kind, G_MAXUINT32, key, error) : -1;

      if (panel < 0)
        return key && bs_node_blame (node, error);
      view->panels |= 1U << panel;
    }
  return TRUE;
}

gboolean
bs_node_zoom (BsNode node, BsRange *zoom, GError **error)
{
  double ends[2];

  if (!bs_node_numbers (node, 2, ends, error))
    return FALSE;
  *zoom = (BsRange){ ends[0], ends[1] };
  return bs_range_can_zoom (*zoom) || bs_node_fail (node, error, _ ("should be a low number and a clearly higher one"));
}

/* A number, an outcome's name, or an array in which null is a coordinate that is not set, and “?” one that is missing.
 */
static gboolean
read_probe (BsView *view, const BsProblem *problem, BsNode node, GError **error)
{
  gsize n;

  if (json_is_string (node.json))
    return problem->kind->parse_point (problem, json_string_value (node.json), view->probe, error)
           || bs_node_blame (node, error);
  if (!json_is_array (node.json))
    return bs_node_number (node, view->probe, error);
  if (!bs_node_array (node, 1, BS_MAX_FEATURES, &n, error))
    return FALSE;
  for (gsize i = 0; i < n; i++)
    if (problem->kind == &bs_kind_decision && g_strcmp0 (json_string_value (json_array_get (node.json, i)), "?") == 0)
      view->probe[i] = INFINITY;
    else if (!json_is_null (json_array_get (node.json, i))
             && !bs_node_number (bs_node_item (node, i), &view->probe[i], error))
      return FALSE;
  return TRUE;
}

static json_t *
probe_new (const double *probe, guint n)
{
  json_t *point = isinf (*probe) ? bs_json_numbers (probe, n) : bs_json_point (probe, n);

  for (guint i = 0; i < n; i++)
    if (isinf (probe[i]))
      json_array_set_new (point, i, json_string ("?"));
  return point;
}

static gboolean
read_option (double *value, const BsOption *option, BsNode node, GError **error)
{
  if (json_is_boolean (node.json) && option->range.low == 0 && option->range.high == 1)
    *value = json_is_true (node.json);
  else if (node.json)
    return bs_node_within (node, option->range, value, error);
  return TRUE;
}

gboolean
bs_view_read (BsView *view, const BsProblem *problem, BsNode node, GError **error)
{
  const BsOption *options = problem->kind->options;
  const char *keys[BS_MAX_OPTIONS + 6] = { "panels", "zoom", "zoom_y", "probe", "digits" };
  BsNode panels = bs_node_key (node, "panels"), probe = bs_node_key (node, "probe"),
         digits = bs_node_key (node, "digits");

  bs_view_init (view, problem->kind);
  if (!node.json)
    return TRUE;
  for (guint i = 0; options[i].key; i++)
    keys[5 + i] = options[i].key;
  if (!bs_node_object (node, keys, error) || (panels.json && !read_panels (view, problem->kind, panels, error))
      || (probe.json && !read_probe (view, problem, probe, error))
      || (digits.json && !bs_node_whole (digits, BS_MIN_DIGITS, BS_MAX_DIGITS, (guint *) &view->digits, error)))
    return FALSE;
  for (guint i = 0; i < 2; i++)
    if (json_object_get (node.json, zoom_keys[i])
        && !bs_node_zoom (bs_node_key (node, zoom_keys[i]), &view->zoom[i], error))
      return FALSE;
  for (guint i = 0; options[i].key; i++)
    if (!read_option (&view->options[i], &options[i], bs_node_key (node, options[i].key), error))
      return FALSE;
  return TRUE;
}

json_t *
bs_view_write (const BsView *view, const BsKind *kind)
{
  json_t *panels = json_array (), *object = json_pack ("{so si}", "panels", panels, "digits", view->digits);
  guint n_set = BS_MAX_FEATURES;

  for (guint i = 0; kind->panels[i].key; i++)
    if (view->panels & (1U << i))
      json_array_append_new (panels, json_string (kind->panels[i].key));
  for (guint i = 0; i < 2; i++)
    if (bs_range_can_zoom (view->zoom[i]))
      json_object_set_new (object, zoom_keys[i], json_pack ("[ff]", view->zoom[i].low, view->zoom[i].high));
  while (n_set && isnan (view->probe[n_set - 1]))
    n_set--;
  if (n_set)
    json_object_set_new (object, "probe", probe_new (view->probe, n_set));
  for (guint i = 0; kind->options[i].key; i++)
    if (!isnan (view->options[i]) && view->options[i] != kind->options[i].initial)
      bs_json_set_number (object, kind->options[i].key, view->options[i]);
  return object;
}
