/* The observations as dots, heaped along the axis or filling their bars. */
#include "plot/estimation/panels.h"

#define MAX_DOTS 300
#define LARGEST_RADIUS 5.5
#define SMALLEST_RADIUS 1.5

/* Each rests on the lowest level that has room. */
static double
heap (const BsAxes *axes, const double *x, gsize n, BsPoint *dots)
{
  double radius = CLAMP (fmin (axes->area.width / (double) n, axes->area.height / sqrt ((double) n)) / 3.5, 2, 5);
  double pitch = 2 * radius + 1;
  guint n_levels = (guint) CLAMP (0.6 * axes->area.height / pitch, 1, 31), levels[MAX_DOTS];

  for (gsize i = 0; i < n; i++)
    {
      guint32 taken = 0;

      dots[i].x = bs_axes_x (axes, x[i]);
      for (gsize k = 0; k < i; k++)
        taken |= (guint32) (fabs (dots[k].x - dots[i].x) < pitch) << levels[k];
      levels[i] = MIN ((guint) g_bit_nth_lsf (~taken, -1), n_levels - 1);
      dots[i].y = axes->area.y + axes->area.height - 1 - (levels[i] + 0.5) * pitch;
    }
  return radius;
}

/* Each has an equal share of the bars' area. */
static double
fill_bars (const BsAxes *axes, BsRange bar, const double *x, gsize n, BsPoint *dots)
{
  double width = bs_axes_x (axes, x[0] + bar.high) - bs_axes_x (axes, x[0] + bar.low);
  double floor_y = bs_axes_y (axes, 0), share = floor_y - bs_axes_y (axes, 1 / (double) n);
  double columns = fmax (fmin (round (sqrt (width / share)), ceil (2.2 * LARGEST_RADIUS / share)), 1);
  double radius = fmin (0.36 * fmin (width / columns, share * columns), LARGEST_RADIUS);
  double pitch = fmin (width / columns, 3.2 * radius);

  for (gsize i = 0; i < n; i++)
    {
      double before = 0, all = 0;

      for (gsize k = 0; k < n; k++)
        {
          before += k < i && x[k] == x[i];
          all += x[k] == x[i];
        }

      double row = floor (before / columns), in_row = fmin (columns, all - row * columns);
      dots[i] = (BsPoint){
        bs_axes_x (axes, x[i] + (bar.low + bar.high) / 2) + (before - row * columns - (in_row - 1) / 2) * pitch,
        floor_y - fmax ((row + 0.5) / ceil (all / columns) * all * share, radius + 1),
      };
    }
  return radius;
}

static void
add_handle (const BsThetaFigure *self, const BsAxes *axes, gsize index, BsPoint dot)
{
  double x = self->problem->observations->values[index];
  BsPoint at = bs_axes_data (axes, dot);

  bs_handle_add (self->canvas, (BsHandle){ BS_EDIT (bs_edit_move_observation, index, 0),
                                           bs_canvas_printf (self->canvas, _ ("Observation %1$zu: %2$s"), index + 1,
                                                             bs_format (x, 12).text),
                                           BS_HANDLE_DATUM, BS_MOVES_ACROSS, axes->x.whole ? at.x : x, at.y, BS_INK,
                                           BS_EDIT (bs_edit_remove_observation, index, 0) });
}

void
bs_dots_draw (const BsThetaFigure *self, const BsAxes *axes, const BsRange *bar)
{
  const double *x = self->problem->observations->values;
  gsize n = self->solution->count;
  BsPoint dots[MAX_DOTS] = { 0 }, shown[MAX_DOTS];
  guint n_shown = 0;

  if (n == 0 || n > MAX_DOTS || self->solution->stale)
    return;

  double radius = bar ? fill_bars (axes, *bar, x, n, dots) : heap (axes, x, n, dots);

  for (gsize i = 0; i < n; i++)
    if (bs_range_contains (axes->x.range, x[i]) && bs_rect_contains (bs_rect_inset (axes->area, -radius), dots[i]))
      {
        if (radius >= SMALLEST_RADIUS)
          shown[n_shown++] = dots[i];
        if (self->canvas->style.interactive)
          add_handle (self, axes, i, dots[i]);
      }
  bs_canvas_tag (self->canvas, BS_LAYER_ROWS, "observations");
  bs_draw_markers (self->canvas, shown, n_shown, BS_MARKER_DOT, radius, (BsBrush){ BS_INK, 0.7 }, (BsPen){ 0 });

  /* While stepping, a ring shows which one came last. */
  if (n < self->problem->observations->n_rows && bs_rect_contains (axes->area, dots[n - 1]))
    bs_draw_markers (self->canvas, &dots[n - 1], 1, BS_MARKER_DOT, fmax (radius, 2) + 3, (BsBrush){ 0 },
                     (BsPen){ BS_COLOUR_LIKELIHOOD, 2, BS_DASH_SOLID });
}
