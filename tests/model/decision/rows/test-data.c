/* A decision problem with rows: its results, its document, its card and its figure. */
#include "io/document-json.h"
#include "model/decision/rows/results.h"
#include "support/close.h"
#include "support/tables.h"

#include <gsl/gsl_cdf.h>

#define COLUMNS "--class k --feature x"
#define AS_NORMAL COLUMNS " --family normal"

/* Classes a and b at the normal's quantiles, about 0 and 2, passed through `shape`. */
static char *
quantile_table (guint n, double (*shape) (double))
{
  GString *text = g_string_new ("k,x\n");

  for (guint i = 0; i < 2 * n; i++)
    g_string_append_printf (text, "%c,%.17g\n", 'a' + i / n,
                            shape (gsl_cdf_ugaussian_Pinv ((i % n + 0.5) / n) + (i < n ? 0 : 2)));
  return g_string_free (text, FALSE);
}

static double
plain (double x)
{
  return x;
}

static double
tally (double x)
{
  return round (fabs (3 + x));
}

static BsDocument *
quantile_document (guint n, double (*shape) (double), const char *options)
{
  g_autofree char *text = quantile_table (n, shape);

  return document_from_table (text, options);
}

static const BsDataResults *
data_of (BsDocument *document)
{
  return bs_decision_solution (settle (document).solution)->data;
}

static gboolean
warns (BsDocument *document, const char *words)
{
  const GPtrArray *warnings = settle (document).solution->warnings;

  for (guint i = 0; i < warnings->len; i++)
    if (strstr (warnings->pdata[i], words))
      return TRUE;
  return FALSE;
}

static void
use (BsDocument *document, const char *key, int i, int j, double value)
{
  g_assert_true (use_control (document, key, i, j, (BsInput){ value }, NULL));
  settle (document);
}

/* By symmetry both cuts are at 1. Φ(−1) = 0.1587, so 16 of each class's 100 quantiles lie beyond it. */
static void
test_counted_errors (void)
{
  g_autoptr (BsDocument) document = quantile_document (100, plain, AS_NORMAL);

  assert_close (result (document, "data/training_error"), 0.16, 1e-14);
  assert_close (result (document, "classes/1/count"), 100, 0);
  assert_close (result (document, "boundaries/0"), 1, 1e-12);
  assert_near (result (document, "data/empirical/auc"), gsl_cdf_ugaussian_P (G_SQRT2), 0, 0.002);
  g_assert_cmpfloat (result (document, "data/empirical/cut_interval/0"), <, 1);
  g_assert_cmpfloat (result (document, "data/empirical/cut_interval/1"), >, 1);

  double missed = result (document, "data/cross_validated_counts/0/1");
  double alarms = result (document, "data/cross_validated_counts/1/0");
  assert_close (result (document, "data/cross_validated_error"), (missed + alarms) / 200, 1e-14);

  /* A prior is no edit of the fit, and moves the bootstrap's range with the cut. */
  use (document, "bs_edit_prior", 0, 0, 0.95);
  g_assert_cmpfloat (result (document, "data/cross_validated_error"), <, 0.06);
  g_assert_cmpfloat (result (document, "data/empirical/cut_interval/0"), >, 1);
  use (document, "use_sample_shares", 0, 0, 1);
  assert_close (result (document, "classes/0/prior"), 0.5, 0);
}

/* Another system, or another start, may round a fit's location differently. */
static void
test_rounding_is_no_edit (void)
{
  g_autoptr (BsDocument) document = quantile_document (30, plain, AS_NORMAL);
  double mean = result (document, "classes/0/density/mean");

  assert_near (mean, 0, 0, 1e-12);
  use (document, "bs_edit_parameter", 0, 0, mean + 1e-14);
  g_assert_false (warns (document, "edited"));
  use (document, "bs_edit_parameter", 0, 0, mean + 1e-7);
  g_assert_true (warns (document, "edited"));
}

static void
test_edit_and_refit (void)
{
  g_autoptr (BsDocument) document = quantile_document (30, plain, AS_NORMAL);
  double validated = result (document, "data/cross_validated_error"), sd = result (document, "classes/0/density/sd");

  use (document, "bs_edit_parameter", 0, 0, 0.5);
  g_assert_true (isnan (result (document, "data/cross_validated_error")) && warns (document, "edited"));

  g_autofree char *saved = document_to_text (document);
  g_autoptr (BsDocument) reopened = document_from_text (saved);
  g_assert_true (warns (reopened, "edited"));
  use (reopened, "refit", 0, 0, 1);
  assert_close (result (reopened, "data/cross_validated_error"), validated, 0);

  use (reopened, "bs_edit_option", BS_OPTION_OPEN_FIT, 0, 1);
  choose (reopened, "choose_divisor", 0, "n − 1");
  assert_close (result (reopened, "classes/0/density/sd"), sd * sqrt (30.0 / 29), 1e-15);
  bs_document_undo (reopened);
  assert_close (result (reopened, "classes/0/density/sd"), sd, 0);
  g_assert_cmpint (data_of (reopened)->state, ==, BS_FIT_CURRENT);
}

static void
test_round_trips (void)
{
  static const struct
  {
    double (*shape) (double);
    const char *options;
  } cases[] = {
    { plain, COLUMNS " --covariance shared --unbiased" },
    { plain, COLUMNS " --components 2" },
    { plain, COLUMNS " --family kde" },
    { plain, COLUMNS " --family student_t" },
    { exp, COLUMNS " --family gamma" },
    { tally, COLUMNS " --family poisson" },
    { tally, COLUMNS " --family categorical" },
  };

  for (guint i = 0; i < G_N_ELEMENTS (cases); i++)
    {
      g_autofree char *rows = quantile_table (40, cases[i].shape), *text = g_strconcat (rows, "a,\n", NULL);
      g_autoptr (BsDocument) first = document_from_table (text, cases[i].options);
      g_autofree char *saved = document_to_text (first);
      g_autoptr (BsDocument) second = document_from_text (saved);
      g_autoptr (GBytes) before = bs_results_write (settle (first).solution, NULL, 0);
      g_autoptr (GBytes) after = bs_results_write (settle (second).solution, NULL, 0);
      g_autoptr (BsCanvas) canvas = bs_canvas_new ();

      g_assert_true (g_bytes_equal (before, after));
      g_assert_cmpfloat (result (second, "data/cross_validated_error"), <, 0.4);
      assert_close (result (second, "data/dropped"), 1, 0);
      g_assert_true (warns (second, "line 82"));
      cairo_surface_destroy (draw_document (second, canvas));
    }
}

static void
test_without_rows (void)
{
  g_autoptr (BsDocument) normal = quantile_document (20, plain, AS_NORMAL);
  g_autoptr (BsDocument) kernel = quantile_document (20, plain, COLUMNS " --family kde");
  g_autoptr (GBytes) bytes = saved_bytes (bs_document_get_problem (normal), bs_document_get_view (normal), FALSE, NULL);
  g_autoptr (GError) error = NULL;
  BsView view;
  g_autoptr (BsProblem) model = bs_document_read (bytes, "model", &view, NULL);
  g_autoptr (BsDocument) reopened = bs_document_new (model, &view);

  g_assert_cmpuint (bs_decision_count_rows (model), ==, 0);
  assert_close (result (reopened, "error"), result (normal, "error"), 0);
  g_assert_null (saved_bytes (bs_document_get_problem (kernel), &view, FALSE, &error));
  g_assert_nonnull (strstr (error->message, "kernel density"));
}

#define TWO(density, samples, rest)                                                                                    \
  "{'format': 1, 'kind': 'decision', 'classes': [{'name': 'a', 'prior': 0.5, 'density': " density                      \
  ", 'samples': " samples "}, {'name': 'b', 'prior': 0.5, 'density': " density ", 'samples': [1, 1, 0, 0]}]" rest "}"
#define NORMAL(sd) "{'family': 'normal', 'mean': 0.5, 'sd': " sd "}"
#define COIN "{'family': 'categorical', 'probabilities': [0.5, 0.5]}"

static void
test_written_by_hand (void)
{
  static const struct
  {
    const char *json, *words;
  } refused[] = {
    { TWO (NORMAL ("1"), "[[1, 2]]", ""), "classes[0].samples[0]" },
    { TWO ("{'family': 'poisson', 'rate': 1}", "[1, 2.5]", ""), "classes[0].samples[1]" },
    { TWO (COIN, "[0, 2]", ", 'outcomes': ['h', 't']"), "classes[0].samples[1]" },
    { TWO (COIN, "['h', 'x']", ", 'outcomes': ['h', 't']"), "“x”" },
    { TWO (NORMAL ("1"), "[1]", ", 'fit': {'family': 'categorical'}"), "fit.family" },
    { TWO (NORMAL ("1"), "[1]", ", 'fit': {'famly': 'normal'}"), "famly" },
  };
  g_autoptr (BsDocument) fitted = document_from_text (TWO (NORMAL ("0.5"), "[0, 0, 1, 1]", ""));
  g_autoptr (BsDocument) guessed = document_from_text (TWO (NORMAL ("2"), "[0, 0, 1, 1]", ""));
  g_autoptr (BsDocument) lone = document_from_text (TWO (NORMAL ("2"), "[1]", ""));
  g_autoptr (BsDocument) empty = document_from_text (TWO (NORMAL ("2"), "[]", ""));

  g_assert_false (isnan (result (fitted, "data/cross_validated_error")));
  g_assert_true (isnan (result (guessed, "data/cross_validated_error")) && warns (guessed, "not fitted"));
  assert_close (result (guessed, "data/training_error"), 0.5, 0);
  g_assert_true (warns (lone, "only one row"));
  g_assert_true (isnan (result (empty, "data/training_error")) && warns (empty, "“a” has no rows"));
  for (guint i = 0; i < G_N_ELEMENTS (refused); i++)
    {
      g_autofree char *message = refusal_of (refused[i].json);

      if (!strstr (message, refused[i].words))
        g_error ("case %u gave: %s", i, message);
    }
}

static void
test_classes_come_and_go (void)
{
  g_autoptr (BsDocument) document = quantile_document (30, tally, AS_NORMAL);
  double validated = result (document, "data/cross_validated_error");

  use (document, "bs_edit_add_class", 0, 0, 1);
  g_assert_true (isnan (result (document, "data/cross_validated_error")) && warns (document, "no rows"));
  use (document, "bs_edit_option", BS_OPTION_OPEN_FIT, 0, 1);
  choose (document, "choose_fit_family", 0, "Poisson");
  g_assert_true (bs_scene_decision ((BsScene[]){ settle (document) })->classes.densities[2]->family
                 == &bs_family_poisson);
  choose (document, "choose_fit_family", 0, "Normal");
  settle (document);
  use (document, "bs_edit_remove_class", 2, 0, 1);
  assert_close (result (document, "data/cross_validated_error"), validated, 1e-14);
}

static void
test_points_are_added (void)
{
  g_autoptr (BsDocument) document = document_from_table ("k,x\na,0\na,2\nb,3\nb,7\n", AS_NORMAL);
  g_autoptr (BsProblem) problem = bs_problem_copy (bs_document_get_problem (document));
  BsDecision *self = (BsDecision *) problem;

  bs_data_set_rows (self, 0, bs_rows_new (3, 1, (double[]){ 0, 2, 7 }), NULL);
  assert_close (self->classes.densities[0]->values[0], 3, 0);
  assert_close (self->classes.priors[0], 0.6, 0);

  /* While one class cannot be fitted, the other still follows its rows. */
  bs_data_set_rows (self, 0, bs_rows_new (1, 1, (double[]){ 9 }), NULL);
  bs_data_set_rows (self, 1, bs_rows_new (2, 1, (double[]){ 4, 8 }), NULL);
  assert_close (self->classes.densities[0]->values[0], 3, 0);
  assert_close (self->classes.densities[1]->values[0], 6, 0);
}

static void
test_better_family (void)
{
  g_autoptr (BsDocument) skewed = quantile_document (100, exp, AS_NORMAL),
                         suited = quantile_document (100, plain, AS_NORMAL);
  guint index = 0;

  while (bs_families[index] != &bs_family_lognormal)
    index++;
  g_assert_null (data_of (suited)->better);
  settle (skewed);
  use (skewed, "take_better_family", (int) index, 0, 1);
  assert_close (result (skewed, "classes/1/density/log_mean"), 2, 1e-12);
  g_assert_null (data_of (skewed)->better);
}

/* A row that came or went would move the slider from under the pointer. */
static void
test_card_holds_still (void)
{
  g_autoptr (BsDocument) document = quantile_document (30, plain, AS_NORMAL);
  BsScene scene = settle (document);
  g_autoptr (BsForm) before = bs_form_new (&scene);

  for (guint i = 0; i < 2; i++)
    {
      use_control (document, i ? "bs_edit_parameter" : "bs_edit_prior", 0, 0, (BsInput){ 0.3 }, NULL);
      scene = bs_document_get_scene (document);

      g_autoptr (BsForm) during = bs_form_new (&scene);
      g_assert_cmpuint (during->controls->len, ==, before->controls->len);
    }
  settle (document);
}

static void
test_many_rows_are_left_pending (void)
{
  g_autoptr (BsDocument) document = quantile_document (60000, plain, AS_NORMAL);
  const BsDataResults *data = data_of (document);
  g_autoptr (BsFolds) folds = bs_folds_ref (data->folds);
  g_autoptr (BsEmpirical) empirical = bs_empirical_ref (data->empirical);

  use_control (document, "bs_edit_prior", 0, 0, (BsInput){ 0.75 }, NULL);

  const BsSolution *quick = bs_document_get_scene (document).solution;
  data = bs_decision_solution (quick)->data;
  g_assert_true (quick->pending && isnan (data->parts[BS_PART_TRAINING].counted.error));
  g_assert_true (data->folds == folds && data->empirical == empirical);
  assert_near (data->cut.cut, 1 + log (3) / 2, 0, 0.01);
  assert_near (result (document, "data/training_error"), result (document, "error"), 0, 1e-4);
}

/* Rounded values must not fall unevenly into the bins, nor an outlier stretch them. */
static void
test_histogram (void)
{
  g_autoptr (BsRows) rows = bs_rows_new (1001, 1, NULL);

  for (guint i = 0; i < 1000; i++)
    rows->values[i] = floor (i / 10.0) / 10;
  rows->values[1000] = 1e9;

  BsHistogram *histogram = bs_histogram_new (rows, rows, BS_DOMAIN_CONTINUOUS, 0);
  assert_close (histogram->n_bins * histogram->width, 10, 1e-14);
  for (guint i = 0; i < histogram->n_bins; i++)
    assert_close (histogram->heights[i], 0.1 * 1000 / 1001, 1e-14);
  bs_histogram_unref (histogram);
}

/* Of the six pairs, b is the higher in five. In the plane the ratio orders the rows as x does. */
static void
test_roc (void)
{
  const char *documents[] = {
    "{'format': 1, 'kind': 'decision', 'classes': ["
    "{'name': 'a', 'prior': 0.5, 'density': {'family': 'normal', 'mean': 0, 'sd': 1}, 'samples': [0, 2]},"
    "{'name': 'b', 'prior': 0.5, 'density': {'family': 'normal', 'mean': 1, 'sd': 1}, 'samples': [1, 3, 4]}]}",
    "{'format': 1, 'kind': 'decision', 'classes': [{'name': 'a', 'prior': 0.5, 'samples': [[0, 5], [2, 0]], 'density':"
    "{'family': 'normal', 'mean': [0, 0], 'covariance': [[1, 0], [0, 1]]}}, {'name': 'b', 'prior': 0.5, 'samples':"
    "[[1, 9], [3, 1], [4, 0]], 'density': {'family': 'normal', 'mean': [1, 0], 'covariance': [[1, 0], [0, 1]]}}]}",
  };

  for (guint i = 0; i < 4; i++)
    {
      g_autoptr (BsDocument) document = document_from_text (documents[i / 2]);
      double auc, area = 0, unmixed = 0;

      use (document, "bs_edit_positive", 0, 0, i % 2);

      g_autoptr (GArray) curve = bs_data_roc (bs_decision_solution (settle (document).solution), &auc);
      const BsEmpiricalPoint *points = &g_array_index (curve, BsEmpiricalPoint, 0);
      for (guint p = 1; p < curve->len; p++)
        {
          area += fabs (points[p].false_alarm - points[p - 1].false_alarm)
                  * (points[p].sensitivity + points[p - 1].sensitivity) / 2;
          unmixed = points[p].false_alarm == 0 ? fmax (unmixed, points[p].sensitivity) : unmixed;
        }
      assert_close (auc, 5.0 / 6, 1e-15);
      assert_close (area, 5.0 / 6, 1e-15);
      assert_close (unmixed, i % 2 ? 2.0 / 3 : 0.5, 1e-15);
    }
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/data/counted-errors", test_counted_errors);
  g_test_add_func ("/data/edit-and-refit", test_edit_and_refit);
  g_test_add_func ("/data/round-trips", test_round_trips);
  g_test_add_func ("/data/without-rows", test_without_rows);
  g_test_add_func ("/data/written-by-hand", test_written_by_hand);
  g_test_add_func ("/data/classes-come-and-go", test_classes_come_and_go);
  g_test_add_func ("/data/points-are-added", test_points_are_added);
  g_test_add_func ("/data/better-family", test_better_family);
  g_test_add_func ("/data/card-holds-still", test_card_holds_still);
  g_test_add_func ("/data/many-rows-are-left-pending", test_many_rows_are_left_pending);
  g_test_add_func ("/data/rounding-is-no-edit", test_rounding_is_no_edit);
  g_test_add_func ("/data/histogram", test_histogram);
  g_test_add_func ("/data/roc", test_roc);
  return g_test_run ();
}
