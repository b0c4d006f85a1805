/* Points added, dragged and removed in the real window, by real events. */
#include "model/regression/regression.h"
#include "support/close.h"
#include "support/drive.h"
#include "support/window.h"

static void
test_points (void)
{
  BsWindow *window = open_example ("least-squares");
  BsDocument *document = bs_window_get_document (window);
  BsPlotView *plot = bs_page_get_plot (bs_window_get_page (window));
  BsAxes axes = g_array_index (bs_plot_view_get_canvas (plot)->panels, BsAxes, 0);
  double slope = result (document, "least_squares/1"), height = result (document, "least_squares/0") + 5.5 * slope;

  pointer_click (plot, bs_axes_point (&axes, 3, 8));
  g_assert_cmpfloat (result (document, "data/rows"), ==, 11);
  pointer_drag (plot, bs_axes_point (&axes, 3, 8), bs_axes_point (&axes, 2, 9));

  const BsRegression *problem = bs_regression (bs_document_get_problem (document));
  double x = problem->x->values[10], y = problem->y->values[10], lever = (x - 5.5) * 10 / 11;
  assert_near (x, 2, 0, 0.05);
  assert_near (y, 9, 0, 0.05);
  /* The ten loads have a mean of 5.5 and Sxx = 82.5. One more point adds its part to Sxy and to Sxx. */
  assert_close (result (document, "least_squares/1"),
                (82.5 * slope + lever * (y - height)) / (82.5 + lever * (x - 5.5)), 1e-12);

  send_input (plot, "click 3");
  assert_close (result (document, "least_squares/1"), slope, 1e-14);
  close_window (window);
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  start_application ();
  g_test_add_func ("/regression-window/points", test_points);
  return g_test_run ();
}
