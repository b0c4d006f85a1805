#include "plot/cutting.h"

static double
beyond (BsPoint point, gboolean upright, double edge, double sign)
{
  return sign * ((upright ? point.x : point.y) - edge);
}

static void
clip_edge (GArray **points, gboolean closed, gboolean upright, double edge, double sign)
{
  const BsPoint *in = (const BsPoint *) (*points)->data;
  guint n = (*points)->len, inside = 0;

  while (inside < n && beyond (in[inside], upright, edge, sign) <= 0)
    inside++;
  if (inside == n)
    return;

  GArray *out = g_array_sized_new (FALSE, FALSE, sizeof (BsPoint), n + 4);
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

void
bs_points_clip (GArray **points, gboolean closed, BsRect box)
{
  clip_edge (points, closed, TRUE, box.x, -1);
  clip_edge (points, closed, TRUE, box.x + box.width, 1);
  clip_edge (points, closed, FALSE, box.y, -1);
  clip_edge (points, closed, FALSE, box.y + box.height, 1);
}

static void
cut_path (const BsMark *mark, BsRect box, GArray *out)
{
  g_autoptr (GArray) part = g_array_new (FALSE, FALSE, sizeof (BsPoint));

  for (guint start = 0, end = 0; start < mark->n_points; start = ++end)
    {
      while (end < mark->n_points && !isnan (mark->points[end].x))
        end++;
      g_array_append_vals (g_array_set_size (part, 0), mark->points + start, end - start);
      bs_points_clip (&part, mark->kind == BS_MARK_AREA, box);
      if (part->len)
        g_array_append_vals (g_array_append_vals (out, part->data, part->len), &(BsPoint){ NAN, NAN }, 1);
    }
  /* Dashes are counted from the start of the line. */
  if (mark->kind == BS_MARK_LINE && mark->pen.dash != BS_DASH_SOLID && out->len)
    g_array_append_vals (g_array_set_size (out, 0), mark->points, mark->n_points);
}

static void
cut_points (const BsMark *mark, BsRect box, GArray *out)
{
  if (mark->kind != BS_MARK_POINTS)
    cut_path (mark, box, out);
  else
    for (guint i = 0; i < mark->n_points; i++)
      if (bs_rect_contains (box, mark->points[i]))
        g_array_append_val (out, mark->points[i]);
}

GArray *
bs_marks_cut (const GArray *marks, BsRect box)
{
  g_autoptr (GArray) points = g_array_new (FALSE, FALSE, sizeof (BsPoint));
  GArray *pieces = bs_marks_new ();

  /* A pixel more, for rounding. */
  box = bs_rect_inset (box, -1);
  for (guint i = 0; i < marks->len; i++)
    {
      const BsMark *mark = &g_array_index (marks, BsMark, i);

      if (!bs_rect_overlaps (box, mark->bounds))
        continue;
      cut_points (mark, bs_rect_inset (box, -bs_mark_reach (mark)), g_array_set_size (points, 0));
      if (!points->len && !mark->layout && !mark->cells)
        continue;

      BsMark piece = *mark;
      piece.layout = mark->layout ? g_object_ref (mark->layout) : NULL;
      piece.cells = mark->cells ? g_bytes_ref (mark->cells) : NULL;
      piece.text = NULL;
      piece.data = NULL;
      piece.n_data = 0;
      piece.points = g_memdup2 (points->data, points->len * sizeof (BsPoint));
      piece.n_points = points->len;
      piece.bounds = bs_mark_find_bounds (&piece);
      if (bs_rect_holds (piece.clip, piece.bounds))
        piece.clip = (BsRect){ 0 };
      g_array_append_val (pieces, piece);
    }
  return pieces;
}

/* A layout or an image that is still in use is the same object. */
static gboolean
look_alike (const BsMark *a, const BsMark *b)
{
  return a->kind == b->kind && a->pen.colour == b->pen.colour && a->pen.width == b->pen.width
         && a->pen.dash == b->pen.dash && a->pen.fade == b->pen.fade && a->brush.colour == b->brush.colour
         && a->brush.opacity == b->brush.opacity && a->brush.backdrop == b->brush.backdrop && a->marker == b->marker
         && a->radius == b->radius && a->rough == b->rough && a->upright == b->upright && a->layout == b->layout
         && a->cells == b->cells && bs_rect_equal (a->box, b->box) && bs_rect_equal (a->clip, b->clip)
         && a->n_points == b->n_points
         && (!a->n_points || memcmp (a->points, b->points, a->n_points * sizeof (BsPoint)) == 0);
}

gboolean
bs_marks_equal (const GArray *a, const GArray *b)
{
  gboolean equal = a->len == b->len;

  for (guint i = 0; equal && i < a->len; i++)
    equal = look_alike (&g_array_index (a, BsMark, i), &g_array_index (b, BsMark, i));
  return equal;
}
