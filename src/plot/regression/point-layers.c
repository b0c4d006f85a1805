/* The points with their residuals and error bars, the noise's bell curve, and the trial line's handles. */
#include "plot/regression/panels.h"
#include "plot/scatter.h"

#define CAP 4.0 /* Half the width of an error bar's end. */
#define MAX_BAR_HANDLES 40
#define BELL_POINTS 49
#define BELL_REACH 3.2 /* SDs each way. */

void
bs_few_rows_find (BsFewRows *out, const BsRows *rows, BsRange range)
{
  out->n = 0;
  for (gsize i = 0; i < rows->n_rows; i++)
    if (bs_range_contains (range, *bs_rows_at (rows, i)))
      {
        if (out->n == BS_MAX_HANDLED_POINTS)
          {
            out->n = 0;
            return;
          }
        out->rows[out->n++] = i;
      }
}

/* On the canvas, and no further off the panel than cairo can draw. */
static BsPoint
near_panel (const BsAxes *axes, double x, double y)
{
  BsPoint at = bs_axes_point (axes, x, y);

  return (BsPoint){ at.x, CLAMP (at.y, axes->area.y - 8, axes->area.y + axes->area.height + 8) };
}

static double
across_of (const BsAxes *axes, double pixels)
{
  return pixels * (axes->x.range.high - axes->x.range.low) / axes->area.width;
}

void
bs_residual_draw (const BsFitFigure *self, const BsAxes *axes, BsPoint point, double to, double lean, int colour)
{
  if (isnan (to + point.y))
    return;
  bs_canvas_tag (self->canvas, BS_LAYER_ERRORS, "square");
  if (bs_fit_figure_shows (self, BS_REGRESSION_SHOW_SQUARES))
    {
      double other = point.x + copysign (across_of (axes, bs_axes_y (axes, to) - bs_axes_y (axes, point.y)), lean);
      BsRange x = { fmin (point.x, other), fmax (point.x, other) }, y = { fmin (point.y, to), fmax (point.y, to) };

      bs_draw_box (self->canvas, x, y, (BsBrush){ colour, 0.16 });
    }
  bs_canvas_tag (self->canvas, BS_LAYER_ERRORS, "residual");
  if (bs_fit_figure_shows (self, BS_REGRESSION_SHOW_RESIDUALS))
    bs_draw_rule (self->canvas, near_panel (axes, point.x, point.y), near_panel (axes, point.x, to),
                  (BsPen){ colour, 1.2, BS_DASH_SOLID, 0.25 });
}

void
bs_point_handle_add (const BsFitFigure *self, const BsAxes *axes, gsize row, BsEdit edit, BsMoves moves, BsPoint at)
{
  if (self->canvas->style.interactive && bs_range_contains (axes->y.range, at.y))
    bs_handle_add (self->canvas,
                   (BsHandle){ edit, bs_canvas_printf (self->canvas, _ ("Point %u"), (guint) row + 1), BS_HANDLE_DATUM,
                               moves, at.x, at.y, BS_INK, BS_EDIT (bs_edit_remove_point, row, 0) });
}

static BsPoint
point_of (const BsRegression *problem, gsize row)
{
  return (BsPoint){ problem->x->values[row], problem->y->values[row] };
}

/* Residuals run to the trial line while there is one. */
static double
value_at (const BsFitFigure *self, double x)
{
  if (self->problem->has_trial)
    return bs_straight_line_value (self->problem->trial, x);
  return self->curve ? bs_fitted_curve_value (self->curve, &x) : NAN;
}

static void
draw_error_bar (const BsFitFigure *self, const BsAxes *axes, BsPoint point, double sd)
{
  BsPoint ends[] = { near_panel (axes, point.x, point.y - sd), near_panel (axes, point.x, point.y + sd) };
  BsPen pen = { BS_INK, 1 };

  bs_canvas_tag (self->canvas, BS_LAYER_ROWS, "error bar");
  bs_draw_rule (self->canvas, ends[0], ends[1], pen);
  for (guint k = 0; k < 2; k++)
    bs_draw_rule (self->canvas, (BsPoint){ ends[k].x - CAP, ends[k].y }, (BsPoint){ ends[k].x + CAP, ends[k].y }, pen);
}

/* Hollow, while they are few. */
static void
draw_points_to_come (const BsFitFigure *self, const BsAxes *axes)
{
  const BsRegression *whole = bs_scene_regression (self->scene);

  bs_canvas_tag (self->canvas, BS_LAYER_ROWS, "points to come");
  for (gsize row = self->problem->x->n_rows; row < whole->x->n_rows && whole->x->n_rows <= BS_MAX_HANDLED_POINTS; row++)
    {
      BsPoint at = bs_axes_point (axes, whole->x->values[row], whole->y->values[row]);

      if (bs_rect_contains (axes->area, at))
        bs_draw_markers (self->canvas, &at, 1, BS_MARKER_DOT, 3, (BsBrush){ 0 },
                         (BsPen){ BS_MUTED, 1, BS_DASH_SOLID, 0.4 });
    }
}

void
bs_points_draw (const BsFitFigure *self, const BsAxes *axes, const BsFewRows *few)
{
  const BsRegression *problem = self->problem;
  int colour = problem->has_trial ? BS_COLOUR_TRIAL : self->colour;

  for (guint i = 0; i < few->n; i++)
    {
      BsPoint point = point_of (problem, few->rows[i]);
      double fitted = value_at (self, point.x), rise = value_at (self, point.x + across_of (axes, 1)) - fitted;

      /* A square stands on the side where the curve does not cut it. */
      bs_residual_draw (self, axes, point, fitted, (point.y > fitted) == (rise > 0) ? -1 : 1, colour);
      if (problem->sd)
        draw_error_bar (self, axes, point, problem->sd->values[few->rows[i]]);
    }
  draw_points_to_come (self, axes);
  bs_canvas_tag (self->canvas, BS_LAYER_ROWS, "points");
  bs_scatter_draw (self->canvas, &(BsScatter){ { problem->x }, { problem->y }, few->n ? BS_INK : BS_MUTED });
}

void
bs_points_add_handles (const BsFitFigure *self, const BsAxes *axes, const BsFewRows *few)
{
  const BsRegression *problem = self->problem;

  for (guint i = 0; i < few->n && self->canvas->style.interactive; i++)
    {
      gsize row = few->rows[i];
      BsPoint point = point_of (problem, row);

      if (problem->sd && few->n <= MAX_BAR_HANDLES)
        bs_handle_add (self->canvas,
                       (BsHandle){ BS_EDIT (bs_edit_error_bar, row, 0),
                                   bs_canvas_printf (self->canvas, _ ("Noise of point %u"), (guint) row + 1),
                                   BS_HANDLE_DATUM, BS_MOVES_UP, point.x, point.y + problem->sd->values[row],
                                   BS_MUTED });
      bs_point_handle_add (self, axes, row, BS_EDIT (bs_edit_move_point, row, 0), BS_MOVES_FREELY, point);
    }
}

static gboolean
has_bell (const BsFitFigure *self, const BsAxes *axes, double x)
{
  return bs_fit_figure_shows (self, BS_REGRESSION_SHOW_BELL) && self->curve && self->curve->noise_sd > 0
         && !self->solution->parent.pending && bs_range_contains (axes->x.range, x)
         && bs_range_contains (axes->y.range, bs_fitted_curve_value (self->curve, &x));
}

/* The bell lies on its side, `z` SDs from the curve, and points to where there is room. */
static BsPoint
bell_point (const BsFitFigure *self, const BsAxes *axes, double x, double z)
{
  double width = across_of (axes, fmin (0.09 * axes->area.width, 72));

  return (BsPoint){ x + (x + width < axes->x.range.high ? width : -width) * exp (-z * z / 2),
                    bs_fitted_curve_value (self->curve, &x) + z * self->curve->noise_sd };
}

void
bs_bell_draw (const BsFitFigure *self, const BsAxes *axes, double x)
{
  BsPoint outline[BELL_POINTS];

  if (!has_bell (self, axes, x))
    return;
  for (guint i = 0; i < BELL_POINTS; i++)
    outline[i] = bell_point (self, axes, x, BELL_REACH * (2.0 * i / (BELL_POINTS - 1) - 1));
  bs_canvas_tag (self->canvas, BS_LAYER_PROBE, "noise");
  bs_draw_polygon (self->canvas, outline, BELL_POINTS, (BsBrush){ self->colour, 0.14 });
  bs_draw_curve (self->canvas, NULL, outline, BELL_POINTS, (BsPen){ self->colour, 1.4, BS_DASH_SOLID });
  bs_draw_rule (self->canvas, near_panel (axes, x, outline[0].y), near_panel (axes, x, outline[BELL_POINTS - 1].y),
                (BsPen){ self->colour, 1, BS_DASH_SOLID, 0.4 });
}

void
bs_bell_annotate (const BsFitFigure *self, const BsAxes *axes, double x)
{
  if (!has_bell (self, axes, x))
    return;

  BsPoint shoulder = bell_point (self, axes, x, 1), flank = bell_point (self, axes, x, -1.3);
  const char *text = bs_canvas_printf (self->canvas, _ ("noise, σ = %s"),
                                       bs_format (self->curve->noise_sd, self->scene->view.digits).text);

  bs_handle_add (self->canvas, (BsHandle){ BS_EDIT (bs_edit_bell, 0, 0), _ ("SD of the noise"), BS_HANDLE_SQUARE,
                                           BS_MOVES_UP, shoulder.x, shoulder.y, self->colour });
  bs_canvas_tag_label (self->canvas, BS_LAYER_PROBE, "noise");
  bs_label_place (self->canvas, text, (BsFont){ self->colour, BS_TEXT_SMALL }, bs_axes_point (axes, flank.x, flank.y),
                  (BsLeeway){ { flank.x > x ? 1 : -1, 0.6 }, .gap = 5, .reach = 80 });
}

void
bs_trial_add_handles (const BsFitFigure *self, const BsAxes *axes)
{
  const BsRegression *problem = self->problem;
  double pivot = self->solution->pivot;
  BsRange ends = bs_range_pad (axes->x.range, -0.1);

  if (!problem->has_trial)
    return;
  for (guint side = 0; side < 2; side++)
    {
      double x = side ? ends.high : ends.low;

      if (fabs (x - pivot) > across_of (axes, 0.1 * axes->area.width))
        bs_handle_add (self->canvas,
                       (BsHandle){ BS_EDIT (bs_edit_trial_turn, side, 0), _ ("Slope of your line"), BS_HANDLE_DIAMOND,
                                   BS_MOVES_UP, x, bs_straight_line_value (problem->trial, x), BS_COLOUR_TRIAL });
    }
  if (problem->intercept)
    bs_handle_add (self->canvas,
                   (BsHandle){ BS_EDIT (bs_edit_trial_height, 0, 1), _ ("Height of your line"), BS_HANDLE_ROUND,
                               BS_MOVES_UP, pivot, bs_straight_line_value (problem->trial, pivot), BS_COLOUR_TRIAL });
}
