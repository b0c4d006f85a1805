/* What a figure is made of. Each of its marks lies in one layer. */
#pragma once

#include <glib.h>

typedef enum
{
  BS_LAYER_HEADLINE,
  BS_LAYER_REGIONS,
  BS_LAYER_BOUNDARIES,
  BS_LAYER_ERRORS,
  BS_LAYER_CURVES,
  BS_LAYER_INTERVALS,
  BS_LAYER_ESTIMATES,
  BS_LAYER_ROWS,
  BS_LAYER_PINNED,
  BS_LAYER_GUIDES,
  BS_LAYER_PROBE,
  BS_LAYER_AXES,
  BS_LAYER_TICKS,
  BS_LAYER_TITLES,
  BS_LAYER_LEGEND,
  BS_LAYER_LABELS,
  BS_LAYER_NOTES,
  BS_LAYER_CAPTION,
  BS_LAYER_HANDLES, /* Those before it can be hidden. */
  BS_LAYER_WORKING,
} BsLayer;

/* In documents and --hide. */
const char *bs_layer_key (BsLayer layer);
const char *bs_layer_label (BsLayer layer);
/* The error lists the keys. */
gboolean bs_layer_find (const char *key, BsLayer *layer, GError **error);
