#include "plot/curve-table.h"

#include "plot/figure.h"

static void
free_curve (gpointer data)
{
  BsPlottedCurve *curve = data;

  g_free (curve->panel);
  g_free (curve->name);
  g_free (curve->points);
  g_free (curve);
}

static void
record (const char *panel, const char *name, const BsPoint *points, guint n, gpointer curves)
{
  if (!n)
    return;

  BsPlottedCurve curve = { g_strdup (panel), g_strdup (name), g_memdup2 (points, n * sizeof *points), n };
  g_ptr_array_add (curves, g_memdup2 (&curve, sizeof curve));
}

GPtrArray *
bs_curve_table_new (const BsScene *scene, double width, double height)
{
  GPtrArray *curves = g_ptr_array_new_with_free_func (free_curve);
  g_autoptr (BsCanvas) canvas = bs_canvas_new ();
  cairo_surface_t *surface =
      cairo_recording_surface_create (CAIRO_CONTENT_COLOR_ALPHA, &(cairo_rectangle_t){ 0, 0, width, height });
  cairo_t *cr = cairo_create (surface);

  canvas->record = record;
  canvas->record_data = curves;
  bs_figure_draw (canvas, cr, width, height, &(BsScene){ scene->solution, NULL, scene->view }, &(BsStyle){ 0 });
  cairo_destroy (cr);
  cairo_surface_destroy (surface);
  return curves;
}
