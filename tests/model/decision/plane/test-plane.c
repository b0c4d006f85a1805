/* Decision problems with two features or more: their edits, their words and what is left pending. */
#include "math/decide/roc.h"
#include "model/decision/plane/edits.h"
#include "model/decision/plane/plane.h"
#include "model/decision/two-classes.h"
#include "scenes.h"

#define THREE_FEATURES NORMAL ("[0, 0, 0]", "[[1, 0, 0.8], [0, 1, 0.5], [0.8, 0.5, 1]]")

static const BsDecision *
problem_of (BsDocument *document)
{
  return bs_decision (bs_document_get_problem (document));
}

static const BsComponent *
component_of (BsDocument *document, guint k)
{
  return problem_of (document)->classes.densities[k]->components;
}

static void
set (BsDocument *document, const char *key, int i, int j, double value)
{
  g_autoptr (GError) error = NULL;

  use_control (document, key, i, j, (BsInput){ value }, &error);
  g_assert_no_error (error);
}

static void
assert_refused (BsDocument *document, const char *key, int i, int j, double value, const char *reason)
{
  const BsProblem *before = bs_document_get_problem (document);
  g_autoptr (GError) error = NULL;

  g_assert_false (use_control (document, key, i, j, (BsInput){ value }, &error));
  g_assert_nonnull (strstr (error->message, reason));
  g_assert_true (bs_document_get_problem (document) == before);
}

static void
assert_covariance (BsDocument *document, guint k, double xx, double xy, double yy)
{
  const double *covariance = component_of (document, k)->covariance, expected[] = { xx, xy, xy, yy };

  for (guint i = 0; i < 4; i++)
    g_assert_cmpfloat_with_epsilon (covariance[i], expected[i], 1e-12);
}

/* With the narrow spaces of products taken out. */
static void
assert_says_unspaced (BsDocument *document, const char *words)
{
  BsScene scene = settle (document);
  g_autofree char *text = bs_scene_to_text (&scene, NULL, 0);
  g_autoptr (GString) plain = g_string_new (text);

  g_string_replace (plain, "\u202f", "", 0);
  assert_holds (plain->str, words);
}

static double
upper_tail (double z)
{
  return erfc (z / G_SQRT2) / 2;
}

static void
test_equations (void)
{
  static const struct
  {
    const char *a, *b, *rest, *words;
  } cases[] = {
    /* Duda, Hart and Stork, chapter 2, example 1. */
    { NORMAL ("[3, 6]", "[[0.5, 0], [0, 2]]"), NORMAL ("[3, -2]", "[[2, 0], [0, 2]]"), "",
      "Decide A when x₂ > 0.1875x₁² − 1.125x₁ + 3.514, otherwise B. The boundary is a parabola." },
    { NORMAL ("[0, 0]", UNIT), NORMAL ("[2, 2]", UNIT), "",
      "A when x₂ < −x₁ + 2, otherwise B. The boundary is a line" },
    { NORMAL ("[4, 1]", UNIT), NORMAL ("[2, 1]", UNIT), "", "A when x₁ > 3," },
    /* r² = (8/3) ln 4. */
    { NORMAL ("[1, -2]", UNIT), NORMAL ("[1, -2]", "[[4, 0], [0, 4]]"), "",
      "A when (x₁ − 1)² + (x₂ + 2)² < 3.697, otherwise B. The boundary is a circle" },
    { NORMAL ("[0, 0]", "[[2, 0], [0, 1]]"), NORMAL ("[0, 0]", "[[1, 0], [0, 2]]"), "",
      "A when 0.25x₁² − 0.25x₂² > 0, otherwise B. The boundary is two crossing lines" },
    { NORMAL ("[0, 0]", UNIT), NORMAL ("[0, 0]", "[[2, 0], [0, 4]]"), "", "an ellipse" },
    { NORMAL ("[0, 0]", UNIT), NORMAL ("[0, 0]", "[[0.5, 0], [0, 4]]"), "", "a hyperbola" },
    { NORMAL ("[1e9, 0]", UNIT), NORMAL ("[1000000002, 2]", UNIT), "", "x₂ < −(x₁ − 1e9) + 2," },
    /* About the narrow class, the constant is −(5 + ln 5e11)/2. */
    { NORMAL ("[0, 0]", UNIT), NORMAL ("[2, 1]", "[[1e-6, 0], [0, 2e-6]]"), "", "− 2(x₁ − 2) − (x₂ − 1) − 15.97 > 0" },
    /* The narrow class peaks at 4 times the other, and missing it costs a fifth as much. */
    { NORMAL ("[0, 0]", UNIT), NORMAL ("[0, 0]", "[[4, 0], [0, 4]]"), ", 'loss': [[0, 5], [1, 0]]", "Always decide B" },
    /* The posterior is 0.8 where 2x − 2 = ±ln 4. */
    { NORMAL ("[0, 0]", UNIT), NORMAL ("[2, 0]", UNIT), ", 'reject_cost': 0.2", "x₁ = 0.3069" },
    { NORMAL ("[0, 0]", UNIT), NORMAL ("[2, 0]", UNIT), ", 'reject_cost': 0.2", "x₁ = 1.693" },
    { NORMAL ("[0, 0]", UNIT), NORMAL ("[2, 0]", UNIT), ", 'rule': {'kind': 'neyman_pearson', 'false_alarm': 0.05}",
      "A when x₁ < 1.645," },
    { NORMAL ("[0, 0]", UNIT), NORMAL ("[2, 2]", UNIT), ", 'view': {'across': 1, 'up': 0}", "A when x₁ < −x₂ + 2," },
  };

  for (guint i = 0; i < G_N_ELEMENTS (cases); i++)
    {
      g_autoptr (BsDocument) document = two_classes (cases[i].a, cases[i].b, cases[i].rest);

      assert_says_unspaced (document, cases[i].words);
    }
}

static void
test_gain (void)
{
  const char *unit = NORMAL ("[0, 0, 0]", "[[1, 0, 0], [0, 1, 0], [0, 0, 1]]");
  g_autoptr (BsDocument) document = two_classes (unit, NORMAL ("[1, 2, 2]", "[[1, 0, 0], [0, 1, 0], [0, 0, 1]]"), "");
  const BsPlaneResults *plane = bs_decision_solution (settle (document).solution)->plane;

  g_assert_cmpfloat_with_epsilon (plane->alone[0], upper_tail (0.5), 1e-10);
  g_assert_cmpfloat_with_epsilon (plane->alone[2], upper_tail (1), 1e-10);
  g_assert_cmpfloat_with_epsilon (plane->together, upper_tail (sqrt (5) / 2), 1e-9);
  assert_says_unspaced (document, "This is the rule for x1 and x2 alone.");

  choose (document, "bs_edit_axis", 0, "x3");
  plane = bs_decision_solution (settle (document).solution)->plane;
  g_assert_cmpfloat_with_epsilon (plane->together, upper_tail (G_SQRT2), 1e-9);
  g_assert_cmpfloat_with_epsilon (result (document, "error"), upper_tail (1.5), 1e-9);

  choose (document, "bs_edit_axis", 1, "x3");
  plane = bs_decision_solution (settle (document).solution)->plane;
  g_assert_cmpuint (plane->pair[0], ==, 1);
  g_assert_cmpuint (plane->pair[1], ==, 2);
}

/* With means d apart and log odds L, the errors are the tails beyond d/2 ± L/d. */
static void
test_prior_sweep_of_small_errors (void)
{
  g_autoptr (BsDocument) document = two_classes (NORMAL ("[0, 0]", UNIT), NORMAL ("[0, 8]", UNIT), "");
  const GArray *roc = bs_two_classes_roc (bs_decision_solution (settle (document).solution));

  for (int tenths = 1; tenths < 10; tenths++)
    {
      double prior = tenths / 10.0, shift = log (prior / (1 - prior)) / 8;
      double exact = prior * upper_tail (4 + shift) + (1 - prior) * upper_tail (4 - shift);

      g_assert_cmpfloat_with_epsilon (bs_roc_bayes_risk (roc, &problem_of (document)->classes, 1, prior) / exact, 1,
                                      2e-3);
    }
}

static void
test_sliders (void)
{
  g_autoptr (BsDocument) document = two_classes (NORMAL ("[0, 0]", UNIT), NORMAL ("[2, 0]", UNIT), "");

  set (document, "bs_edit_correlation", 1, 0, 0.5);
  set (document, "bs_edit_sd", 1, BS_PART (0, 1), 3);
  set (document, "bs_edit_mean", 1, BS_PART (0, 1), -7);
  assert_covariance (document, 0, 1, 0, 1);
  assert_covariance (document, 1, 1, 1.5, 9);
  g_assert_cmpfloat (component_of (document, 1)->mean[0], ==, 2);
  g_assert_cmpfloat (component_of (document, 1)->mean[1], ==, -7);
  assert_refused (document, "bs_edit_correlation", 1, 0, 1, "strictly between");
  assert_refused (document, "bs_edit_sd", 1, 0, -1, "above 0");

  bs_document_apply (document, BS_EDIT (bs_edit_option, BS_OPTION_MATRICES, 0), (BsInput){ 1 }, NULL);
  set (document, "bs_edit_variance", 1, BS_PART (0, 0), 0.5);
  set (document, "bs_edit_covariance", 1, 0, -2);
  assert_covariance (document, 1, 0.5, -2, 9);
  /* The limits are ±√(0.5 × 9), and (−2)² over the other variance. */
  assert_refused (document, "bs_edit_covariance", 1, 0, 2.2,
                  "positive definite only for a covariance between −2.121 and 2.121");
  assert_refused (document, "bs_edit_variance", 1, BS_PART (0, 0), 0.4, "above 0.4444");
  assert_refused (document, "bs_edit_variance", 1, BS_PART (0, 1), 7, "above 8");
  assert_refused (document, "bs_edit_variance", 1, BS_PART (0, 1), 0, "must be above 0");
}

/* With correlations a and b to a third feature, the limits are ab ± √((1 − a²)(1 − b²)). */
static void
test_correlation_among_three (void)
{
  g_autoptr (BsDocument) document = two_classes (THREE_FEATURES, THREE_FEATURES, "");
  BsRange range = bs_plane_correlation_range (component_of (document, 0), 3, (guint[]){ 0, 1 });

  g_assert_cmpfloat_with_epsilon (range.low, 0.4 - sqrt (0.27), 1e-12);
  g_assert_cmpfloat_with_epsilon (range.high, 0.4 + sqrt (0.27), 1e-12);
  assert_refused (document, "bs_edit_correlation", 0, 0, -0.2, "between −0.1196 and 0.9196");
  set (document, "bs_edit_correlation", 0, 0, 0.9);
  g_assert_cmpfloat (component_of (document, 0)->covariance[2], ==, 0.8);
}

static void
test_half_axis (void)
{
  g_autoptr (BsDocument) document = two_classes (NORMAL ("[1, 1]", UNIT), NORMAL ("[2, 0]", "[[1, 0], [0, 100]]"), "");

  /* Half-axes of 3 and 1 at 45° give variances of 5 and a covariance of 4. */
  drag_handle (document, "bs_edit_half_axis", 0, 0, 1 + 3 * G_SQRT2, 1 + 3 * G_SQRT2);
  assert_covariance (document, 0, 2.24 * 2.24, 0.8 * 2.24 * 2.24, 2.24 * 2.24);
  /* The same as it looks when 10 up is as long as 1 across. */
  bs_document_apply (document, BS_EDIT (bs_edit_half_axis, 1, 0),
                     (BsInput){ 2 + 3 * G_SQRT2, 30 * G_SQRT2, .aspect = 10 }, NULL);
  assert_covariance (document, 1, 2.24 * 2.24, 0.8 * 2.24 * 22.4, 22.4 * 22.4);

  bs_document_revert (document);
  drag_handle (document, "bs_edit_half_axis", 0, 0, 7, 1.1);
  assert_covariance (document, 0, 9, 0, 1);
}

static void
test_drags_stay_possible (void)
{
  g_autoptr (GRand) random = g_rand_new_with_seed (1);
  g_autoptr (BsDocument) document = two_classes (THREE_FEATURES, THREE_FEATURES, "");

  for (guint i = 0; i < 200; i++)
    {
      g_autoptr (GError) error = NULL;
      BsInput to = { g_rand_int_range (random, -3, 4), g_rand_int_range (random, -3, 4) };

      bs_document_apply (document, BS_EDIT (bs_edit_half_axis, 0, i % 2), to, &error);
      g_assert_no_error (error);
      g_assert_cmpfloat (component_of (document, 0)->covariance[8], ==, 1);
    }
}

static void
test_ties (void)
{
  g_autoptr (BsDocument) document =
      two_classes (NORMAL ("[0, 0]", "[[1, 0.5], [0.5, 2]]"), NORMAL ("[2, 0]", "[[3, -1.5], [-1.5, 6]]"), "");

  set (document, "bs_edit_tie", BS_TIE_ROUND, 0, 1);
  assert_covariance (document, 0, 3, 0, 3);
  g_assert_cmpfloat_with_epsilon (result (document, "error"), upper_tail (1 / sqrt (3)), 1e-9);
  set (document, "bs_edit_tie", BS_TIE_SHARED, 0, 1);
  assert_covariance (document, 1, 2, -0.5, 4);
  assert_says_unspaced (document, "a line");
  set (document, "bs_edit_tie", BS_TIE_DIAGONAL, 0, 1);
  assert_covariance (document, 1, 3, 0, 6);
  set (document, "bs_edit_tie", BS_TIE_FREE, 0, 1);
  assert_covariance (document, 0, 1, 0.5, 2);

  set (document, "bs_edit_tie", BS_TIE_ROUND, 0, 1);
  drag_handle (document, "bs_edit_half_axis", 0, 0, 4, 0);
  assert_covariance (document, 1, 4, 0, 4);
  set (document, "bs_edit_tie", BS_TIE_FREE, 0, 1);
  assert_covariance (document, 1, 4, 0, 4);
}

static void
test_features (void)
{
  /* An example itself would lose its story. */
  g_autoptr (BsDocument) example = document_from_example ("two-bumps");
  g_autofree char *before = document_to_text (example);
  g_autoptr (BsDocument) document = document_from_text (before);
  double error = result (document, "error");

  g_assert_true (bs_document_apply (document, BS_EDIT (bs_edit_add_feature, 0, 0), (BsInput){ 0 }, NULL));
  g_assert_cmpfloat_with_epsilon (bs_decision_solution (settle (document).solution)->plane->alone[0], error, 1e-12);
  g_assert_cmpfloat (result (document, "error"), <, error - 0.01);
  set (document, "bs_edit_remove_feature", 1, 0, 1);

  g_autofree char *after = document_to_text (document);
  g_assert_cmpstr (after, ==, before);

  g_autoptr (BsDocument) counts = document_from_example ("photon-counts");
  g_assert_false (bs_document_apply (counts, BS_EDIT (bs_edit_add_feature, 0, 0), (BsInput){ 0 }, NULL));
}

static void
test_components (void)
{
  g_autoptr (BsDocument) document = two_classes (NORMAL ("[0, 0]", UNIT), NORMAL ("[2, 0]", UNIT), "");

  set (document, "add_component", 1, 0, 1);
  set (document, "bs_edit_mean", 1, BS_PART (1, 1), 5);
  g_assert_cmpfloat (component_of (document, 1)[1].mean[1], ==, 5);
  drag_handle (document, "bs_edit_centre", 1, 0, 1, 1);
  set (document, "bs_edit_remove_component", 1, 0, 1);
  g_assert_true (problem_of (document)->classes.densities[1]->family == &bs_family_normal);
  g_assert_cmpfloat (component_of (document, 1)->mean[1], ==, 5);
}

static void
test_pending (void)
{
  g_autoptr (BsDocument) document =
      scattered_classes (2, 2, ", 'rule': {'kind': 'neyman_pearson', 'false_alarm': 0.1}");
  const BsDecisionSolution *solution = bs_decision_solution (bs_document_get_scene (document).solution);

  g_assert_true (solution->parent.pending);
  g_assert_true (isnan (solution->performance.error));
  g_assert_nonnull (solution->plane->decider);
  g_assert_cmpfloat_with_epsilon (result (document, "specificity"), 0.9, 1e-6);

  /* A new name changes no number, and a new prior leaves the ROC curve. */
  double threshold = bs_decision_solution (settle (document).solution)->decider->log_threshold;
  use_control (document, "bs_edit_class_name", 0, 0, (BsInput){ .text = "first" }, NULL);
  solution = bs_decision_solution (bs_document_get_scene (document).solution);
  g_assert_false (solution->parent.pending);
  g_assert_cmpfloat (solution->plane->decider->log_threshold, ==, threshold);
  set (document, "bs_edit_prior", 0, 0, 0.3);
  solution = bs_decision_solution (bs_document_get_scene (document).solution);
  g_assert_true (solution->parent.pending);
  g_assert_nonnull (bs_two_classes_roc (solution));
  settle (document);
}

static void
test_rows (void)
{
  g_autoptr (BsDocument) document = document_from_text (
      "{'format': 1, 'kind': 'decision', 'view': {'add_to': 0}, 'classes': ["
      "{'name': 'A', 'prior': 0.5, 'samples': [[-1, -1], [-1, 1], [1, -1], [1, 1]], 'density': " NORMAL (
          "[0, 0]",
          UNIT) "},"
                "{'name': 'B', 'prior': 0.5, 'samples': [[3, -1], [3, 1], [5, -1], [5, 1]], 'density': " NORMAL (
                    "[4, 0]", UNIT) "}]}");
  g_autoptr (BsCanvas) canvas = bs_canvas_new ();

  drag_handle (document, "bs_edit_move_row", 1, 3, 9, 1);
  g_assert_cmpfloat_with_epsilon (component_of (document, 1)->mean[0], 5, 1e-12);
  assert_covariance (document, 1, 6, 1, 1);

  cairo_surface_destroy (draw_document (document, canvas));
  bs_document_apply (document, g_array_index (canvas->panels, BsAxes, 0).click, (BsInput){ 0, 0 }, NULL);
  assert_covariance (document, 0, 0.8, 0, 0.8);
  cairo_surface_destroy (draw_document (document, canvas));
  bs_document_apply (document, find_handle (canvas, "bs_edit_move_row", 0, 4)->remove, (BsInput){ 0 }, NULL);
  assert_covariance (document, 0, 1, 0, 1);
  settle (document);
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/plane/equations", test_equations);
  g_test_add_func ("/plane/gain", test_gain);
  g_test_add_func ("/plane/prior-sweep-of-small-errors", test_prior_sweep_of_small_errors);
  g_test_add_func ("/plane/sliders", test_sliders);
  g_test_add_func ("/plane/correlation-among-three", test_correlation_among_three);
  g_test_add_func ("/plane/half-axis", test_half_axis);
  g_test_add_func ("/plane/drags-stay-possible", test_drags_stay_possible);
  g_test_add_func ("/plane/ties", test_ties);
  g_test_add_func ("/plane/features", test_features);
  g_test_add_func ("/plane/components", test_components);
  g_test_add_func ("/plane/pending", test_pending);
  g_test_add_func ("/plane/rows", test_rows);
  return g_test_run ();
}
