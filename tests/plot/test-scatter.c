/* The scatter layer: marks for few points, and a density for many. */
#include "plot/publish/publish.h"
#include "plot/scatter.h"
#include "support/drive.h"

#define SIDE 300

/* Draws on axes from 0 to `high`, and gives the red of the pixels at a quarter and at three quarters of the way. */
static gboolean
draw (BsCanvas *canvas, BsRows *rows, double high, guint *reds)
{
  cairo_surface_t *surface = cairo_image_surface_create (CAIRO_FORMAT_RGB24, SIDE, SIDE);
  cairo_t *cr = cairo_create (surface);
  BsAxes axes = { "test", { { 0, high } }, { { 0, high } }, .area = { 0, 0, SIDE, SIDE } };

  bs_canvas_begin (canvas, SIDE, SIDE, &(BsStyle){ 0 });
  canvas->panel = axes;
  gboolean marks = bs_scatter_draw (canvas, &(BsScatter){ { rows, 0 }, { rows, 1 }, BS_INK });
  bs_paint (canvas, cr);
  cairo_surface_flush (surface);

  const guint32 *pixels = (const guint32 *) cairo_image_surface_get_data (surface);
  reds[0] = pixels[(3 * SIDE / 4 - 1) * SIDE + SIDE / 4 + 1] >> 16 & 0xff;
  reds[1] = pixels[(SIDE / 4 - 1) * SIDE + 3 * SIDE / 4 + 1] >> 16 & 0xff;
  cairo_destroy (cr);
  cairo_surface_destroy (surface);
  return marks;
}

static void
test_density (void)
{
  g_autoptr (BsCanvas) canvas = bs_canvas_new ();
  g_autoptr (BsRows) rows = bs_rows_new (5000, 2, NULL);
  guint reds[2];

  /* One point alone, one that is no number, and all the others in one place. */
  for (gsize i = 0; i < 2 * rows->n_rows; i++)
    rows->values[i] = i < 2 ? 0.255 : i < 4 ? NAN : 0.755;
  g_assert_false (draw (canvas, rows, 1, reds));
  g_assert_cmpuint (reds[0], <, 210);
  g_assert_cmpuint (reds[1], <, reds[0] - 100);

  /* Zoomed in on the lone point, it is a mark again. */
  g_assert_true (draw (canvas, rows, 0.34, reds));
  g_assert_cmpuint (reds[0], ==, 255);
  g_assert_cmpuint (reds[1], <, 60);

  g_autoptr (BsRows) others = bs_rows_splice (rows, 0, 1, 0, NULL);
  draw (canvas, others, 0.34, reds);
  g_assert_cmpuint (reds[1], ==, 255);
}

static void
test_vector_files_stay_small (void)
{
  g_autoptr (BsDocument) document = document_from_example ("overfitting");

  g_assert_true (use_control (document, "edit_draws", 0, 0, (BsInput){ 1e5 }, NULL));

  BsScene scene = settle (document);
  for (BsFormat format = BS_FORMAT_SVG; format <= BS_FORMAT_PDF; format++)
    {
      g_autoptr (GBytes) file = bs_publish (&(BsPublishing){ { format, 1200, 800, 1 } }, &scene, NULL, NULL);

      g_assert_cmpuint (g_bytes_get_size (file), <, 300000);
    }
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/scatter/density", test_density);
  g_test_add_func ("/scatter/vector-files-stay-small", test_vector_files_stay_small);
  return g_test_run ();
}
