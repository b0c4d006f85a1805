#include "plot/handles.h"

#include "model/numbers.h"
#include "plot/ink.h"

#define RADIUS 6.0
#define POINT_REACH 13.0
#define LINE_REACH 6.0

BsPoint
bs_handle_position (const BsHandle *self)
{
  BsRect area = self->axes.area;
  double y = self->shape == BS_HANDLE_LINE ? area.y + area.height / 2 : bs_axes_y (&self->axes, self->y);

  return (BsPoint){ bs_axes_x (&self->axes, self->x), CLAMP (y, area.y, area.y + area.height) };
}

void
bs_handle_add (BsCanvas *canvas, BsHandle handle)
{
  const BsAxes *axes = &canvas->panel;

  if (!canvas->style.interactive || !bs_range_contains (axes->x.range, handle.x) || isnan (handle.y))
    return;
  /* These are drawn by their layer. */
  if ((handle.shape == BS_HANDLE_LINE && canvas->hiding)
      || (handle.shape == BS_HANDLE_DATUM && bs_canvas_hides (canvas, BS_LAYER_ROWS)))
    return;
  handle.axes = (BsAxes){ axes->key,
                          { axes->x.range, .whole = axes->x.whole, .scale = axes->x.scale },
                          { axes->y.range, .scale = axes->y.scale },
                          .area = axes->area };
  handle.name = g_string_chunk_insert (canvas->strings, handle.name);
  g_array_append_val (canvas->handles, handle);

  BsPoint at = bs_handle_position (&handle);
  if (handle.shape < BS_HANDLE_LINE)
    g_array_append_vals (canvas->labels, (BsRect[]){ bs_rect_inset ((BsRect){ at.x, at.y }, -RADIUS) }, 1);
}

void
bs_draw_probe (BsCanvas *canvas, double x, BsEdit edit)
{
  bs_canvas_tag (canvas, BS_LAYER_PROBE, "probe");
  bs_draw_vertical (canvas, x, (BsPen){ BS_MUTED, 1, BS_DASH_DOTS });
  bs_handle_add (canvas, (BsHandle){ edit, _ ("Probe"), BS_HANDLE_LINE, BS_MOVES_ACROSS, x, 0, BS_MUTED });
}

void
bs_handle_add_text (BsCanvas *canvas, const BsAxes *axes, BsRect box, BsHandle handle)
{
  if (!canvas->offers_texts)
    return;

  BsPoint low = bs_axes_data (axes, (BsPoint){ 0, canvas->page.height }),
          high = bs_axes_data (axes, (BsPoint){ canvas->page.width, 0 });
  BsPoint at = bs_axes_data (axes, (BsPoint){ box.x + box.width / 2, box.y + box.height / 2 });

  handle.shape = BS_HANDLE_TEXT;
  handle.name = g_string_chunk_insert (canvas->strings, handle.name);
  handle.x = at.x;
  handle.y = at.y;
  handle.box = box;
  handle.axes = *axes;
  handle.axes.x.range = (BsRange){ low.x, high.x };
  handle.axes.y.range = (BsRange){ low.y, high.y };
  handle.axes.x.whole = FALSE;
  handle.axes.area = canvas->page;
  g_array_append_val (canvas->text_handles, handle);
}

static void
draw_handle (BsCanvas *canvas, const BsHandle *handle)
{
  static const BsMarker markers[] = { BS_MARKER_DOT, BS_MARKER_SQUARE, BS_MARKER_DIAMOND, BS_MARKER_DOT,
                                      BS_MARKER_DOT };
  gboolean hovered = bs_edit_equal (&handle->edit, &canvas->hovered),
           focused = bs_edit_equal (&handle->edit, &canvas->focused);
  BsPoint at = bs_handle_position (handle);
  BsRect area = handle->axes.area;
  BsBrush halo = { handle->colour, 0.2 };
  BsPen ring = { BS_INK, focused ? 1.5 : 0 };

  if (handle->shape >= BS_HANDLE_LINE && !hovered && !focused)
    return;
  canvas->panel = handle->axes;
  bs_canvas_tag (canvas, BS_LAYER_HANDLES, "%s %d %d", handle->edit.key, handle->edit.i, handle->edit.j);
  if (handle->shape == BS_HANDLE_TEXT)
    bs_draw_rect (canvas, bs_rect_inset (handle->box, -2), (BsBrush){ 0 },
                  focused ? ring : (BsPen){ BS_MUTED, 1, BS_DASH_DOTS });
  else if (handle->shape == BS_HANDLE_LINE)
    bs_draw_rect (canvas, (BsRect){ at.x - 5, area.y, 10, area.height }, halo, ring);
  else if (hovered || focused)
    bs_draw_markers (canvas, &at, 1, BS_MARKER_DOT, POINT_REACH, halo, ring);
  if (handle->shape < BS_HANDLE_LINE)
    bs_draw_marker (canvas, at, markers[handle->shape], handle->shape == BS_HANDLE_ROUND ? RADIUS : RADIUS - 1,
                    handle->colour, FALSE);
}

void
bs_handles_draw (BsCanvas *canvas)
{
  for (guint i = 0; i < canvas->text_handles->len; i++)
    if (g_array_index (canvas->text_handles, BsHandle, i).box.width > 0)
      g_array_append_val (canvas->handles, g_array_index (canvas->text_handles, BsHandle, i));
  for (guint i = 0; i < canvas->handles->len; i++)
    draw_handle (canvas, &g_array_index (canvas->handles, BsHandle, i));
}

const BsHandle *
bs_handle_at (const BsCanvas *canvas, BsPoint point)
{
  const BsHandle *nearest = NULL;
  double least = INFINITY;

  for (guint i = 0; i < canvas->handles->len; i++)
    {
      const BsHandle *handle = &g_array_index (canvas->handles, BsHandle, i);
      BsPoint at = bs_handle_position (handle);
      gboolean line = handle->shape == BS_HANDLE_LINE;
      double distance = hypot (point.x - at.x, line ? 0 : point.y - at.y);

      /* Texts come last, and give way to all else. */
      if (handle->shape == BS_HANDLE_TEXT)
        {
          nearest = isinf (least) && bs_rect_contains (handle->box, point) ? handle : nearest;
          continue;
        }
      if (line ? distance > LINE_REACH || !bs_rect_contains (bs_rect_inset (handle->axes.area, -LINE_REACH), point)
               : distance > POINT_REACH)
        continue;
      /* A point wins over a line, which can be grabbed elsewhere. */
      if (distance + line * POINT_REACH <= least)
        {
          least = distance + line * POINT_REACH;
          nearest = handle;
        }
    }
  return nearest;
}

const BsHandle *
bs_handle_find (const BsCanvas *canvas, const BsEdit *edit)
{
  for (guint i = 0; i < canvas->handles->len; i++)
    if (bs_edit_equal (&g_array_index (canvas->handles, BsHandle, i).edit, edit))
      return &g_array_index (canvas->handles, BsHandle, i);
  return NULL;
}

const BsAxes *
bs_panel_at (const BsCanvas *canvas, BsPoint point)
{
  for (guint i = 0; i < canvas->panels->len; i++)
    if (bs_rect_contains (g_array_index (canvas->panels, BsAxes, i).area, point))
      return &g_array_index (canvas->panels, BsAxes, i);
  return NULL;
}

BsInput
bs_panel_input (const BsAxes *axes, BsPoint point)
{
  BsPoint data = bs_axes_data (axes, point);
  BsRange x = axes->x.range, y = axes->y.range;

  return (BsInput){ bs_round_on_scale (axes->x.scale, data.x, 1.5 * (x.high - x.low) / axes->area.width),
                    bs_round_on_scale (axes->y.scale, data.y, 1.5 * (y.high - y.low) / axes->area.height),
                    .aspect = (y.high - y.low) / axes->area.height / ((x.high - x.low) / axes->area.width),
                    .scales = { axes->x.scale, axes->y.scale } };
}

BsInput
bs_handle_input (const BsHandle *self, BsPoint offset)
{
  BsPoint at = bs_handle_position (self);
  BsRect area = self->axes.area;
  BsPoint to = { CLAMP (at.x + offset.x, area.x + 0.5, area.x + area.width - 0.5), at.y + offset.y };
  BsInput input = bs_panel_input (&self->axes, to);

  if (!(self->moves & BS_MOVES_ACROSS) || offset.x == 0)
    input.value = self->x;
  if (!(self->moves & BS_MOVES_UP) || offset.y == 0)
    input.y = self->y;
  if (self->shape == BS_HANDLE_TEXT)
    return (BsInput){ bs_axis_to_user (&self->axes.x, input.value), bs_axis_to_user (&self->axes.y, input.y) };
  return input;
}
