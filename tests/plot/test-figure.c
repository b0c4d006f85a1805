/* Ticks, curves, clipping and axes. */
#include "plot/curves.h"
#include "plot/ticks.h"
#include "support/close.h"
#include "support/drive.h"

static void
test_ticks (void)
{
  static const struct
  {
    BsRange range;
    const char *labels;
  } cases[] = {
    { { 0, 1.04 }, "0 0.5 1.0 " },
    { { -1234568, -1234567 }, "−1234568.0 −1234567.5 −1234567.0 " },
    { { 0, 2.2e-9 }, "0 1e-9 2e-9 " },
    { { 1e17, 3e17 }, "1e17 2e17 3e17 " },
  };

  for (guint i = 0; i < G_N_ELEMENTS (cases); i++)
    {
      g_autoptr (GString) labels = g_string_new (NULL);
      BsTicks ticks;

      bs_ticks_find (&ticks, cases[i].range, 3, FALSE);
      for (guint k = 0; k < ticks.n; k++)
        g_string_append_printf (labels, "%s ", ticks.labels[k].text);
      g_assert_cmpstr (labels->str, ==, cases[i].labels);
    }
}

static void
needle (double x, double *value, gconstpointer data)
{
  *value = exp (-x * x / 2) + exp (-pow ((x - 2.5) / 0.02, 2));
}

static void
test_curves_follow_their_function (void)
{
  g_autoptr (GArray) landmarks =
      g_array_append_vals (g_array_new (FALSE, FALSE, sizeof (double)), (double[]){ 2.5 }, 1);
  g_autoptr (BsCurves) curves = bs_curves_sample (&(BsSampling){ { -4, 4 }, 1000, 1, needle, NULL, landmarks });

  g_assert_cmpuint (curves->n, <, 300);
  for (guint i = 1; i < curves->n; i++)
    {
      double exact;

      needle ((curves->points[i - 1].x + curves->points[i].x) / 2, &exact, NULL);
      assert_near ((curves->points[i - 1].y + curves->points[i].y) / 2, exact, 0, 2e-3);
    }
}

/* Unclipped, cairo would wrap these coordinates round. */
static void
test_far_points_are_clipped (void)
{
  cairo_surface_t *surface = cairo_image_surface_create (CAIRO_FORMAT_ARGB32, 100, 100);
  const guint32 *pixels = (const guint32 *) cairo_image_surface_get_data (surface);
  cairo_t *cr = cairo_create (surface);
  g_autoptr (BsCanvas) canvas = bs_canvas_new ();
  BsAxes axes = { "test", { { -1, 1 } }, { { -1, 1 } }, .area = { 0, 0, 100, 100 } };

  bs_canvas_begin (canvas, 100, 100, &(BsStyle){ BS_THEME_PRINT });
  canvas->panel = axes;
  bs_draw_polygon (canvas, (BsPoint[]){ { -1e9, -1e9 }, { 1e9, 1e9 }, { 1e9, -1e9 } }, 3, (BsBrush){ BS_INK, 1 });
  bs_paint (canvas, cr);
  cairo_surface_flush (surface);
  g_assert_cmphex (pixels[45 * 100 + 45], ==, 0xffffffff);
  g_assert_cmphex (pixels[55 * 100 + 55], ==, 0xff000000);
  cairo_destroy (cr);
  cairo_surface_destroy (surface);
}

static void
test_axes_hold_still_in_a_drag (void)
{
  g_autoptr (BsDocument) document = document_from_example ("sea-bass-salmon");
  g_autoptr (BsCanvas) canvas = bs_canvas_new ();

  cairo_surface_destroy (draw_document (document, canvas));

  double high = g_array_index (canvas->panels, BsAxes, 0).x.range.high;
  use_control (document, "bs_edit_parameter", 0, 0, (BsInput){ 30 }, NULL);
  for (int dragging = 1; dragging >= 0; dragging--)
    {
      canvas->dragging = dragging;
      cairo_surface_destroy (draw_document (document, canvas));
      g_assert_cmpint (g_array_index (canvas->panels, BsAxes, 0).x.range.high == high, ==, dragging);
    }
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/figure/ticks", test_ticks);
  g_test_add_func ("/figure/curves-follow-their-function", test_curves_follow_their_function);
  g_test_add_func ("/figure/far-points-are-clipped", test_far_points_are_clipped);
  g_test_add_func ("/figure/axes-hold-still-in-a-drag", test_axes_hold_still_in_a_drag);
  return g_test_run ();
}
