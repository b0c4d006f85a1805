#include "plot/density-points.h"

#include "model/density-points.h"

#define LEAST_SEGMENT 44 /* In pixels. A shorter one has no room for a handle between its ends'. */

static void
add_midpoint (BsCanvas *canvas, BsHandle handle, BsPoint from, BsPoint to)
{
  const BsAxes *axes = &canvas->panel;
  BsPoint a = bs_axes_point (axes, from.x, from.y), b = bs_axes_point (axes, to.x, to.y);
  BsPoint middle = { (a.x + b.x) / 2, (a.y + b.y) / 2 };

  if (canvas->dragging || from.x == to.x || hypot (b.x - a.x, b.y - a.y) < LEAST_SEGMENT
      || !bs_rect_contains (bs_rect_inset (axes->area, -1), middle))
    return;
  handle.name = bs_canvas_printf (canvas, _ ("Drag to add a point to %s"), handle.name);
  handle.shape = BS_HANDLE_DATUM;
  handle.x = (from.x + to.x) / 2;
  handle.y = (from.y + to.y) / 2;
  bs_handle_add (canvas, handle);
  bs_canvas_tag (canvas, BS_LAYER_HANDLES, "midpoint %d %d", handle.edit.i, handle.edit.j);
  bs_draw_marker (canvas, middle, BS_MARKER_DOT, 3, handle.colour, FALSE);
}

void
bs_handles_add_points (BsCanvas *canvas, const BsDensity *density, double weight, BsHandle model)
{
  if (density->family->layout != BS_LAYOUT_POINTS || !canvas->style.interactive || !(weight > 0))
    return;

  const double (*points)[2] = (const double (*)[2]) density->values;
  double scale = weight * bs_density_height_scale (density);
  guint n = density->n_values / 2;

  model.moves = BS_MOVES_FREELY;
  for (guint i = 0; i < n; i++)
    {
      BsPoint at = { points[i][0], scale * points[i][1] };
      BsHandle adding = model;

      bs_handle_add (canvas, (BsHandle){ bs_point_edit (model.edit, BS_POINT_DRAG, i),
                                         bs_canvas_printf (canvas, _ ("Point %1$u of %2$s. A right click removes it."),
                                                           i + 1, model.name),
                                         BS_HANDLE_DIAMOND, model.moves, at.x, at.y, model.colour,
                                         bs_point_edit (model.edit, BS_POINT_REMOVE, i) });
      adding.edit = bs_point_edit (model.edit, BS_POINT_DRAG_NEW, i);
      if (i + 1 < n && n < BS_MAX_POINTS)
        add_midpoint (canvas, adding, at, (BsPoint){ points[i + 1][0], scale * points[i + 1][1] });
    }
}
