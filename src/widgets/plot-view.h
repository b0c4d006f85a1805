/* The drawing area: the document's figure, with handles that follow the pointer and the keys. */
#pragma once

#include "model/document.h"
#include "plot/canvas.h"

#include <gtk/gtk.h>

#define BS_TYPE_PLOT_VIEW (bs_plot_view_get_type ())
G_DECLARE_FINAL_TYPE (BsPlotView, bs_plot_view, BS, PLOT_VIEW, GtkDrawingArea)

/* Queues a draw of the document as it is now. */
void bs_plot_view_show (BsPlotView *self, BsDocument *document, const BsStyle *style);
/* With the last frame's panels and handles. */
const BsCanvas *bs_plot_view_get_canvas (BsPlotView *self);

/* Gives the actions "plot.…" to everything inside a widget that holds the view for as long as it lasts. */
void bs_plot_view_share_actions (BsPlotView *self, GtkWidget *ancestor);

/* About the middle of the first panel that zooms. A factor below 1 zooms in. */
void bs_plot_view_zoom (BsPlotView *self, double factor);
/* Lets the next frame choose its axes afresh. */
void bs_plot_view_forget_ranges (BsPlotView *self);
void bs_plot_view_fit (BsPlotView *self);
