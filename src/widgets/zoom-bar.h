/* Buttons that zoom and fit, in a corner of the plot while the pointer is over it. */
#pragma once

#include "widgets/plot-view.h"

/* The bar lies in an overlay whose child is the plot. */
void bs_zoom_bar_attach (GtkWidget *bar);
