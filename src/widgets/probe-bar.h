/* The bar under the plot: the probe's place, its result in words, and the table of its numbers. */
#pragma once

#include "model/document.h"
#include "plot/canvas.h"

#include <adwaita.h>

#define BS_TYPE_PROBE_BAR (bs_probe_bar_get_type ())
G_DECLARE_FINAL_TYPE (BsProbeBar, bs_probe_bar, BS, PROBE_BAR, AdwBin)

BsProbeBar *bs_probe_bar_new (BsDocument *document);
/* `width` is the plot's, or 0 while it has none. */
void bs_probe_bar_show (BsProbeBar *self, const BsScene *scene, const BsStyle *style, int width);
/* Whether it may look different once it is shown at this width. */
gboolean bs_probe_bar_is_tight (BsProbeBar *self, int width);
