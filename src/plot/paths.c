#include "plot/paths.h"

#include "plot/cutting.h"
#include "plot/ink.h"

#define CURVE_WIDTH 2.4
#define HATCH_SPACING 8.0
#define BARE_HATCH_FADE 0.4 /* With no tint under it, a hatch stands for one. */
#define FLATNESS 0.08
#define CAP 4.0 /* Half the height of a bracket. */

typedef GArray Points;
G_DEFINE_AUTOPTR_CLEANUP_FUNC (Points, g_array_unref)

static Points *
points_new (guint size)
{
  return g_array_sized_new (FALSE, FALSE, sizeof (BsPoint), size);
}

/* Drops the points that lie within `flatness` of the chord over them. Stroking costs by the point. */
static void
simplify (Points *points, double flatness)
{
  BsPoint *p = (BsPoint *) points->data;
  guint kept = 1, anchor = 0;

  for (guint end = 2; end < points->len; end++)
    {
      double dx = p[end].x - p[anchor].x, dy = p[end].y - p[anchor].y, square = dx * dx + dy * dy;
      gboolean straight = end - anchor < 32 && square > 0;

      for (guint i = anchor + 1; straight && i < end; i++)
        {
          double x = p[i].x - p[anchor].x, y = p[i].y - p[anchor].y, off = x * dy - y * dx, along = x * dx + y * dy;

          straight = off * off <= flatness * flatness * square && along >= 0 && along <= square;
        }
      if (!straight)
        p[kept++] = p[anchor = end - 1];
    }
  if (points->len > 1)
    {
      p[kept++] = p[points->len - 1];
      g_array_set_size (points, kept);
    }
}

static Points *
project (const BsCanvas *canvas, const BsPoint *data, guint n, gboolean closed)
{
  const BsAxes *axes = &canvas->panel;
  BsRect box = bs_rect_inset (axes->area, closed ? 0 : -12);
  Points *points = points_new (n);

  for (guint i = 0; i < n; i++)
    {
      BsPoint point = bs_axes_point (axes, data[i].x, data[i].y);

      if (!isnan (point.x + point.y))
        g_array_append_val (points, point);
    }
  bs_points_clip (&points, closed, box);
  simplify (points, canvas->style.interactive ? (canvas->dragging ? 4 : 2) * FLATNESS / canvas->pixels : FLATNESS);
  return points;
}

/* Adds a run or a ring to a path. */
static void
append_part (Points *path, const BsPoint *points, guint n)
{
  if (path->len && n)
    g_array_append_vals (path, &(BsPoint){ NAN, NAN }, 1);
  g_array_append_vals (path, points, n);
}

static BsMark
with_data (BsMark mark, const BsPoint *data, guint n)
{
  mark.data = g_memdup2 (data, n * sizeof *data);
  mark.n_data = n;
  return mark;
}

/* For points on the canvas. */
static BsMark
with_readings (const BsCanvas *canvas, BsMark mark, const BsPoint *points, guint n)
{
  mark = with_data (mark, points, canvas->panel.area.width > 0 ? n : 0);
  for (guint i = 0; i < mark.n_data; i++)
    mark.data[i] = bs_axes_data (&canvas->panel, points[i]);
  return mark;
}

static double
pen_width (BsPen pen)
{
  return pen.width > 0 ? pen.width : CURVE_WIDTH;
}

static gboolean
is_drawn (const BsPoint *points, guint n, guint i, double bottom)
{
  if (isnan (points[i].x) || isnan (points[i].y))
    return FALSE;
  return !(points[i].y < bottom && points[i - (i > 0)].y < bottom && points[i + (i + 1 < n)].y < bottom);
}

void
bs_draw_curve (BsCanvas *canvas, const char *name, const BsPoint *points, guint n, BsPen pen)
{
  const BsAxes *axes = &canvas->panel;
  double bottom =
      pen.lifts ? bs_axes_data (axes, (BsPoint){ 0, axes->area.y + axes->area.height - FLATNESS }).y : -INFINITY;
  g_autoptr (Points) path = points_new (n);

  pen.width = pen_width (pen);
  for (guint start = 0, end = 0; start < n; start = ++end)
    {
      while (end < n && is_drawn (points, n, end, bottom))
        end++;
      if (end - start < 2)
        continue;

      g_autoptr (Points) run = project (canvas, points + start, end - start, FALSE);
      append_part (path, (BsPoint *) run->data, run->len);
      for (guint i = 1; i < run->len; i++)
        bs_ink_add_line (canvas, g_array_index (run, BsPoint, i - 1), g_array_index (run, BsPoint, i), pen);
    }
  bs_canvas_add (canvas, with_data ((BsMark){ BS_MARK_LINE, pen, .text = g_strdup (name) }, points, n),
                 (BsPoint *) path->data, path->len);
}

void
bs_draw_series (BsCanvas *canvas, const char *name, const BsPoint *points, guint n)
{
  bs_canvas_add (canvas, with_data ((BsMark){ BS_MARK_LINE, .text = g_strdup (name) }, points, n), NULL, 0);
}

static int
compare_crossings (gconstpointer a, gconstpointer b)
{
  const BsPoint *p = a, *q = b;

  return p->x != q->x ? (p->x > q->x) - (p->x < q->x) : (p->y > q->y) - (p->y < q->y);
}

/* Cuts the lines x + lean·y = k·spacing to the rings. That is faster than a clip, and plain lines in SVG and PDF. */
static void
trace_hatch (BsCanvas *canvas, const Points *rings, int lean, Points *hatch)
{
  g_autoptr (Points) crossings = points_new (128); /* Each is the line's k, and y. */
  const BsPoint *p = (const BsPoint *) rings->data;

  for (guint i = 0, start = 0; i < rings->len; i++)
    {
      if (isnan (p[i].x))
        {
          start = i + 1;
          continue;
        }

      BsPoint from = p[i], to = p[i + 1 < rings->len && !isnan (p[i + 1].x) ? i + 1 : start];
      double a = (from.x + lean * from.y) / HATCH_SPACING, b = (to.x + lean * to.y) / HATCH_SPACING;

      for (int k = (int) ceil (fmin (a, b)); k < fmax (a, b); k++)
        {
          BsPoint crossing = { k, from.y + (k - a) / (b - a) * (to.y - from.y) };

          g_array_append_val (crossings, crossing);
        }
    }
  g_array_sort (crossings, compare_crossings);
  p = (const BsPoint *) crossings->data;
  for (guint i = 0; i + 1 < crossings->len; i += 2)
    {
      BsPoint from = { p[i].x * HATCH_SPACING - lean * p[i].y, p[i].y },
              to = { p[i].x * HATCH_SPACING - lean * p[i + 1].y, p[i + 1].y };

      if (to.y - from.y < 1)
        continue;
      append_part (hatch, (BsPoint[]){ from, to }, 2);
      bs_ink_add_line (canvas, from, to, (BsPen){ 0 });
    }
}

static void
add_area (BsCanvas *canvas, const Points *rings, const BsPoint *data, guint n, BsBrush brush)
{
  /* A pale area that is moving needs no anti-aliasing, nor does a hatch whose diagonals fall on whole pixels. */
  BsMark area = { BS_MARK_AREA, .brush = brush, .rough = canvas->dragging };
  BsMark lines = { BS_MARK_LINE,
                   { brush.colour, 1, BS_DASH_SOLID, brush.opacity > 0 ? 0 : BARE_HATCH_FADE },
                   .rough = canvas->style.interactive && canvas->pixels == 1 };
  g_autoptr (Points) hatch = points_new (0);

  bs_canvas_add (canvas, with_data (area, data, n), (BsPoint *) rings->data, rings->len);
  if (brush.hatch > 0)
    trace_hatch (canvas, rings, 1, hatch);
  if (brush.hatch < 0 || brush.hatch == 2)
    trace_hatch (canvas, rings, -1, hatch);
  if (brush.hatch)
    bs_canvas_add (canvas, lines, (BsPoint *) hatch->data, hatch->len);
}

void
bs_draw_polygon (BsCanvas *canvas, const BsPoint *points, guint n, BsBrush brush)
{
  g_autoptr (Points) rings = points_new (n);

  for (guint start = 0, end = 0; start < n; start = ++end)
    {
      while (end < n && !isnan (points[end].x))
        end++;

      g_autoptr (Points) ring = project (canvas, points + start, end - start, TRUE);
      append_part (rings, (BsPoint *) ring->data, ring->len);
    }
  add_area (canvas, rings, points, n, brush);
}

void
bs_draw_between (BsCanvas *canvas, const BsPoint *upper, const BsPoint *lower, guint n, BsBrush brush)
{
  g_autofree BsPoint *outline = g_new (BsPoint, 2 * (gsize) n);

  for (guint i = 0; i < n; i++)
    {
      BsPoint below = lower ? lower[i] : (BsPoint){ upper[i].x, 0 };

      outline[i] = isnan (upper[i].y) ? below : upper[i];
      outline[2 * n - 1 - i] = below;
    }
  bs_draw_polygon (canvas, outline, 2 * n, brush);
}

static double
snap_within (BsCanvas *canvas, double position, double low, double length)
{
  return bs_canvas_snap (canvas, CLAMP (position, low, low + length));
}

void
bs_draw_box (BsCanvas *canvas, BsRange x, BsRange y, BsBrush brush)
{
  const BsAxes *axes = &canvas->panel;
  BsRect area = axes->area;
  double left = snap_within (canvas, bs_axes_x (axes, x.low), area.x, area.width);
  double right = snap_within (canvas, bs_axes_x (axes, x.high), area.x, area.width);
  double top = snap_within (canvas, bs_axes_y (axes, y.high), area.y, area.height);
  double bottom = snap_within (canvas, bs_axes_y (axes, y.low), area.y, area.height);
  BsPoint corners[] = { { left, top }, { right, top }, { right, bottom }, { left, bottom } };
  BsPoint data[] = { { x.low, y.high }, { x.high, y.high }, { x.high, y.low }, { x.low, y.low } };

  if (!(left < right && top < bottom))
    return;

  g_autoptr (Points) polygon = g_array_append_vals (points_new (4), corners, 4);
  add_area (canvas, polygon, data, 4, brush);
  if (brush.opacity > 0.2)
    bs_ink_add_box (canvas, (BsRect){ left, top, right - left, bottom - top });
}

void
bs_draw_vertical (BsCanvas *canvas, double x, BsPen pen)
{
  const BsAxes *axes = &canvas->panel;

  if (bs_range_contains (axes->x.range, x))
    bs_draw_rule (canvas, bs_axes_point (axes, x, axes->y.range.low), bs_axes_point (axes, x, axes->y.range.high), pen);
}

void
bs_draw_horizontal (BsCanvas *canvas, double y, BsPen pen)
{
  const BsAxes *axes = &canvas->panel;

  if (bs_range_contains (axes->y.range, y))
    bs_draw_rule (canvas, bs_axes_point (axes, axes->x.range.low, y), bs_axes_point (axes, axes->x.range.high, y), pen);
}

void
bs_draw_point (BsCanvas *canvas, double x, double y, BsMarker marker, double radius, int colour)
{
  if (bs_range_contains (canvas->panel.x.range, x) && bs_range_contains (canvas->panel.y.range, y))
    bs_draw_marker (canvas, bs_axes_point (&canvas->panel, x, y), marker, radius, colour, TRUE);
}

void
bs_draw_bracket (BsCanvas *canvas, BsRange x, double y, BsPen pen)
{
  BsRange view = canvas->panel.x.range;
  double ends[] = { bs_axes_x (&canvas->panel, fmax (x.low, view.low)),
                    bs_axes_x (&canvas->panel, fmin (x.high, view.high)) };

  bs_draw_rule (canvas, (BsPoint){ ends[0], y }, (BsPoint){ ends[1], y }, pen);
  for (guint side = 0; side < 2; side++)
    if (bs_range_contains (view, side ? x.high : x.low))
      bs_draw_rule (canvas, (BsPoint){ ends[side], y - CAP }, (BsPoint){ ends[side], y + CAP }, pen);
}

void
bs_draw_rule (BsCanvas *canvas, BsPoint from, BsPoint to, BsPen pen)
{
  BsMark mark = with_readings (canvas, (BsMark){ BS_MARK_LINE }, (BsPoint[]){ from, to }, 2);

  pen.width = pen_width (pen);
  if (from.x == to.x || from.y == to.y)
    {
      pen.width = fmax (bs_canvas_snap (canvas, pen.width), 1 / canvas->pixels);

      double dx = from.x == to.x ? pen.width / 2 : 0, dy = pen.width / 2 - dx;
      from = (BsPoint){ bs_canvas_snap (canvas, from.x - dx) + dx, bs_canvas_snap (canvas, from.y - dy) + dy };
      to = (BsPoint){ bs_canvas_snap (canvas, to.x - dx) + dx, bs_canvas_snap (canvas, to.y - dy) + dy };
    }
  mark.pen = pen;
  bs_canvas_add (canvas, mark, (BsPoint[]){ from, to }, 2);
  bs_ink_add_line (canvas, from, to, pen);
}

void
bs_draw_markers (BsCanvas *canvas, const BsPoint *at, guint n, BsMarker marker, double radius, BsBrush brush, BsPen pen)
{
  bs_canvas_add (canvas, with_readings (canvas, (BsMark){ BS_MARK_POINTS, pen, brush, marker, radius }, at, n), at, n);
}

void
bs_draw_rect (BsCanvas *canvas, BsRect rect, BsBrush brush, BsPen pen)
{
  double right = rect.x + rect.width, bottom = rect.y + rect.height;

  bs_canvas_add (canvas, (BsMark){ BS_MARK_AREA, pen, brush },
                 (BsPoint[]){ { rect.x, rect.y }, { right, rect.y }, { right, bottom }, { rect.x, bottom } }, 4);
}

void
bs_draw_marker (BsCanvas *canvas, BsPoint at, BsMarker marker, double radius, int colour, gboolean filled)
{
  if (!bs_rect_contains (canvas->page, at))
    return;
  bs_draw_markers (canvas, &at, 1, marker, radius, (BsBrush){ filled ? colour : BS_PAPER, 1 },
                   (BsPen){ colour, filled ? 0 : 2, BS_DASH_SOLID });
  bs_ink_add_box (canvas, bs_rect_inset ((BsRect){ at.x, at.y }, -radius));
}
