/* Shared by the plot view's drawing, pointer and keyboard files. */
#pragma once

#include "plot/handles.h"
#include "widgets/plot-tiles.h"
#include "widgets/plot-view.h"

struct _BsPlotView
{
  GtkDrawingArea parent_instance;

  BsDocument *document;
  BsCanvas *canvas;
  BsTiles tiles;
  BsStyle style;

  BsPoint pointer;  /* On the canvas. */
  BsHandle grabbed; /* As it was when its drag began, by pointer or key. Its edit is unset otherwise. */
  BsPoint nudged;   /* By the keys, since then. */
  BsAxes pressed;   /* The panel whose background is held. Its key is NULL otherwise. */
  BsPoint press;
  gboolean moved;
  BsEdit chosen;    /* The handle that the keys move. */
  gboolean picking; /* Space chose it. GTK's visible focus will not do: it ends with a key that moves no focus. */
  double pinch;
  GtkWidget *popover; /* The last one, open or not. */
  BsPoint menu_point; /* Where the menu that is open was asked for. */
};

void bs_plot_view_add_pointer (BsPlotView *self);
void bs_plot_view_add_keyboard (BsPlotView *self);
void bs_plot_view_stop_picking (BsPlotView *self);

void bs_plot_view_grab (BsPlotView *self, const BsHandle *handle);
void bs_plot_view_drag (BsPlotView *self, BsPoint offset);
void bs_plot_view_release (BsPlotView *self);
/* Applies an edit, if it is set, and tells the user when it is refused. */
void bs_plot_view_apply (BsPlotView *self, BsEdit edit, BsInput input);

/* Removes the point or the note, or hides the label. */
void bs_plot_view_remove (BsPlotView *self, const BsHandle *handle);

void bs_plot_view_edit_text (BsPlotView *self, const BsHandle *handle);
void bs_plot_view_show_menu (BsPlotView *self, BsPoint at);
void bs_plot_view_drop_popover (BsPlotView *self);

/* The panel that the keys zoom and pan, or NULL. */
const BsAxes *bs_plot_view_main_panel (BsPlotView *self);
/* Stretches the panel's zooming axes by `factor` about a point, and shifts them by some pixels. */
void bs_plot_view_move_axes (BsPlotView *self, const BsAxes *axes, BsPoint about, double factor, BsPoint shift);
