#include "io/retouch-json.h"

#include "io/json.h"

static gboolean
read_hidden (BsRetouch *figure, BsNode node, GError **error)
{
  gsize n = 0;

  if (node.json && !bs_node_array (node, 0, BS_LAYER_HANDLES, &n, error))
    return FALSE;
  for (gsize i = 0; i < n; i++)
    {
      const char *key = bs_node_string (bs_node_item (node, i), error);
      BsLayer layer;

      if (!key || !bs_layer_find (key, &layer, error))
        return key && bs_node_blame (node, error);
      figure->hidden |= 1U << layer;
    }
  return TRUE;
}

gboolean
bs_retouch_read (BsProblem *problem, BsNode node, GError **error)
{
  return !node.json
         || (bs_node_object (node, BS_KEYS ("hide"), error)
             && read_hidden (problem->figure, bs_node_key (node, "hide"), error));
}

json_t *
bs_retouch_write (const BsRetouch *figure)
{
  json_t *object = json_object ();
  g_autoptr (json_t) hide = json_array ();

  for (BsLayer layer = 0; layer < BS_LAYER_HANDLES; layer++)
    if (figure->hidden & (1U << layer))
      json_array_append_new (hide, json_string (bs_layer_key (layer)));
  if (figure->hidden)
    json_object_set (object, "hide", hide);
  return object;
}
