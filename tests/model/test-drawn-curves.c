/* Entering a problem as a book gives it: from New, with variances and with curves drawn through points. */
#include "io/blanks.h"
#include "model/decision/decision.h"
#include "model/density-points.h"
#include "support/marks.h"

#define CURVES                                                                                                         \
  "{'format': 1, 'kind': 'decision', 'classes': ["                                                                     \
  "{'name': 'A', 'prior': 0.25, 'density': {'family': 'piecewise', 'points': [[0, 0], [1, 2], [2, 2], [4, 0]]}},"      \
  "{'name': 'B', 'prior': 0.75, 'density': {'family': 'triangular', 'low': 1, 'mode': 4, 'high': 5}}]}"

static int
at (BsPointAction action, guint point)
{
  return bs_point_edit ((BsEdit){ 0 }, action, point).j;
}

static const BsDensity *
curve_of (BsDocument *document)
{
  return bs_decision (bs_document_get_problem (document))->classes.densities[0];
}

#define assert_points(document, ...)                                                                                   \
  g_assert_cmpmem (curve_of (document)->values, curve_of (document)->n_values * sizeof (double),                       \
                   ((double[]){ __VA_ARGS__ }), sizeof ((double[]){ __VA_ARGS__ }))

static gboolean
type_point (BsDocument *document, BsPointAction action, guint point, double value)
{
  return use_control (document, "bs_edit_point", 0, at (action, point), (BsInput){ value }, NULL);
}

static void
test_typing (void)
{
  g_autoptr (BsDocument) document = document_from_text (CURVES);

  g_assert_true (type_point (document, BS_POINT_SET_X, 0, 9));
  assert_points (document, 9, 0, 10, 2, 11, 2, 13, 0);
  g_assert_true (type_point (document, BS_POINT_SET_HEIGHT, 3, 1) && type_point (document, BS_POINT_REMOVE, 1, 0)
                 && type_point (document, BS_POINT_APPEND, 0, 0));
  assert_points (document, 9, 0, 11, 2, 13, 1, 15, 0);
  g_assert_false (type_point (document, BS_POINT_SET_HEIGHT, 0, -1));

  /* A triangle's corners, from the top of its card down. */
  for (int j = 0; j < 3; j++)
    g_assert_true (use_control (document, "bs_edit_parameter", 1, j, (BsInput){ 10 + j, .typed = TRUE }, NULL));
  g_assert_true (result (document, "classes/1/density/low") == 10 && result (document, "classes/1/density/high") == 12);
}

/* The point ends under the pointer, although the curve is normalised and then weighted by its prior. */
static void
test_dragging (void)
{
  g_autoptr (BsDocument) document = document_from_text (CURVES);
  g_autoptr (BsCanvas) canvas = bs_canvas_new ();

  drag_handle (document, "bs_edit_joint_point", 0, at (BS_POINT_DRAG, 1), 0.5, 0.15);
  assert_close (0.25 * exp (bs_density_log_pdf (curve_of (document), 0.5)), 0.15, 0.003);
  drag_handle (document, "bs_edit_joint_point", 0, at (BS_POINT_DRAG_NEW, 2), 3.5, 0.02);
  g_assert_cmpuint (curve_of (document)->n_values, ==, 10);
  build_document (document, canvas);

  const BsHandle *added = find_handle (canvas, "bs_edit_joint_point", 0, at (BS_POINT_DRAG, 3));
  assert_close (added->x, 3.5, 0);
  assert_close (added->y, 0.02, 0.02);
  assert_close (added->y, 0.25 * exp (bs_density_log_pdf (curve_of (document), 3.5)), 1e-14);

  drag_handle (document, "bs_edit_joint_point", 0, at (BS_POINT_DRAG, 3), -5, -1);
  g_assert_true (curve_of (document)->values[6] == 2 && curve_of (document)->values[7] == 0);
}

static BsDocument *
document_from_blank (const char *key)
{
  BsView view;
  g_autoptr (BsProblem) problem = bs_blank_load (key, &view);

  return bs_document_new (problem, &view);
}

static void
test_new (void)
{
  g_autoptr (BsDocument) line = document_from_blank ("decision"), plane = document_from_blank ("plane");

  assert_close (result (plane, "error"), normal_cdf (0, G_SQRT2, 1), 1e-9);
  g_assert_true (use_control (line, "bs_edit_option", BS_OPTION_VARIANCES, 0, (BsInput){ 1 }, NULL));
  for (int k = 0; k < 2; k++)
    g_assert_true (use_control (line, "bs_edit_sd_squared", k, 1, (BsInput){ 9 }, NULL));
  g_assert_false (use_control (line, "bs_edit_sd_squared", 0, 1, (BsInput){ -1 }, NULL));
  assert_close (result (line, "error"), normal_cdf (0, 1, 3), 1e-12);
  g_assert_true (use_control (line, "bs_edit_add_class", 0, 0, (BsInput){ 1 }, NULL));
  assert_says (line, "ω₃");
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/drawn-curves/typing", test_typing);
  g_test_add_func ("/drawn-curves/dragging", test_dragging);
  g_test_add_func ("/drawn-curves/new", test_new);
  return g_test_run ();
}
