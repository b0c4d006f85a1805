/* The line under a figure that is being presented: the step, the values of the handle in hand, and a few buttons. */
#pragma once

#include "widgets/plot-view.h"

#define BS_TYPE_PRESENTER_BAR (bs_presenter_bar_get_type ())
G_DECLARE_FINAL_TYPE (BsPresenterBar, bs_presenter_bar, BS, PRESENTER_BAR, GtkBox)

GtkWidget *bs_presenter_bar_new (BsDocument *document, BsPlotView *plot);
