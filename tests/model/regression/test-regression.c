/* Fitting a curve through its documents, controls and handles. Expected values are closed forms. */
#include "io/document-json.h"
#include "io/json.h"
#include "model/regression/edits.h"
#include "model/regression/words.h"
#include "model/view.h"
#include "support/close.h"
#include "support/drive.h"

/* x̄ = 1.5, ȳ = 2.75, Sxx = 5, Sxy = 5.5 and Syy = 8.75, so y = 1.1 + 1.1x with RSS = 2.7. */
#define POINTS "'x': [0, 1, 2, 3], 'y': [1, 3, 2, 5]"

static BsDocument *
regression (const char *keys)
{
  g_autofree char *text = g_strdup_printf ("{'format': 1, 'kind': 'regression', %s}", keys);

  return document_from_text (text);
}

static void
set (BsDocument *document, const char *key, int i, int j, double value)
{
  g_autoptr (GError) error = NULL;

  use_control (document, key, i, j, (BsInput){ value }, &error);
  g_assert_no_error (error);
}

static const BsRegression *
problem_of (BsDocument *document)
{
  return bs_regression (bs_document_get_problem (document));
}

static void
test_results (void)
{
  g_autoptr (BsDocument) document = regression (POINTS);

  assert_close (result (document, "least_squares/0"), 1.1, 1e-14);
  assert_close (result (document, "map/1"), 1.1, 1e-14);
  assert_close (result (document, "rss"), 2.7, 1e-14);
  assert_close (result (document, "standard_errors/1"), sqrt (2.7 / 2 / 5), 1e-14);
  assert_close (result (document, "log_likelihood"), -2 * log (2 * G_PI * 2.7 / 4) - 2, 1e-14);
  assert_says (document, "y = 1.1 + 1.1\u202fx\n");
  assert_says (document, "4\u202fθ₀ + 6\u202fθ₁ = 11\n");
  assert_says (document, "6\u202fθ₀ + 14\u202fθ₁ = 22\n");
}

static void
test_prediction (void)
{
  g_autoptr (BsDocument) document = regression (POINTS ", 'noise_sd': 2, 'prior_sd': 1");
  g_autoptr (GBytes) bytes = bs_results_write (settle (document).solution, (double[BS_MAX_FEATURES]){ 4.5 }, 1);
  g_autoptr (json_t) root = json_loadb (g_bytes_get_data (bytes, NULL), g_bytes_get_size (bytes), 0, NULL);
  double best = NAN, map = NAN, sd = NAN;

  json_unpack (root, "{s[{sF sF sF}]}", "at", "least_squares", &best, "map", &map, "predictive_sd", &sd);
  assert_close (best, 2.75 + 3 * 1.1, 1e-14);
  assert_close (map, 2.75 + 3 * 5.5 / (5 + 4), 1e-14);
  assert_close (sd, 2 * sqrt (1 + 1.0 / 4 + 9.0 / (5 + 4)), 1e-14);
}

static void
test_refusals (void)
{
  static const char *const cases[][2] = {
    { "'x': [1, 2], 'y': [1]", "y: the number" },
    { "'x': [1, 2]", "y: this key is missing" },
    { POINTS ", 'sd': [1, 1]", "sd: the number" },
    { POINTS ", 'sd': [1, 1, 0, 1]", "Row 3 of “sd”" },
    { POINTS ", 'sd': [1, 1, 1, 1], 'noise_sd': 1", "noise_sd: give either" },
    { POINTS ", 'degree': 21", "degree: should be from 0 to 20" },
    { POINTS ", 'degree': 0, 'intercept': false", "nothing to fit" },
    { POINTS ", 'prior_sd': 0", "prior_sd: should be" },
    { POINTS ", 'intercept': false, 'intercept_prior_sd': 1", "intercept_prior_sd: there is no" },
    { POINTS ", 'features': ['a', 'b']", "features: the number" },
    { POINTS ", 'degree': 2, 'trial': {'intercept': 0, 'slope': 1}", "trial: a trial line" },
    { POINTS ", 'truth': {'curve': 'cosine'}", "truth.curve" },
    { "'x': [[1, 2], [3, 4]], 'y': [1, 2], 'degree': 2", "degree: a polynomial" },
    { "'x': [[1, 2], [3]], 'y': [1, 2]", "x[1]" },
  };

  for (guint i = 0; i < G_N_ELEMENTS (cases); i++)
    {
      g_autofree char *text = g_strdup_printf ("{'format': 1, 'kind': 'regression', %s}", cases[i][0]);
      g_autofree char *message = refusal_of (text);

      if (!strstr (message, cases[i][1]))
        g_error ("“%s” is not in “%s”", cases[i][1], message);
    }
}

static void
test_undetermined (void)
{
  g_autoptr (BsDocument) document = regression ("'x': [0, 1], 'y': [1, 3], 'degree': 2, 'noise_sd': 1");
  g_autoptr (BsDocument) twins = regression ("'x': [[1, 2], [2, 4], [3, 6], [4, 8]], 'y': [1, 3, 2, 5]");
  g_autoptr (BsDocument) exact = regression ("'x': [0, 1, 2], 'y': [1, 2, 3], 'prior_sd': 1");

  g_assert_true (isnan (result (document, "least_squares")));
  assert_says (document, "2 points cannot settle 3 coefficients");
  set (document, "switch_prior", 0, 0, 1);
  set (document, "edit_prior_sd", 0, 0, 1);
  assert_close (result (document, "map/0"), 1.5, 1e-13);
  assert_close (result (document, "map/2"), 0.5, 1e-13);
  assert_says (document, "the prior settles it");
  assert_says (twins, "settle only 2 of the 3");
  assert_says (exact, "noise_sd");
}

static void
test_points (void)
{
  g_autoptr (BsDocument) document = regression (POINTS);
  g_autoptr (BsCanvas) canvas = bs_canvas_new ();

  drag_handle (document, "bs_edit_move_point", 3, 0, 3, 4);
  assert_close (result (document, "least_squares/1"), 4.0 / 5, 1e-13);

  cairo_surface_destroy (draw_document (document, canvas));
  const BsAxes *axes = &g_array_index (canvas->panels, BsAxes, 0);
  g_assert_true (bs_document_apply (document, axes->click, (BsInput){ 1.5, 5 }, NULL));
  assert_close (result (document, "least_squares/0"), 3 - 0.8 * 1.5, 1e-13);

  g_assert_true (
      bs_document_apply (document, find_handle (canvas, "bs_edit_move_point", 0, 0)->remove, (BsInput){ 0 }, NULL));
  g_assert_cmpfloat (result (document, "data/rows"), ==, 4);
  g_assert_cmpfloat (problem_of (document)->x->values[0], ==, 1);
  for (int i = 0; i < 3; i++)
    bs_document_undo (document);
  assert_close (result (document, "rss"), 2.7, 1e-14);
}

/* Each click would otherwise land on other axes than the last. */
static void
test_axes_stay_for_clicks (void)
{
  g_autoptr (BsDocument) document = regression ("'x': [], 'y': []");
  g_autoptr (BsCanvas) canvas = bs_canvas_new ();

  cairo_surface_destroy (draw_document (document, canvas));
  BsAxes first = g_array_index (canvas->panels, BsAxes, 0);
  for (int i = 1; i < 5; i++)
    {
      g_assert_true (bs_document_apply (document, first.click, (BsInput){ 0.1 * i, 0.03 * i * i }, NULL));
      cairo_surface_destroy (draw_document (document, canvas));
      g_assert_cmpfloat (g_array_index (canvas->panels, BsAxes, 0).x.range.high, ==, first.x.range.high);
      g_assert_cmpfloat (g_array_index (canvas->panels, BsAxes, 0).y.range.high, ==, first.y.range.high);
    }
}

static double
lowest_at (const BsMark *curve)
{
  guint least = 0;

  for (guint i = 0; i < curve->n_data; i++)
    least = curve->data[i].y < curve->data[least].y ? i : least;
  return curve->data[least].x;
}

static void
test_trial (void)
{
  g_autoptr (BsDocument) document = regression (POINTS ", 'noise_sd': 2");
  g_autoptr (BsCanvas) canvas = bs_canvas_new ();
  const char *keys[] = { "squares by slope", "likelihood by slope", "squares by height", "likelihood by height" };
  const double expected[] = { 1.1, 1.1, 2.75, 2.75 }, rss = 2.7 + 5 * 0.6 * 0.6 + 4 * 0.75 * 0.75;

  set (document, "switch_trial", 0, 0, 1);
  set (document, "bs_edit_trial_slope", 0, 0, 0.5);
  drag_handle (document, "bs_edit_trial_height", 0, 1, 1.5, 3.5);
  assert_close (result (document, "trial/rss"), rss, 1e-13);
  assert_close (result (document, "trial/log_likelihood"), -2 * log (8 * G_PI) - rss / 8, 1e-13);

  build_document (document, canvas);
  for (guint i = 0; i < 4; i++)
    assert_close (lowest_at (find_mark (canvas, "misfit", BS_LAYER_CURVES, keys[i], BS_MARK_LINE, 0)), expected[i],
                  1e-12);

  double x = find_handle (canvas, "bs_edit_trial_turn", 1, 0)->x;
  drag_handle (document, "bs_edit_trial_turn", 1, 0, x, 2);
  assert_close (bs_straight_line_value (problem_of (document)->trial, 1.5), 3.5, 1e-13);
  assert_close (bs_straight_line_value (problem_of (document)->trial, x), 2, 1e-13);
  set (document, "snap_trial", 0, 0, 1);
  assert_close (result (document, "trial/rss"), 2.7, 1e-13);
}

static void
test_noise_and_prior (void)
{
  g_autoptr (BsDocument) document = regression (POINTS);

  choose (document, "choose_noise", 0, "Known");
  set (document, "edit_noise_sd", 0, 0, 2);
  set (document, "switch_prior", 0, 0, 1);
  set (document, "edit_lambda", 0, 0, 6);
  assert_close (result (document, "lambda"), 6, 1e-14);
  assert_close (result (document, "map/1"), 5.5 / (5 + 6), 1e-14);
  assert_close (result (document, "log_evidence_by_degree/1"), result (document, "log_evidence"), 1e-13);
  assert_close (result (document, "log_evidence_by_degree/0"), -1.5 * log (8 * G_PI) - log (2) - 8.75 / 8, 1e-13);
  g_assert_false (use_control (document, "edit_lambda", 0, 0, (BsInput){ 0 }, NULL));

  /* With the last point all but ignored, the line is that of the other three. */
  choose (document, "choose_noise", 0, "Known for each point");
  g_assert_true (bs_document_apply (document, BS_EDIT (bs_edit_error_bar, 3, 0), (BsInput){ 3, 1e9 }, NULL));
  assert_close (result (document, "least_squares/1"), 0.5, 1e-13);
  assert_close (result (document, "chi_square"), 1.5 / 4, 1e-13);
}

static void
test_plane (void)
{
  g_autoptr (BsDocument) document =
      regression (POINTS ", 'noise_sd': 1, 'prior_sd': 0.5, 'view': {'panels': ['coefficients']}");
  g_autoptr (BsCanvas) canvas = bs_canvas_new ();
  const char *keys[] = { "prior 1", "likelihood 1", "posterior 1" };
  const double means[] = { 0, 1.1, 5.5 / 9 }, sds[] = { 0.5, 1 / sqrt (5), 1.0 / 3 };

  build_document (document, canvas);
  for (guint i = 0; i < 3; i++)
    {
      const BsMark *outline = find_mark (canvas, "coefficients", BS_LAYER_CURVES, keys[i], BS_MARK_LINE, 0);
      BsRange slopes = { NAN, NAN };

      for (guint k = 0; k < outline->n_data; k++)
        slopes = (BsRange){ fmin (slopes.low, outline->data[k].y), fmax (slopes.high, outline->data[k].y) };
      assert_close (slopes.low, means[i] - sds[i], 1e-12);
      assert_close (slopes.high, means[i] + sds[i], 1e-12);
    }
}

static void
test_truth (void)
{
  g_autoptr (BsDocument) document = regression (POINTS);

  choose (document, "choose_truth", 0, "1 + 2x");

  double first = problem_of (document)->y->values[0];
  set (document, "edit_draws", 0, 0, 1e5);
  g_assert_cmpfloat (problem_of (document)->y->values[0], ==, first);
  g_assert_true (bs_document_get_scene (document).solution->pending);
  assert_near (result (document, "least_squares/1"), 2, 0, 4 * 0.2 * sqrt (12 / 1e5));
  assert_close (result (document, "noise_sd_mle"), 0.2, 4 / sqrt (2e5));

  /* The rows are reduced once: a lower degree or another noise needs no more of them. */
  set (document, "bs_edit_degree", 0, 0, 0);
  g_assert_false (bs_document_get_scene (document).solution->pending);
  assert_near (result (document, "least_squares/0"), 2, 0, 4 * 0.2 / sqrt (1e5));
  set (document, "draw_again", 0, 0, 1);
  g_assert_cmpfloat (problem_of (document)->y->values[0], !=, first);
}

/* Reads "y = a + b (x − c) − d (x − c)²" as a person would. */
static double
read_equation (const char *equation, double x)
{
  g_autoptr (GString) text = g_string_new (equation + strlen ("y = "));
  static const char *const powers[] = { "²", "³", "⁴", "⁵", "⁶" };
  double sum = 0;

  g_string_replace (text, "(x − ", "(x-", 0);
  g_string_replace (text, "(x + ", "(x+", 0);
  g_string_replace (text, " − ", ";-", 0);
  g_string_replace (text, " + ", ";", 0);
  g_string_replace (text, "−", "-", 0);

  g_auto (GStrv) terms = g_strsplit (text->str, ";", -1);
  for (GStrv term = terms; *term; term++)
    {
      char *end, *variable = strchr (*term, 'x');
      double factor = g_ascii_strtod (*term, &end);
      guint power = variable != NULL;

      if (end == *term)
        factor = **term == '-' ? -1 : 1;
      for (guint k = 0; k < G_N_ELEMENTS (powers); k++)
        power = g_str_has_suffix (*term, powers[k]) ? k + 2 : power;
      sum += factor * pow (x + (variable ? g_ascii_strtod (variable + 1, NULL) : 0), power);
    }
  return sum;
}

static void
test_equation_reproduces_curve (void)
{
  static const double origins[] = { 0, 1990, -273, 1.7e9 };
  g_autoptr (GRand) random = g_rand_new_with_seed (5);

  for (guint run = 0; run < 200; run++)
    {
      g_autoptr (BsRows) x = bs_rows_new (30, 1, NULL), y = bs_rows_new (30, 1, NULL);
      double origin = origins[run % 4], level = run % 3 ? 12 : 1e6;
      BsView view;

      for (guint i = 0; i < 30; i++)
        {
          x->values[i] = origin + i;
          y->values[i] = level + sin (i / 6.0) + g_rand_double (random);
        }
      g_autoptr (BsProblem) problem = bs_problem_new (&bs_kind_regression);
      g_assert_true (
          bs_regression_init ((BsRegression *) problem, x, y, NULL, 1 + run / 4 % 6, TRUE, NULL, NULL, NULL));
      bs_view_init (&view, problem->kind);

      g_autoptr (BsSolution) solution = bs_problem_solve (problem, &(BsSolveRequest){ &view });
      const BsRegressionSolution *solved = bs_regression_solution (solution);
      g_autofree char *equation = bs_regression_equation (solved, solved->fit->least_squares, 4);
      for (guint i = 0; i < 30; i++)
        assert_near (read_equation (equation, x->values[i]),
                     bs_fitted_curve_value (solved->fit->least_squares, &x->values[i]), 0, 0.002 * 3);
    }
}

static void
test_equation_of_years (void)
{
  g_autoptr (BsDocument) document = regression (
      "'features': ['year'], 'x': [2018, 2019, 2020, 2021, 2022, 2023, 2024], 'y': [-27, -8, -1, 0, 1, 8, 27],"
      " 'degree': 3");

  assert_says (document, "y = (year − 2021)³\n");
}

static void
test_round_trip (void)
{
  static const char *const cases[] = {
    POINTS ", 'sd': [1e-8, 1, 2, 1e17], 'prior_sd': 0.1, 'intercept_prior_sd': 3, 'dropped': 2, 'response': '키'",
    POINTS ", 'intercept': false, 'trial': {'slope': 0.1}, 'truth': {'curve': 'bump', 'noise_sd': 0.3, 'seed': 7}",
    "'x': [[1, 2], [2, 5], [3, 4], [0, 0]], 'y': [1, 2, 4, 3], 'features': ['a', 'b'], 'noise_sd': 0.5",
  };

  for (guint i = 0; i < G_N_ELEMENTS (cases); i++)
    {
      g_autoptr (BsDocument) document = regression (cases[i]);
      g_autofree char *text = document_to_text (document);
      g_autoptr (BsDocument) again = document_from_text (text);
      BsScene before = settle (document), after = settle (again);
      g_autoptr (GBytes) a = bs_results_write (before.solution, NULL, 0),
                         b = bs_results_write (after.solution, NULL, 0);
      g_autoptr (GBytes) bare = saved_bytes (before.solution->problem, &before.view, FALSE, NULL);
      g_autoptr (BsProblem) model = bs_document_read (bare, "model", &after.view, NULL);

      g_assert_true (g_bytes_equal (a, b));
      g_assert_cmpuint (bs_regression (model)->x->n_rows, ==, 0);
      g_assert_cmpuint (bs_regression (model)->x->n_columns, ==, problem_of (document)->x->n_columns);
    }
}

static void
test_r_squared (void)
{
  g_autoptr (BsDocument) line = regression (POINTS), origin = regression (POINTS ", 'intercept': false");
  g_autoptr (BsDocument) level = regression ("'x': [0, 1, 2], 'y': [0.1, 0.1, 0.1]");
  /* An SD of ½ counts as the point four times over. */
  g_autoptr (BsDocument) weighted = regression (POINTS ", 'sd': [1, 1, 1, 0.5]");
  g_autoptr (BsDocument) repeated = regression ("'x': [0, 1, 2, 3, 3, 3, 3], 'y': [1, 3, 2, 5, 5, 5, 5]");

  assert_close (result (line, "r_squared"), 1 - 2.7 / 8.75, 1e-14);
  assert_close (result (origin, "r_squared"), 22.0 * 22 / 14 / 39, 1e-14);
  assert_close (result (weighted, "r_squared"), result (repeated, "r_squared"), 1e-14);
  g_assert_true (isnan (result (level, "r_squared")));
}

/* The points lie on 1 + 2φ₁ − 3φ₂. */
static void
test_gaussian_basis (void)
{
  g_autoptr (GString) ys = g_string_new (NULL);
  char number[G_ASCII_DTOSTR_BUF_SIZE];

  for (int x = 0; x < 5; x++)
    g_string_append_printf (
        ys, "%s%s", x ? ", " : "",
        g_ascii_dtostr (number, sizeof number,
                        1 + 2 * exp (-(x - 1) * (x - 1) / 8.0) - 3 * exp (-(x - 3) * (x - 3) / 8.0)));

  g_autofree char *keys = g_strdup_printf ("'x': [0, 1, 2, 3, 4], 'y': [%s]", ys->str);
  g_autoptr (BsDocument) document = regression (keys);
  choose (document, "choose_basis", 0, "Gaussians");
  assert_says (document, "undetermined");
  g_assert_true (use_control (document, "type_centres", 0, 0, (BsInput){ .text = "{1, 3}" }, NULL));
  set (document, "edit_width", 0, 0, 2);

  g_autofree char *saved = document_to_text (document);
  g_autoptr (BsDocument) reopened = document_from_text (saved);
  assert_close (result (reopened, "least_squares/2"), -3, 1e-13);
  assert_says (document, "y = 1 + 2\u202fφ₁ − 3\u202fφ₂");
  g_assert_true (use_control (document, "type_centres", 0, 0, (BsInput){ .text = "2" }, NULL));
  assert_close (
      result (document, "least_squares/0") + result (document, "least_squares/1"),
      bs_fitted_curve_value (bs_regression_curve (bs_regression_solution (settle (document).solution)), &(double){ 2 }),
      1e-13);
}

static void
test_stepping (void)
{
  g_autoptr (BsDocument) document = regression (POINTS ", 'view': {'open_steps': true}");

  set (document, "edit_step", 0, 0, 3);
  assert_close (result (document, "least_squares/1"), 0.5, 1e-14);
  assert_says (document, "3 of 4");
  set (document, "edit_step", 0, 0, 0);
  assert_says (document, "No points yet");
  set (document, "edit_step", 0, 0, 4);
  assert_close (result (document, "least_squares/1"), 1.1, 1e-14);
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/regression/results", test_results);
  g_test_add_func ("/regression/prediction", test_prediction);
  g_test_add_func ("/regression/refusals", test_refusals);
  g_test_add_func ("/regression/undetermined", test_undetermined);
  g_test_add_func ("/regression/points", test_points);
  g_test_add_func ("/regression/axes-stay-for-clicks", test_axes_stay_for_clicks);
  g_test_add_func ("/regression/trial", test_trial);
  g_test_add_func ("/regression/noise-and-prior", test_noise_and_prior);
  g_test_add_func ("/regression/plane", test_plane);
  g_test_add_func ("/regression/truth", test_truth);
  g_test_add_func ("/regression/equation-reproduces-curve", test_equation_reproduces_curve);
  g_test_add_func ("/regression/equation-of-years", test_equation_of_years);
  g_test_add_func ("/regression/round-trip", test_round_trip);
  g_test_add_func ("/regression/r-squared", test_r_squared);
  g_test_add_func ("/regression/gaussian-basis", test_gaussian_basis);
  g_test_add_func ("/regression/stepping", test_stepping);
  return g_test_run ();
}
