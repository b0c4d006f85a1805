#include "model/layers.h"

#include "math/base.h"

static const struct
{
  const char *key, *label;
} layers[] = {
  [BS_LAYER_HEADLINE] = { "headline", N_ ("Headline") },
  [BS_LAYER_REGIONS] = { "regions", N_ ("Regions") },
  [BS_LAYER_BOUNDARIES] = { "boundaries", N_ ("Boundaries") },
  [BS_LAYER_ERRORS] = { "errors", N_ ("Errors") },
  [BS_LAYER_CURVES] = { "curves", N_ ("Curves") },
  [BS_LAYER_INTERVALS] = { "intervals", N_ ("Intervals") },
  [BS_LAYER_ESTIMATES] = { "estimates", N_ ("Estimates") },
  [BS_LAYER_ROWS] = { "data", N_ ("Data") },
  [BS_LAYER_PINNED] = { "pinned", N_ ("Pins") },
  [BS_LAYER_GUIDES] = { "guides", N_ ("Guides") },
  [BS_LAYER_PROBE] = { "probe", N_ ("Probe") },
  [BS_LAYER_AXES] = { "axes", N_ ("Axes") },
  [BS_LAYER_TICKS] = { "ticks", N_ ("Ticks") },
  [BS_LAYER_TITLES] = { "titles", N_ ("Titles") },
  [BS_LAYER_LEGEND] = { "legend", N_ ("Legend") },
  [BS_LAYER_LABELS] = { "labels", N_ ("Labels") },
  [BS_LAYER_NOTES] = { "notes", N_ ("Notes") },
  [BS_LAYER_HANDLES] = { "handles" },
  [BS_LAYER_WORKING] = { "working" },
  [BS_LAYER_CAPTION] = { "caption", N_ ("Caption") },
};

const char *
bs_layer_key (BsLayer layer)
{
  return layers[layer].key;
}

const char *
bs_layer_label (BsLayer layer)
{
  return _ (layers[layer].label);
}

gboolean
bs_layer_find (const char *key, BsLayer *layer, GError **error)
{
  g_autoptr (GString) known = g_string_new (NULL);

  for (*layer = 0; *layer < BS_LAYER_HANDLES; (*layer)++)
    {
      if (g_str_equal (layers[*layer].key, key))
        return TRUE;
      g_string_append_printf (known, "%s%s", known->len ? ", " : "", layers[*layer].key);
    }
  return bs_fail (error, _ ("there is no layer “%s”; choose from %s"), key, known->str);
}
