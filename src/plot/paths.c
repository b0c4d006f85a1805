#include "plot/paths.h"

#include "plot/labels.h"

#define CURVE_WIDTH 2.4
#define HATCH_SPACING 8.0
#define FLATNESS 0.08
#define KAPPA 0.5523 /* Of a radius: the reach of a quarter circle's control points. */

typedef GArray Points;
G_DEFINE_AUTOPTR_CLEANUP_FUNC (Points, g_array_unref)

static Points *
points_new (guint size)
{
  return g_array_sized_new (FALSE, FALSE, sizeof (BsPoint), size);
}

static double
beyond (BsPoint point, gboolean upright, double edge, double sign)
{
  return sign * ((upright ? point.x : point.y) - edge);
}

/* Sutherland and Hodgman's clipping. An open line follows the edge where it was cut, so the edge must be out of sight.
 */
static void
clip_edge (Points **points, gboolean closed, gboolean upright, double edge, double sign)
{
  const BsPoint *in = (const BsPoint *) (*points)->data;
  guint n = (*points)->len, inside = 0;

  while (inside < n && beyond (in[inside], upright, edge, sign) <= 0)
    inside++;
  if (inside == n)
    return;

  Points *out = points_new (n + 4);
  for (guint i = 0; i < n; i++)
    {
      BsPoint from = in[i ? i - 1 : closed ? n - 1 : 0], to = in[i];
      double a = beyond (from, upright, edge, sign), b = beyond (to, upright, edge, sign);

      if ((a > 0) != (b > 0))
        {
          BsPoint near = fabs (a) < fabs (b) ? from : to, far = fabs (a) < fabs (b) ? to : from;
          double t = fmin (fabs (a), fabs (b)) / fabs (a - b);
          BsPoint cut = { upright ? edge : near.x + t * (far.x - near.x),
                          upright ? near.y + t * (far.y - near.y) : edge };

          g_array_append_val (out, cut);
        }
      if (b <= 0)
        g_array_append_val (out, to);
    }
  g_array_unref (*points);
  *points = out;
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
project (const BsCanvas *canvas, const BsAxes *axes, const BsPoint *data, guint n, gboolean closed)
{
  BsRect box = bs_rect_inset (axes->area, closed ? 0 : -12);
  Points *points = points_new (n);

  for (guint i = 0; i < n; i++)
    {
      BsPoint point = bs_axes_point (axes, data[i].x, data[i].y);

      if (!isnan (point.x + point.y))
        g_array_append_val (points, point);
    }
  clip_edge (&points, closed, TRUE, box.x, -1);
  clip_edge (&points, closed, TRUE, box.x + box.width, 1);
  clip_edge (&points, closed, FALSE, box.y, -1);
  clip_edge (&points, closed, FALSE, box.y + box.height, 1);
  simplify (points, canvas->style.interactive ? (canvas->dragging ? 4 : 2) * FLATNESS / canvas->pixels : FLATNESS);
  return points;
}

static void
trace (cairo_t *cr, const Points *points)
{
  cairo_new_sub_path (cr);
  for (guint i = 0; i < points->len; i++)
    cairo_line_to (cr, g_array_index (points, BsPoint, i).x, g_array_index (points, BsPoint, i).y);
}

static double
pen_width (BsPen pen)
{
  return pen.width > 0 ? pen.width : CURVE_WIDTH;
}

static void
stroke (BsCanvas *canvas, BsPen pen)
{
  double dashes[4];
  int n = bs_palette_dashes (canvas->style.theme, pen.colour, pen.dash, dashes);

  for (int i = 0; i < n; i++)
    dashes[i] *= fmax (pen_width (pen), 1.6);
  bs_canvas_set_colour (canvas, pen.colour, 1 - pen.fade);
  cairo_set_line_width (canvas->cr, pen_width (pen));
  cairo_set_dash (canvas->cr, dashes, n, 0);
  cairo_stroke (canvas->cr);
  cairo_set_dash (canvas->cr, NULL, 0, 0);
}

static gboolean
is_drawn (const BsPoint *points, guint n, guint i, double bottom)
{
  if (isnan (points[i].x) || isnan (points[i].y))
    return FALSE;
  return !(points[i].y < bottom && points[i - (i > 0)].y < bottom && points[i + (i + 1 < n)].y < bottom);
}

void
bs_draw_curve (BsCanvas *canvas, const BsAxes *axes, const char *name, const BsPoint *points, guint n, BsPen pen)
{
  double bottom =
      pen.lifts ? bs_axes_data (axes, (BsPoint){ 0, axes->area.y + axes->area.height - FLATNESS }).y : -INFINITY;

  if (name && canvas->record)
    canvas->record (axes->key, name, points, n, canvas->record_data);
  for (guint start = 0, end = 0; start < n; start = ++end)
    {
      while (end < n && is_drawn (points, n, end, bottom))
        end++;
      if (end - start < 2)
        continue;

      g_autoptr (Points) run = project (canvas, axes, points + start, end - start, FALSE);
      trace (canvas->cr, run);
      for (guint i = 1; i < run->len; i++)
        bs_labels_avoid_line (canvas, g_array_index (run, BsPoint, i - 1), g_array_index (run, BsPoint, i));
    }
  stroke (canvas, pen);
}

static int
compare_crossings (gconstpointer a, gconstpointer b)
{
  const BsPoint *p = a, *q = b;

  return p->x != q->x ? (p->x > q->x) - (p->x < q->x) : (p->y > q->y) - (p->y < q->y);
}

/* Cuts the lines x + lean·y = k·spacing to the polygon. That is faster than a clip, and plain lines in SVG and PDF. */
static void
trace_hatch (BsCanvas *canvas, const Points *polygon, int lean)
{
  g_autoptr (Points) crossings = points_new (128); /* Each is the line's k, and y. */
  const BsPoint *p = (const BsPoint *) polygon->data;

  for (guint i = 0; i < polygon->len; i++)
    {
      BsPoint from = p[i ? i - 1 : polygon->len - 1], to = p[i];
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
      cairo_move_to (canvas->cr, from.x, from.y);
      cairo_line_to (canvas->cr, to.x, to.y);
      bs_labels_avoid_line (canvas, from, to);
    }
}

static void
paint (BsCanvas *canvas, const Points *polygon, BsBrush brush)
{
  /* A pale area that is moving needs no anti-aliasing, nor does a hatch whose diagonals fall on whole pixels. */
  cairo_set_antialias (canvas->cr, canvas->dragging ? CAIRO_ANTIALIAS_NONE : CAIRO_ANTIALIAS_DEFAULT);
  if (brush.opacity > 0)
    {
      trace (canvas->cr, polygon);
      BsRgb mixed =
          bs_rgb_mix (bs_canvas_colour (canvas, BS_PAPER), bs_canvas_colour (canvas, brush.colour), brush.opacity);

      if (brush.backdrop && (canvas->style.interactive || !canvas->style.transparent))
        cairo_set_source_rgb (canvas->cr, mixed.red, mixed.green, mixed.blue);
      else
        bs_canvas_set_colour (canvas, brush.colour, brush.opacity);
      cairo_fill (canvas->cr);
    }
  if (brush.hatch > 0)
    trace_hatch (canvas, polygon, 1);
  if (brush.hatch < 0 || brush.hatch == 2)
    trace_hatch (canvas, polygon, -1);
  cairo_set_antialias (canvas->cr, canvas->style.interactive && canvas->pixels == 1 ? CAIRO_ANTIALIAS_NONE
                                                                                    : CAIRO_ANTIALIAS_DEFAULT);
  if (brush.hatch)
    stroke (canvas, (BsPen){ brush.colour, 1, BS_DASH_SOLID });
  cairo_set_antialias (canvas->cr, CAIRO_ANTIALIAS_DEFAULT);
}

void
bs_draw_polygon (BsCanvas *canvas, const BsAxes *axes, const BsPoint *points, guint n, BsBrush brush)
{
  g_autoptr (Points) polygon = project (canvas, axes, points, n, TRUE);

  paint (canvas, polygon, brush);
}

void
bs_trace_polygon (BsCanvas *canvas, const BsAxes *axes, const BsPoint *points, guint n)
{
  g_autoptr (Points) polygon = project (canvas, axes, points, n, TRUE);

  trace (canvas->cr, polygon);
  cairo_close_path (canvas->cr);
}

void
bs_draw_between (BsCanvas *canvas, const BsAxes *axes, const BsPoint *upper, const BsPoint *lower, guint n,
                 BsBrush brush)
{
  g_autofree BsPoint *outline = g_new (BsPoint, 2 * (gsize) n);

  for (guint i = 0; i < n; i++)
    {
      BsPoint below = lower ? lower[i] : (BsPoint){ upper[i].x, 0 };

      outline[i] = isnan (upper[i].y) ? below : upper[i];
      outline[2 * n - 1 - i] = below;
    }
  bs_draw_polygon (canvas, axes, outline, 2 * n, brush);
}

static double
snap_within (BsCanvas *canvas, double position, double low, double length)
{
  return bs_canvas_snap (canvas, CLAMP (position, low, low + length));
}

void
bs_draw_box (BsCanvas *canvas, const BsAxes *axes, BsRange x, BsRange y, BsBrush brush)
{
  BsRect area = axes->area;
  double left = snap_within (canvas, bs_axes_x (axes, x.low), area.x, area.width);
  double right = snap_within (canvas, bs_axes_x (axes, x.high), area.x, area.width);
  double top = snap_within (canvas, bs_axes_y (axes, y.high), area.y, area.height);
  double bottom = snap_within (canvas, bs_axes_y (axes, y.low), area.y, area.height);
  BsPoint corners[] = { { left, top }, { right, top }, { right, bottom }, { left, bottom } };

  if (!(left < right && top < bottom))
    return;

  g_autoptr (Points) polygon = g_array_append_vals (points_new (4), corners, 4);
  paint (canvas, polygon, brush);
  if (brush.opacity > 0.2)
    bs_labels_avoid_box (canvas, (BsRect){ left, top, right - left, bottom - top });
}

void
bs_draw_vertical (BsCanvas *canvas, const BsAxes *axes, double x, BsPen pen)
{
  if (bs_range_contains (axes->x.range, x))
    bs_draw_rule (canvas, bs_axes_point (axes, x, axes->y.range.low), bs_axes_point (axes, x, axes->y.range.high), pen);
}

void
bs_draw_horizontal (BsCanvas *canvas, const BsAxes *axes, double y, BsPen pen)
{
  if (bs_range_contains (axes->y.range, y))
    bs_draw_rule (canvas, bs_axes_point (axes, axes->x.range.low, y), bs_axes_point (axes, axes->x.range.high, y), pen);
}

void
bs_draw_rule (BsCanvas *canvas, BsPoint from, BsPoint to, BsPen pen)
{
  if (from.x == to.x || from.y == to.y)
    {
      pen.width = fmax (bs_canvas_snap (canvas, pen_width (pen)), 1 / canvas->pixels);

      double dx = from.x == to.x ? pen.width / 2 : 0, dy = pen.width / 2 - dx;
      from = (BsPoint){ bs_canvas_snap (canvas, from.x - dx) + dx, bs_canvas_snap (canvas, from.y - dy) + dy };
      to = (BsPoint){ bs_canvas_snap (canvas, to.x - dx) + dx, bs_canvas_snap (canvas, to.y - dy) + dy };
    }
  cairo_move_to (canvas->cr, from.x, from.y);
  cairo_line_to (canvas->cr, to.x, to.y);
  stroke (canvas, pen);
  bs_labels_avoid_line (canvas, from, to);
}

void
bs_trace_mark (cairo_t *cr, BsPoint at, BsMark mark, double radius)
{
  static const BsPoint outlines[][12] = {
    [BS_MARK_SQUARE] = { { -0.85, -0.85 }, { 0.85, -0.85 }, { 0.85, 0.85 }, { -0.85, 0.85 } },
    [BS_MARK_DIAMOND] = { { 0, -1.2 }, { 1.2, 0 }, { 0, 1.2 }, { -1.2, 0 } },
    [BS_MARK_TRIANGLE] = { { 0, -1.25 }, { 1.15, 0.8 }, { -1.15, 0.8 } },
    [BS_MARK_CROSS] = { { 0, -0.3 },
                        { 0.8, -1.1 },
                        { 1.1, -0.8 },
                        { 0.3, 0 },
                        { 1.1, 0.8 },
                        { 0.8, 1.1 },
                        { 0, 0.3 },
                        { -0.8, 1.1 },
                        { -1.1, 0.8 },
                        { -0.3, 0 },
                        { -1.1, -0.8 },
                        { -0.8, -1.1 } },
  };
  const BsPoint *outline = outlines[mark];
  int quarters = 0;

  cairo_new_sub_path (cr);
  /* Four Béziers, which cairo_arc would work out afresh for each dot. */
  if (mark == BS_MARK_DOT)
    cairo_move_to (cr, at.x + radius, at.y);
  for (BsPoint from = { radius, 0 }, to; mark == BS_MARK_DOT && quarters++ < 4; from = to)
    {
      to = (BsPoint){ -from.y, from.x };
      cairo_curve_to (cr, at.x + from.x + KAPPA * to.x, at.y + from.y + KAPPA * to.y, at.x + to.x + KAPPA * from.x,
                      at.y + to.y + KAPPA * from.y, at.x + to.x, at.y + to.y);
    }
  for (guint i = 0; i < G_N_ELEMENTS (outlines[0]) && (outline[i].x != 0 || outline[i].y != 0); i++)
    cairo_line_to (cr, at.x + radius * outline[i].x, at.y + radius * outline[i].y);
  cairo_close_path (cr);
}

void
bs_draw_mark (BsCanvas *canvas, BsPoint at, BsMark mark, double radius, int colour, gboolean filled)
{
  if (!bs_rect_contains (canvas->page, at))
    return;
  bs_trace_mark (canvas->cr, at, mark, radius);
  bs_canvas_set_colour (canvas, filled ? colour : BS_PAPER, 1);
  cairo_fill_preserve (canvas->cr);
  if (filled)
    cairo_new_path (canvas->cr);
  else
    stroke (canvas, (BsPen){ colour, 2, BS_DASH_SOLID });
  bs_labels_avoid_box (canvas, bs_rect_inset ((BsRect){ at.x, at.y }, -radius));
}
