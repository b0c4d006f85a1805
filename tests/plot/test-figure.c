/* Ticks, curves, clipping and labels. */
#include "io/examples.h"
#include "model/view.h"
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
  bs_draw_polygon (canvas, &axes, (BsPoint[]){ { -1e9, -1e9 }, { 1e9, 1e9 }, { 1e9, -1e9 } }, 3,
                   (BsBrush){ BS_INK, 1 });
  bs_paint (canvas, cr);
  cairo_surface_flush (surface);
  g_assert_cmphex (pixels[45 * 100 + 45], ==, 0xffffffff);
  g_assert_cmphex (pixels[55 * 100 + 55], ==, 0xff000000);
  cairo_destroy (cr);
  cairo_surface_destroy (surface);
}

/* Handles reserve small squares, which may lie on each other. */
static void
assert_labels_apart (BsDocument *document)
{
  g_autoptr (BsCanvas) canvas = bs_canvas_new ();

  cairo_surface_destroy (draw_document (document, canvas));

  const BsRect *labels = (const BsRect *) canvas->labels->data;
  g_assert_cmpuint (canvas->labels->len, >, 0);
  for (guint i = 0; i < canvas->labels->len; i++)
    {
      g_assert_true (bs_rect_contains (canvas->page, (BsPoint){ labels[i].x, labels[i].y }));
      g_assert_true (
          bs_rect_contains (canvas->page, (BsPoint){ labels[i].x + labels[i].width, labels[i].y + labels[i].height }));
      for (guint k = 0; k < i; k++)
        if (labels[i].width != labels[i].height
            && bs_rect_overlaps (bs_rect_inset (labels[i], 1), bs_rect_inset (labels[k], 1)))
          g_error ("%s: labels overlap at %g, %g", bs_document_get_problem (document)->title, labels[i].x, labels[i].y);
    }
}

static void
test_labels_never_overlap (void)
{
  for (const char *const *name = bs_example_names; *name; name++)
    {
      g_autoptr (BsDocument) document = document_from_example (*name);
      BsView view = *bs_document_get_view (document);

      assert_labels_apart (document);
      view.panels = bs_problem_panels (bs_document_get_problem (document));
      bs_document_set_view (document, &view);
      assert_labels_apart (document);
    }

  g_autoptr (BsDocument) crowd = document_from_example ("sea-bass-salmon");
  for (int n = 2; n < BS_MAX_CLASSES; n++)
    {
      g_autofree char *name = g_strdup_printf ("연어 <b>A&B</b> %%s, with a name of sixty characters, no. %d", n);

      use_control (crowd, "bs_edit_add_class", 0, 0, (BsInput){ 0 }, NULL);
      use_control (crowd, "bs_edit_class_name", n, 0, (BsInput){ .text = name }, NULL);
    }
  assert_labels_apart (crowd);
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
  g_test_add_func ("/figure/labels-never-overlap", test_labels_never_overlap);
  g_test_add_func ("/figure/axes-hold-still-in-a-drag", test_axes_hold_still_in_a_drag);
  return g_test_run ();
}
