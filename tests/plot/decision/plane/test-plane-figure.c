/* The picture of the plane, judged by its pixels, its marks and its exports. */
#include "model/decision/plane/plane.h"
#include "model/decision/plane/scenes.h"
#include "model/retouch-edits.h"
#include "plot/publish/publish.h"

#define SIDE_BY_SIDE NORMAL ("[0, 0]", UNIT), NORMAL ("[2, 0]", UNIT)

/* Paper is white, so this is 0 there. */
static BsRgb
ink_at (BsDocument *document, double x, double y)
{
  g_autoptr (BsCanvas) canvas = bs_canvas_new ();
  cairo_surface_t *surface = draw_document (document, canvas);
  BsPoint at = bs_axes_point (&g_array_index (canvas->panels, BsAxes, 0), x, y);
  const guint32 *pixels = (const guint32 *) cairo_image_surface_get_data (surface);
  guint32 ink = ~pixels[(gsize) at.y * cairo_image_surface_get_width (surface) + (gsize) at.x];

  cairo_surface_destroy (surface);
  return (BsRgb){ ink >> 16 & 0xff, ink >> 8 & 0xff, ink & 0xff };
}

/* The first class is blue and the second orange. */
static double
blueness (BsDocument *document, double x, double y)
{
  BsRgb ink = ink_at (document, x, y);

  return ink.red - ink.blue;
}

static void
test_shadings (void)
{
  g_autoptr (BsDocument) document = two_classes (SIDE_BY_SIDE, ", 'reject_cost': 0.3");

  g_assert_cmpfloat (blueness (document, 0.4, 2.5), >, 10);
  g_assert_cmpfloat (blueness (document, 1.6, 2.5), <, -10);
  g_assert_cmpfloat (fabs (blueness (document, 0.8, 2.5)), <, 4);
  g_assert_cmpfloat (ink_at (document, 0.8, 2.5).red, >, 20);

  choose (document, "bs_edit_option", BS_OPTION_SHADING, "Posterior");
  g_assert_cmpfloat (blueness (document, -1.5, 2.2), >, blueness (document, 0.4, 2.5) + 10);

  choose (document, "bs_edit_option", BS_OPTION_SHADING, "Where the error lies");
  g_assert_cmpfloat (ink_at (document, 1.5, 0.3).green, >, 100);
  g_assert_cmpfloat (ink_at (document, -1.5, 2.2).green, <, 3);
}

static const BsMark *
find_boundary (const BsCanvas *canvas, guint nth)
{
  return find_mark (canvas, "regions", BS_LAYER_BOUNDARIES, "boundaries", BS_MARK_LINE, nth);
}

static void
test_boundary_at_any_zoom (void)
{
  g_autoptr (BsDocument) document = document_from_example ("parabola");
  g_autoptr (BsCanvas) canvas = bs_canvas_new ();
  BsView view = *bs_document_get_view (document);

  for (int power = 1; power > -8; power -= 4)
    {
      double reach = pow (10, power), y = 2.1875 - G_LN2 / 4;

      view.zoom[0] = (BsRange){ 4 - reach, 4 + reach };
      view.zoom[1] = (BsRange){ y - reach, y + reach };
      bs_document_set_view (document, &view);
      build_document (document, canvas);

      const BsMark *boundary = find_boundary (canvas, 0);
      g_assert_cmpuint (boundary->n_data, >, 1);
      for (guint nth = 0; (boundary = find_boundary (canvas, nth)); nth++)
        for (const BsPoint *p = boundary->data; p < boundary->data + boundary->n_data; p++)
          g_assert_cmpfloat_with_epsilon (p->y, 0.1875 * pow (p->x - 3, 2) + 2 - G_LN2 / 4, reach / 3000);
    }
}

static void
test_one_scale (void)
{
  g_autoptr (BsDocument) document = two_classes (SIDE_BY_SIDE, "");
  g_autoptr (BsCanvas) canvas = bs_canvas_new ();

  cairo_surface_destroy (draw_document (document, canvas));
  g_assert_cmpfloat_with_epsilon (bs_panel_input (&g_array_index (canvas->panels, BsAxes, 0), (BsPoint){ 0 }).aspect, 1,
                                  1e-12);
  g_assert_cmpfloat_with_epsilon (find_handle (canvas, "bs_edit_half_axis", 1, 0)->x, 4, 1e-12);
  g_assert_cmpfloat_with_epsilon (find_handle (canvas, "bs_edit_half_axis", 1, 1)->y, 2, 1e-12);

  drag_handle (document, "bs_edit_probe", 0, 1, 1, -2);
  g_assert_cmpfloat (bs_document_get_view (document)->probe[1], ==, -2);
}

/* The island is a millionth of a pixel wide, and its mark stands about 11 pixels round it. */
static void
test_island_is_marked (void)
{
  g_autoptr (BsDocument) document =
      two_classes (NORMAL ("[0, 0]", UNIT), NORMAL ("[3, 0]", "[[1e-16, 0], [0, 1e-16]]"), "");
  g_autoptr (BsCanvas) canvas = bs_canvas_new ();
  gboolean found = FALSE;

  cairo_surface_destroy (draw_document (document, canvas));

  const BsAxes *axes = &g_array_index (canvas->panels, BsAxes, 0);
  double pixel = (axes->x.range.high - axes->x.range.low) / axes->area.width;
  for (int offset = 8; offset < 14; offset++)
    found |= blueness (document, 3 - offset * pixel, 0) < -60;
  g_assert_true (found);
}

static void
note_redraw (gpointer wanted)
{
  *(gboolean *) wanted = TRUE;
}

static void
test_heavy_outlines_follow (void)
{
  gboolean redraw = FALSE;
  g_autoptr (BsDocument) document = scattered_classes (20, 1, "");
  g_autoptr (BsCanvas) canvas = bs_canvas_new ();

  canvas->dragging = TRUE;
  cairo_surface_destroy (draw_document (document, canvas));
  g_assert_null (find_boundary (canvas, 0));
  canvas->dragging = FALSE;
  canvas->redraw = note_redraw;
  canvas->redraw_data = &redraw;
  build_document (document, canvas);
  g_assert_null (find_boundary (canvas, 0));
  while (!redraw)
    g_main_context_iteration (NULL, TRUE);
  build_document (document, canvas);
  g_assert_nonnull (find_boundary (canvas, 18));
}

/* The pinned boundary is dashed, so some of the points along it have ink. */
static void
test_ghost (void)
{
  g_autoptr (BsDocument) document = two_classes (SIDE_BY_SIDE, "");
  double darkest[] = { 0, 0 };

  bs_document_apply (document, BS_EDIT (bs_edit_add_pin, 0, 0), (BsInput){ 0 }, NULL);
  drag_handle (document, "bs_edit_centre", 1, 0, 4, 0);
  for (int i = 0; i < 2; i++)
    {
      for (int step = 0; step < 8; step++)
        darkest[i] = fmax (darkest[i], ink_at (document, 1, 2.4 + 0.015 * step).blue);
      bs_document_apply (document, BS_EDIT (bs_edit_layer, BS_LAYER_PINNED, 0), (BsInput){ 0 }, NULL);
    }
  g_assert_cmpfloat (darkest[0], >, darkest[1] + 30);
}

static void
test_regions_export_as_paths (void)
{
  g_autoptr (BsDocument) document = document_from_example ("two-features");
  BsScene scene = settle (document);
  g_autoptr (GBytes) svg = bs_publish (&(BsPublishing){ { BS_FORMAT_SVG, 1200, 800, 1 } }, &scene, NULL, NULL);
  gsize size;
  const char *text = g_bytes_get_data (svg, &size);

  g_assert_nonnull (g_strstr_len (text, (gssize) size, "<path"));
  g_assert_null (g_strstr_len (text, (gssize) size, "<image"));
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/plane/figure/shadings", test_shadings);
  g_test_add_func ("/plane/figure/boundary-at-any-zoom", test_boundary_at_any_zoom);
  g_test_add_func ("/plane/figure/one-scale", test_one_scale);
  g_test_add_func ("/plane/figure/island-is-marked", test_island_is_marked);
  g_test_add_func ("/plane/figure/heavy-outlines-follow", test_heavy_outlines_follow);
  g_test_add_func ("/plane/figure/ghost", test_ghost);
  g_test_add_func ("/plane/figure/regions-export-as-paths", test_regions_export_as_paths);
  return g_test_run ();
}
