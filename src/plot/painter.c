#include "plot/painter.h"

#include <pango/pangocairo.h>

#define KAPPA 0.5523 /* Of a radius: the reach of a quarter circle's control points. */
#define SPARE_CELLS 3
#define LEAST_DASH_UNIT 1.6

static void
set_colour (const BsCanvas *canvas, cairo_t *cr, int colour, double opacity, gboolean over_paper)
{
  BsRgb rgb = bs_canvas_colour (canvas, colour);

  if (over_paper)
    rgb = bs_rgb_mix (bs_canvas_colour (canvas, BS_PAPER), rgb, opacity);
  cairo_set_source_rgba (cr, rgb.red, rgb.green, rgb.blue, over_paper ? 1 : opacity);
}

static void
trace_marker (cairo_t *cr, BsPoint at, BsMarker marker, double radius)
{
  static const BsPoint outlines[][12] = {
    [BS_MARKER_SQUARE] = { { -0.85, -0.85 }, { 0.85, -0.85 }, { 0.85, 0.85 }, { -0.85, 0.85 } },
    [BS_MARKER_DIAMOND] = { { 0, -1.2 }, { 1.2, 0 }, { 0, 1.2 }, { -1.2, 0 } },
    [BS_MARKER_TRIANGLE] = { { 0, -1.25 }, { 1.15, 0.8 }, { -1.15, 0.8 } },
    [BS_MARKER_CROSS] = { { 0, -0.3 },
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
  const BsPoint *outline = outlines[marker];
  int quarters = 0;

  cairo_new_sub_path (cr);
  /* Four Béziers, which cairo_arc would work out afresh for each dot. */
  if (marker == BS_MARKER_DOT)
    cairo_move_to (cr, at.x + radius, at.y);
  for (BsPoint from = { radius, 0 }, to; marker == BS_MARKER_DOT && quarters++ < 4; from = to)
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
bs_trace_mark (cairo_t *cr, const BsMark *mark)
{
  for (guint i = 0; i <= mark->n_points; i++)
    {
      BsPoint at = i < mark->n_points ? mark->points[i] : (BsPoint){ NAN, NAN };

      if (isnan (at.x) && mark->kind == BS_MARK_AREA)
        cairo_close_path (cr);
      if (isnan (at.x))
        cairo_new_sub_path (cr);
      else if (mark->kind == BS_MARK_POINTS)
        trace_marker (cr, at, mark->marker, mark->radius);
      else
        cairo_line_to (cr, at.x, at.y);
    }
}

int
bs_pen_dashes (BsPen pen, double *lengths)
{
  int n = bs_dash_lengths (pen.dash, lengths);

  for (int i = 0; i < n; i++)
    lengths[i] *= fmax (pen.width, LEAST_DASH_UNIT);
  return n;
}

static void
paint_path (const BsCanvas *canvas, cairo_t *cr, const BsMark *mark)
{
  BsPen pen = mark->pen;
  BsBrush brush = mark->brush;

  cairo_set_antialias (cr, mark->rough ? CAIRO_ANTIALIAS_NONE : CAIRO_ANTIALIAS_DEFAULT);
  bs_trace_mark (cr, mark);
  if (brush.opacity > 0)
    {
      set_colour (canvas, cr, brush.colour, brush.opacity,
                  brush.backdrop && (canvas->style.interactive || !canvas->style.transparent));
      cairo_fill_preserve (cr);
    }
  if (pen.width > 0)
    {
      double dashes[4];
      int n = bs_pen_dashes (pen, dashes);

      set_colour (canvas, cr, pen.colour, 1 - pen.fade, FALSE);
      cairo_set_line_width (cr, pen.width);
      cairo_set_dash (cr, dashes, n, 0);
      cairo_stroke (cr);
    }
}

static void
paint_text (const BsCanvas *canvas, cairo_t *cr, const BsMark *mark)
{
  BsPoint at = { mark->box.x, mark->box.y };
  g_autoptr (PangoLayoutIter) iter = pango_layout_get_iter (mark->layout);
  PangoRectangle extents, line;

  if (mark->upright)
    {
      cairo_transform (cr, &(cairo_matrix_t){ 0, -1, 1, 0, at.x, at.y + mark->box.height });
      at = (BsPoint){ 0, 0 };
    }
  set_colour (canvas, cr, mark->pen.colour, 1, FALSE);
  pango_layout_get_extents (mark->layout, NULL, &extents);
  do
    {
      double baseline = at.y + (double) pango_layout_iter_get_baseline (iter) / PANGO_SCALE;

      /* Cairo rounds a baseline but not the glyphs' extents, and would shave text that crosses the edge of a tile. */
      pango_layout_iter_get_line_extents (iter, NULL, &line);
      cairo_move_to (cr, at.x + (double) (line.x - extents.x) / PANGO_SCALE,
                     canvas->style.interactive ? bs_canvas_snap (canvas, baseline) : baseline);
      pango_cairo_show_layout_line (cr, pango_layout_iter_get_line_readonly (iter));
    }
  while (pango_layout_iter_next_line (iter));
}

/* The cells along one side that the clip needs, with some to spare for blending. */
static void
find_cells (double low, double high, int n, int *first, int *count)
{
  *first = (int) CLAMP (low - SPARE_CELLS, 0, n);
  *count = (int) CLAMP (high + SPARE_CELLS, *first, n) - *first;
}

/* A recording keeps a copy of its source, so each tile is given only its own cells. */
static void
paint_image (const BsCanvas *canvas, cairo_t *cr, const BsMark *mark)
{
  gsize size;
  guchar *cells = (guchar *) g_bytes_get_data (mark->cells, &size);
  int stride = mark->columns * (int) sizeof (guint32), rows = (int) (size / stride);
  double left, top, right, bottom;
  cairo_rectangle_int_t part;

  cairo_translate (cr, mark->box.x, mark->box.y);
  cairo_scale (cr, mark->box.width / mark->columns, mark->box.height / rows);
  cairo_clip_extents (cr, &left, &top, &right, &bottom);
  find_cells (left, right, mark->columns, &part.x, &part.width);
  find_cells (top, bottom, rows, &part.y, &part.height);

  cairo_surface_t *image =
      cairo_image_surface_create_for_data (cells + (gsize) part.y * stride + part.x * sizeof (guint32),
                                           CAIRO_FORMAT_ARGB32, part.width, part.height, stride);
  cairo_set_source_surface (cr, image, part.x, part.y);
  cairo_pattern_set_filter (cairo_get_source (cr), mark->rough ? CAIRO_FILTER_NEAREST : CAIRO_FILTER_BILINEAR);
  cairo_pattern_set_extend (cairo_get_source (cr), mark->rough ? CAIRO_EXTEND_NONE : CAIRO_EXTEND_PAD);
  cairo_rectangle (cr, 0, 0, mark->columns, rows);
  cairo_fill (cr);
  /* A surface that still wants the cells now takes a copy. */
  cairo_surface_finish (image);
  cairo_surface_destroy (image);
}

void
bs_paint_marks (const BsCanvas *canvas, const GArray *marks, cairo_t *cr)
{
  static void (*const painters[]) (const BsCanvas *, cairo_t *, const BsMark *) = {
    [BS_MARK_LINE] = paint_path, [BS_MARK_AREA] = paint_path,   [BS_MARK_POINTS] = paint_path,
    [BS_MARK_TEXT] = paint_text, [BS_MARK_IMAGE] = paint_image,
  };

  cairo_save (cr);
  set_colour (canvas, cr, BS_PAPER, 1, FALSE);
  if (!canvas->style.transparent)
    cairo_paint (cr);
  cairo_scale (cr, canvas->style.zoom, canvas->style.zoom);
  cairo_set_line_join (cr, CAIRO_LINE_JOIN_BEVEL);
  for (guint i = 0; i < marks->len; i++)
    {
      const BsMark *mark = &g_array_index (marks, BsMark, i);

      cairo_save (cr);
      if (mark->clip.width > 0)
        {
          cairo_rectangle (cr, mark->clip.x, mark->clip.y, mark->clip.width, mark->clip.height);
          cairo_clip (cr);
        }
      painters[mark->kind](canvas, cr, mark);
      cairo_new_path (cr);
      cairo_restore (cr);
    }
  cairo_restore (cr);
}
