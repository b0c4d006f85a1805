/* A document of any kind on screen: the sidebar, the plot, the probe and the working. It catches up with the document
 * once a frame. Its boolean properties are "show-working", "edit-figure", "presenting" and, for what presenting hides,
 * "show-controls", "show-panels" and "show-probe". */
#pragma once

#include "widgets/plot-view.h"

#define BS_TYPE_PAGE (bs_page_get_type ())
G_DECLARE_FINAL_TYPE (BsPage, bs_page, BS, PAGE, GtkBox)

GtkWidget *bs_page_new (BsDocument *document);
BsPlotView *bs_page_get_plot (BsPage *self);
/* The popover of panels and view options, for a menu button to take. */
GtkWidget *bs_page_new_panels_popover (BsPage *self);
