/* The panels that show the fitted value of each row: fitted against observed, and the residual plot. */
#include "model/view.h"
#include "plot/pins.h"
#include "plot/regression/panels.h"
#include "plot/scatter.h"

#define GAP 26.0

static BsRange
column_extent (const BsRows *rows, guint column, BsRange range)
{
  for (gsize i = 0; rows && i < rows->n_rows; i++)
    {
      double value = bs_rows_at (rows, i)[column];

      range = (BsRange){ value < range.low ? value : range.low, value > range.high ? value : range.high };
    }
  return range;
}

BsAxes
bs_residual_panel_axes (const BsFitFigure *self, BsAxis across)
{
  BsRange extent = column_extent (bs_regression_fitted_rows (self->solution), BS_RESIDUAL_COLUMN, (BsRange){ 0, 0 });
  double reach = 1.2 * fmax (-extent.low, extent.high);

  return bs_fit_figure_axes (
      BS_REGRESSION_PANEL_RESIDUALS, across,
      (BsAxis){ bs_canvas_range (self->canvas, "residual", (BsRange){ -reach, reach }), _ ("residual") });
}

void
bs_residual_panel_draw (const BsFitFigure *self, const BsAxes *axes)
{
  BsRows *fitted = bs_regression_fitted_rows (self->solution);
  BsRows *across = bs_regression_is_curve (&self->problem->parent) ? self->problem->x : fitted;
  BsFewRows few;

  bs_axes_begin (self->canvas, axes);
  if (fitted)
    {
      bs_few_rows_find (&few, across, axes->x.range);
      bs_canvas_tag (self->canvas, BS_LAYER_ERRORS, "residuals");
      for (guint i = 0; i < few.n && bs_fit_figure_shows (self, BS_REGRESSION_SHOW_RESIDUALS); i++)
        {
          double x = *bs_rows_at (across, few.rows[i]), y = bs_rows_at (fitted, few.rows[i])[BS_RESIDUAL_COLUMN];

          bs_draw_curve (self->canvas, NULL, (BsPoint[]){ { x, 0 }, { x, y } }, 2,
                         (BsPen){ self->colour, 1.2, BS_DASH_SOLID, 0.25 });
        }
      bs_canvas_tag (self->canvas, BS_LAYER_ROWS, "points");
      bs_scatter_draw (self->canvas,
                       &(BsScatter){ { across }, { fitted, BS_RESIDUAL_COLUMN }, few.n ? BS_INK : BS_MUTED });
      bs_canvas_tag (self->canvas, BS_LAYER_GUIDES, "zero");
      bs_draw_horizontal (self->canvas, 0, (BsPen){ self->colour, 1.6, BS_DASH_SOLID });
    }
  bs_axes_end (self->canvas, axes);
}

static void
draw_pin (const BsFitFigure *self, guint pin)
{
  const BsSolution *ghost = bs_scene_pinned (self->scene, pin);
  BsRows *fitted = bs_regression_fitted_rows (bs_regression_solution (ghost));

  bs_pin_tag (self->canvas, pin);
  if (fitted)
    bs_scatter_draw (
        self->canvas,
        &(BsScatter){ { bs_regression_solution (ghost)->seen->y }, { fitted, BS_FITTED_COLUMN }, BS_FAINT });
}

static void
draw_probe (const BsFitFigure *self)
{
  double x[BS_MAX_FEATURES];

  bs_regression_probe_point (self->scene, x);
  bs_canvas_tag (self->canvas, BS_LAYER_PROBE, "probe");
  if (self->canvas->style.with_probe)
    bs_draw_horizontal (self->canvas, bs_fitted_curve_value (self->curve, x), (BsPen){ BS_MUTED, 1, BS_DASH_DOTS });
}

static void
draw_fitted (const BsFitFigure *self, BsRect box, BsRows *fitted, BsRange range)
{
  BsCanvas *canvas = self->canvas;
  const BsRegression *problem = self->problem;
  BsAxes axes = bs_fit_figure_axes (
      BS_REGRESSION_PANEL_FIT,
      (BsAxis){ bs_canvas_zoomed (canvas, &self->scene->view, 0, "observed", range),
                bs_canvas_printf (canvas, _ ("observed %s"), bs_name_shown (problem->response)), TRUE },
      (BsAxis){ bs_canvas_zoomed (canvas, &self->scene->view, 1, "fitted", range),
                bs_canvas_printf (canvas, _ ("fitted %s"), bs_name_shown (problem->response)), TRUE });
  BsRange across = axes.x.range;
  BsFewRows few;

  bs_axes_arrange (canvas, box, &axes, 1);
  bs_few_rows_find (&few, problem->y, across);
  bs_axes_begin (canvas, &axes);
  draw_probe (self);
  for (guint pin = 0; pin < bs_scene_count_pins (self->scene); pin++)
    draw_pin (self, pin);
  for (guint i = 0; i < few.n; i++)
    {
      BsPoint point = { problem->y->values[few.rows[i]], *bs_rows_at (fitted, few.rows[i]) };

      bs_residual_draw (self, &axes, point, point.x, point.x - point.y, self->colour);
    }
  bs_canvas_tag (canvas, BS_LAYER_ROWS, "points");
  bs_scatter_draw (canvas, &(BsScatter){ { problem->y }, { fitted }, few.n ? BS_INK : BS_MUTED });
  bs_canvas_tag (canvas, BS_LAYER_GUIDES, "diagonal");
  bs_draw_curve (canvas, _ ("fitted = observed"),
                 (BsPoint[]){ { across.low, across.low }, { across.high, across.high } }, 2,
                 (BsPen){ self->colour, 2, BS_DASH_SOLID });
  bs_axes_end (canvas, &axes);

  for (guint i = 0; i < few.n; i++)
    bs_point_handle_add (self, &axes, few.rows[i], BS_EDIT (bs_edit_observed, few.rows[i], 0), BS_MOVES_ACROSS,
                         (BsPoint){ problem->y->values[few.rows[i]], *bs_rows_at (fitted, few.rows[i]) });

  double near_end = bs_range_pad (across, -0.12).high;
  bs_canvas_tag_label (canvas, BS_LAYER_GUIDES, "diagonal");
  bs_label_place (canvas, _ ("fitted = observed"), (BsFont){ self->colour, .bold = TRUE },
                  bs_axes_point (&axes, near_end, near_end), (BsLeeway){ { -1, -1 }, .gap = 6, .reach = 90 });
}

void
bs_fitted_panel_draw (const BsFitFigure *self, BsRect box)
{
  BsRows *fitted = bs_regression_fitted_rows (self->solution);
  gboolean shows_fit = bs_scene_shows (self->scene, BS_REGRESSION_PANEL_FIT);

  if (!fitted)
    {
      bs_fit_figure_excuse (self, box, _ ("There are no fitted values to draw"));
      return;
    }

  BsRange range = bs_range_pad (column_extent (fitted, BS_FITTED_COLUMN, self->solution->y_extent), 0.07);
  if (bs_scene_shows (self->scene, BS_REGRESSION_PANEL_RESIDUALS))
    {
      BsAxes axes = bs_residual_panel_axes (
          self, (BsAxis){ bs_canvas_range (self->canvas, "fitted across", range),
                          bs_canvas_printf (self->canvas, _ ("fitted %s"), bs_name_shown (self->problem->response)) });

      bs_axes_arrange (self->canvas, bs_rect_take_right (&box, (shows_fit ? 0.4 : 1) * box.width), &axes, 1);
      bs_rect_take_right (&box, GAP);
      bs_residual_panel_draw (self, &axes);
    }
  if (shows_fit)
    draw_fitted (self, box, fitted, range);
}
