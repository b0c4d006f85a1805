/* From a synthetic table to an automatic rule, its cuts, its panels and its use on other tables. */
#include "io/decision/rows/classify.h"
#include "io/import/batch.h"
#include "io/json.h"
#include "model/decision/edits.h"
#include "model/decision/factors.h"
#include "model/decision/plane/edits.h"
#include "model/decision/rows/refit.h"
#include "model/decision/rows/rows.h"
#include "support/marks.h"
#include "support/tables.h"

#define COLUMNS "--class k --feature x"

/* ln x lies at the quantiles of N(0, 1) in class a and of N(2, sd²) in class b, in a scrambled order. */
static char *
skewed_table (guint n, double sd)
{
  GString *text = g_string_new ("id,k,x,noise,site\n");

  for (guint i = 0; i < 2 * n; i++)
    {
      double z = gsl_cdf_ugaussian_Pinv ((i / 2 * 37 % n + 0.5) / n);

      g_string_append_printf (text, "%u,%s,%.6g,%u,%s\n", i + 1, i % 2 ? "b" : "a", exp (i % 2 ? 2 + sd * z : z),
                              i / 2 * 7 % 11, i / 2 % 4 == 0 || (i % 2 && i / 2 % 4 < 3) ? "east" : "west");
    }
  return g_string_free (text, FALSE);
}

static BsDocument *
skewed_document (guint n, double sd, const char *options)
{
  g_autofree char *table = skewed_table (n, sd);

  return document_from_table (table, options);
}

static char *
classify (BsDocument *document, const char *text)
{
  const BsDecision *problem = bs_decision (bs_document_get_problem (document));
  g_autoptr (BsTable) table = table_from_text (text);
  g_autofree char *note = NULL;
  guint columns[BS_MAX_FEATURES];

  g_assert_true (bs_batch_find_inputs (problem, table, columns, NULL));

  g_autoptr (GBytes) csv = bs_classify (problem, table, columns, &(BsAppended){ 0 }, &note, NULL, NULL);
  return g_strndup (g_bytes_get_data (csv, NULL), g_bytes_get_size (csv));
}

static void
test_log_scale (void)
{
  g_autoptr (BsDocument) document = skewed_document (200, 1, COLUMNS);
  g_autoptr (BsCanvas) canvas = bs_canvas_new ();
  g_autofree char *words = all_words (document);

  assert_close (result (document, "boundaries/0"), M_E, 1e-5);
  assert_close (result (document, "error"), normal_cdf (-1, 0, 1), 0.01);
  assert_holds (words, "Decide a when x ≤ 2.718");
  assert_holds (words, "x (log scale)");
  assert_holds (words, "\n0.1\n");
  assert_holds (words, "\n100\n");

  build_document (document, canvas);
  g_assert_cmpfloat_with_epsilon (find_handle (canvas, "bs_edit_boundary", 0, 1)->x, 1, 1e-5);
  g_assert_true (use_control (document, "bs_edit_cut", 0, 0, (BsInput){ 0.3 }, NULL));
  g_assert_cmpfloat (result (document, "boundaries/0"), ==, 0.3);
  g_assert_false (use_control (document, "bs_edit_boundary", 0, 0, (BsInput){ -1 }, NULL));
  g_assert_true (use_control (document, "bs_edit_option", BS_OPTION_OPEN_FIT, 0, (BsInput){ 1 }, NULL));
  choose (document, "choose_scale", 0, "Square root");
  assert_says (document, "square-root scale");
  g_assert_cmpfloat (result (document, "boundaries/0"), ==, 0.3);
}

/* The narrow class's normal gives way to the wide one's again above it, where there are no rows. */
static void
test_nothing_beyond_the_rows (void)
{
  g_autoptr (BsDocument) plain = skewed_document (60, 0.2, COLUMNS " --family normal --feature-scale log");
  g_autoptr (BsDocument) document = skewed_document (60, 0.2, COLUMNS);
  g_autofree char *guessed = classify (plain, "x\n5000\n"), *judged = classify (document, "x\n5000\n1e9\n-3\n1\n");
  g_auto (GStrv) lines = g_strsplit (judged, "\n", -1);

  assert_holds (guessed, "5000,a,");
  assert_holds (guessed, "beyond the rows: x");
  assert_holds (lines[1], "5000,b,");
  g_assert_cmpstr (strchr (lines[1], ','), ==, strchr (lines[2], ','));
  assert_holds (lines[3], "-3,a,");
  g_assert_true (g_str_has_suffix (lines[4], ","));
  g_assert_true (bs_document_apply (document, BS_EDIT (bs_edit_probe, 0, 0), (BsInput){ .text = "5000" }, NULL));

  g_autofree char *words = all_words (document);
  assert_holds (words, "worked at the nearest");
  assert_holds (words, "at x = 5000\n  beyond the rows, so worked at the nearest of them\n  The density is of √(x).");
}

/* All rows lie within 1 of the diagonal. */
static void
test_remote_combination (void)
{
  g_autoptr (GString) table = g_string_new ("k,x,y\n");

  for (int i = 0; i < 90; i++)
    g_string_append_printf (table, "%s,%d,%d\n", i < 45 ? "a" : "b", i - 40, i - 41 + i % 3);

  g_autoptr (BsDocument) document = document_from_table (table->str, "--class k --feature x --feature y");
  g_autofree char *judged = classify (document, "x,y\n-30,30\n30,31\n-30,90\n");
  g_auto (GStrv) lines = g_strsplit (judged, "\n", -1);

  g_assert_true (g_str_has_suffix (lines[1], ",far from every class"));
  g_assert_true (g_str_has_suffix (lines[2], ","));
  g_assert_true (g_str_has_suffix (lines[3], ",beyond the rows: y"));
}

static BsDocument *
reopen (BsDocument *document, gboolean with_rows)
{
  g_autoptr (GBytes) saved =
      saved_bytes (bs_document_get_problem (document), bs_document_get_view (document), with_rows, NULL);
  g_autofree char *text = g_strndup (g_bytes_get_data (saved, NULL), g_bytes_get_size (saved));

  return document_from_text (text);
}

/* Class a is narrow across, about x = 0, and reaches to x = −4 only in one row far below. Class b is wide across, and
 * lies to the right. So its normal wins again on the left, where it has no row. The columns z and site tell little. */
static char *
two_sheet_table (void)
{
  GString *text = g_string_new ("k,x,y,z,site\na,-4,-14,0,east\n");

  for (guint i = 0; i < 400; i++)
    {
      double u = gsl_cdf_ugaussian_Pinv ((i + 0.5) / 400), v = gsl_cdf_ugaussian_Pinv ((i * 157 % 400 + 0.5) / 400);
      double z = gsl_cdf_ugaussian_Pinv ((i * 91 % 400 + 0.5) / 400);

      g_string_append_printf (text, "a,%.4f,%.4f,%.4f,%s\n", u / 4, 4 * v, z, i % 3 ? "east" : "west");
      g_string_append_printf (text, "b,%.4f,%.4f,%.4f,%s\n", 3 + u, v, 1.2 * z, i % 3 ? "west" : "east");
    }
  return g_string_free (text, FALSE);
}

static void
assert_no_region_without_rows (const char *features, const char *rule, const char *point, gboolean needs_rows)
{
  const char *rows = "x,y,z,site\n-3.5,0,0,west\n0,0,0,west\n3,0,0,east\n-3.6,0,1,\n";
  g_autofree char *table = two_sheet_table ();
  g_autofree char *options = g_strconcat ("--class k --feature x --feature y", features, NULL);
  g_autofree char *plain_options = g_strconcat (options, " --family normal", NULL);
  g_autoptr (BsDocument) plain = document_from_table (table, plain_options),
                         document = document_from_table (table, options);
  g_autoptr (BsCanvas) canvas = bs_canvas_new ();

  if (rule)
    {
      choose (plain, "choose_rule", 0, rule);
      choose (document, "choose_rule", 0, rule);
    }

  g_autoptr (BsDocument) bare = reopen (document, FALSE), again = reopen (bare, FALSE);
  g_autofree char *by_densities = classify (plain, rows), *judged = classify (document, rows);
  g_autofree char *without_rows = classify (again, rows);
  assert_holds (by_densities, "\n-3.5,0,0,west,b,");
  assert_holds (judged, "\n-3.5,0,0,west,a,");
  assert_holds (judged, "\n0,0,0,west,a,");
  assert_holds (judged, "\n3,0,0,east,b,");
  assert_holds (judged, "\n-3.6,0,1,,a,");
  g_assert_cmpint (g_str_equal (without_rows, judged), ==, !needs_rows);
  g_assert_cmpint (bs_data_loss_without_rows (bs_document_get_problem (document)) != NULL, ==, needs_rows);

  build_document (document, canvas);
  g_assert_cmpfloat (
      width_of (require_mark (canvas, (Place){ "regions", BS_LAYER_REGIONS, "action 1" }, BS_MARK_AREA, 0)).low, >, 0);
  g_assert_cmpfloat (
      width_of (require_mark (canvas, (Place){ "regions", BS_LAYER_BOUNDARIES, "boundaries" }, BS_MARK_LINE, 0)).low, >,
      0);
  g_assert_null (find_mark (canvas, "regions", BS_LAYER_BOUNDARIES, "boundaries", BS_MARK_LINE, 1));
  if (!needs_rows)
    assert_says (document, "A region without rows goes to its neighbour");
  g_assert_true (bs_document_apply (document, BS_EDIT (bs_edit_probe, 0, 0), (BsInput){ .text = point }, NULL));

  g_autofree char *words = all_words (document);
  assert_holds (words, "the rows do not bear out the posteriors here");
  assert_holds (judged, "decided by the neighbouring region");
}

static void
test_no_region_without_rows (void)
{
  assert_no_region_without_rows ("", NULL, "-3.5, 0", FALSE);
  assert_no_region_without_rows ("", "Minimax", "-3.5, 0", FALSE);
  assert_no_region_without_rows (" --feature site", NULL, "-3.5, 0, west", FALSE);
  assert_no_region_without_rows (" --feature z", NULL, "-3.5, 0, 0", TRUE);
  assert_no_region_without_rows (" --feature z --feature site", NULL, "-3.5, 0, 0, west", TRUE);
}

/* Along x alone, b's normal wins again on the left in either site, where there is only one row of a. */
static void
test_no_second_limit_with_a_factor (void)
{
  const char *rows = "x,site\n-3.5,east\n-3.5,west\n-3.5,\n0.8,east\n0.8,west\n";
  g_autofree char *table = two_sheet_table ();
  g_autoptr (BsDocument) document = document_from_table (table, COLUMNS " --feature site");
  g_autoptr (BsDocument) bare = reopen (document, FALSE), again = reopen (bare, FALSE);
  g_autofree char *judged = classify (document, rows), *without_rows = classify (again, rows);
  const BsDecision *problem = bs_decision (bs_document_get_problem (document));
  BsDensity *const *densities = problem->classes.densities;
  double error = 0;

  assert_holds (judged, "\n-3.5,east,a,");
  assert_holds (judged, "\n-3.5,west,a,");
  assert_holds (judged, "\n-3.5,,a,");
  assert_holds (judged, "missing: site; decided by the neighbouring region");
  assert_holds (judged, "\n0.8,east,a,");
  assert_holds (judged, "\n0.8,west,b,");
  g_assert_cmpstr (without_rows, ==, judged);

  /* The model's error is that of the one limit which each site's plot shows. */
  for (guint site = 0; site < 2; site++)
    {
      g_assert_true (bs_document_apply (document, BS_EDIT (bs_edit_probe, 0, 0),
                                        (BsInput){ .text = site ? "0, west" : "0, east" }, NULL));

      const BsRegions *regions = bs_decision_solution (bs_factors_shown (settle (document).solution))->decider->regions;
      g_assert_cmpuint (regions->n, ==, 2);
      for (guint k = 0; k < 2; k++)
        error +=
            problem->classes.priors[k] * problem->inputs.factors->tables[0][k]->values[site]
            * normal_cdf ((k ? 1 : -1) * (regions->edges[1] - densities[k]->values[0]), 0, densities[k]->values[1]);
    }
  assert_close (result (document, "error"), error, 1e-12);
  assert_close (result (again, "error"), error, 1e-12);

  /* A region that has grown since may hold rows, and is kept. */
  g_assert_true (use_control (bare, "bs_edit_prior", 1, 0, (BsInput){ 0.999 }, NULL));

  g_autofree char *grown = classify (bare, rows);
  assert_holds (grown, "\n-3.5,east,b,");
}

/* Below −2.94 lie 0.28% of the wide class and 0.16% of the other. That is clear in many rows, but not in 2,000. */
static void
test_many_rows_bear_out_a_second_limit (void)
{
  for (guint n = 2000; n <= 20000; n *= 10)
    {
      g_autoptr (GString) table = g_string_new ("k,x\n");

      for (guint i = 0; i < n; i++)
        {
          double z = gsl_cdf_ugaussian_Pinv ((i * 7919 % n + 0.5) / n);

          g_string_append_printf (table, "a,%.4f\nb,%.4f\n", z, 1.5 + 1.6 * z);
        }

      g_autoptr (BsDocument) document = document_from_table (table->str, COLUMNS), reopened = reopen (document, TRUE);
      g_assert_cmpint (result (document, "boundaries/0") < 0, ==, n > 2000);
      g_assert_cmpfloat (result (reopened, "boundaries/0"), ==, result (document, "boundaries/0"));
    }
}

static void
assert_reopens_alike (BsDocument *document, gboolean with_rows)
{
  g_autoptr (BsDocument) reopened = reopen (document, with_rows);
  const char *rows = "x,noise,site\n0.01,3,east\n2,,west\n3,4,north\n900,20,\n";
  g_autofree char *before = classify (document, rows), *after = classify (reopened, rows);

  g_assert_cmpstr (after, ==, before);
  assert_close (result (reopened, "error"), result (document, "error"), 1e-12);
  if (with_rows)
    assert_close (result (reopened, "data/cross_validated_error"), result (document, "data/cross_validated_error"), 0);
}

static void
test_documents_keep_the_rule (void)
{
  g_autoptr (BsDocument) document = skewed_document (60, 0.2, COLUMNS),
                         all = skewed_document (60, 1, "--class k --all-features");

  for (gboolean with_rows = FALSE; with_rows <= TRUE; with_rows++)
    {
      choose (document, "choose_rule", 0, "Bayes");
      assert_reopens_alike (document, with_rows);
      choose (document, "choose_rule", 0, "Cut for a sensitivity");
      assert_reopens_alike (document, with_rows);
      assert_reopens_alike (all, with_rows);
    }
  g_assert_cmpuint (bs_decision_n_inputs (bs_decision (bs_document_get_problem (all))), ==, 3);
}

/* The rows lie at the quantiles of Cauchy densities about 0 and 2, which cross at 1. */
static void
test_heavy_tails (void)
{
  g_autoptr (GString) table = g_string_new ("k,x\n");

  for (guint i = 0; i < 200; i++)
    g_string_append_printf (table, "%s,%.6f\n", i % 2 ? "b" : "a",
                            2 * (i % 2) + gsl_cdf_cauchy_Pinv ((i / 2 * 37 % 100 + 0.5) / 100, 1));

  g_autoptr (BsDocument) document = document_from_table (table->str, COLUMNS);
  assert_says (document, "Chosen: Student’s t");
  assert_close (result (document, "boundaries/0"), 1, 0.01);
  assert_close (result (document, "error"), 0.25, 0.02);
  assert_reopens_alike (document, TRUE);
  assert_reopens_alike (document, FALSE);
}

/* Another machine's fit may stop a step sooner, and list the components in another order. */
static void
test_a_mixture_is_known_again (void)
{
  g_autoptr (BsDocument) document = skewed_document (60, 1, COLUMNS " --family mixture --components 2");
  g_autofree char *saved = document_to_text (document);

  for (gboolean edited = FALSE; edited <= TRUE; edited++)
    {
      g_autoptr (json_t) root = json_loads (saved, 0, NULL);
      json_t *components, *first;
      double mean, sd;

      json_unpack (root, "{s[{s{so}}]}", "classes", "density", "components", &components);
      json_unpack (first = json_array_get (components, 0), "{sF sF}", "mean", &mean, "sd", &sd);
      json_object_set_new (first, "mean", json_real (mean + (edited ? 1e-3 : 1e-6) * sd));
      json_array_append (components, first);
      json_array_remove (components, 0);

      g_autofree char *text = json_dumps (root, 0);
      g_autoptr (BsDocument) reopened = document_from_text (text);
      g_assert_cmpint (isnan (result (reopened, "data/cross_validated_error")) != 0, ==, edited);
    }
}

/* The wide class's normal wins again below 0, where a log scale has no place for a boundary. */
static void
test_boundary_outside_a_new_scale (void)
{
  g_autoptr (BsDocument) document = skewed_document (60, 1, COLUMNS " --family normal");
  double upper = result (document, "boundaries/1");

  g_assert_cmpfloat (result (document, "boundaries/0"), <, 0);
  choose (document, "choose_rule", 0, "Your own");
  g_assert_true (use_control (document, "bs_edit_option", BS_OPTION_OPEN_FIT, 0, (BsInput){ 1 }, NULL));
  choose (document, "choose_scale", 0, "Log");
  assert_close (result (document, "boundaries/0"), upper, 1e-14);
  assert_reopens_alike (document, FALSE);
}

#define TWO_CLASSES(first, second, rest)                                                                               \
  "{'format': 1, 'kind': 'decision', 'classes': [{'name': 'a', 'prior': 0.5, " first "},"                              \
  "{'name': 'b', 'prior': 0.5, " second "}]" rest "}"
#define ON_LINE "'density': {'family': 'normal', 'mean': 0, 'sd': 1}"
#define IN_PLANE "'density': {'family': 'normal', 'mean': [0, 0], 'covariance': [[1, 0], [0, 1]]}"

/* Without rows the features can change, and rows that were kept aside would no longer suit them. */
static void
test_rows_aside_go_with_the_last_row (void)
{
  g_autofree char *refusal = refusal_of (TWO_CLASSES (ON_LINE, ON_LINE ", 'tests': [1, 2]", ""));
  g_autoptr (BsDocument) document = document_from_text (
      TWO_CLASSES (IN_PLANE ", 'samples': [[1, 2]], 'spare': [[3, 4]]", IN_PLANE ", 'tests': [[5, 6]]", ""));

  assert_holds (refusal, "classes[1].tests");
  g_assert_true (bs_document_apply (document, BS_EDIT (bs_edit_remove_row, 0, 0), (BsInput){ 0 }, NULL));
  g_assert_true (use_control (document, "bs_edit_add_feature", 0, 0, (BsInput){ 0 }, NULL));

  g_autofree char *saved = document_to_text (document);
  assert_lacks (saved, "spare");
  assert_lacks (saved, "tests");
}

/* The normals cross again at a logit of about 100, which no number below 1 has. */
static void
test_boundary_at_the_end_of_a_scale (void)
{
  g_autoptr (BsDocument) document = document_from_text (TWO_CLASSES (
      "'density': {'family': 'normal', 'mean': -2, 'sd': 1.02}", ON_LINE, ", 'scales': [{'kind': 'logit'}]"));

  drag_handle (document, "bs_edit_boundary", 0, 1, 0, 0);

  g_autofree char *saved = document_to_text (document);
  g_autoptr (BsDocument) reopened = document_from_text (saved);
  assert_close (result (reopened, "error"), (normal_cdf (0, 2, 1.02) + 0.5) / 2, 1e-12);
}

static void
test_fit_follows_the_features (void)
{
  g_autoptr (BsDocument) scaled = document_from_text (
      TWO_CLASSES (IN_PLANE, IN_PLANE, ", 'scales': [{'kind': 'log'}, {'kind': 'sqrt'}], 'fit': {'family': 'normal'}"));
  g_autoptr (BsDocument) averaged =
      document_from_text (TWO_CLASSES (ON_LINE, ON_LINE, ", 'fit': {'family': 'normal', 'predictive': true}"));

  g_assert_true (use_control (scaled, "bs_edit_remove_feature", 0, 0, (BsInput){ 0 }, NULL));
  g_assert_cmpint (bs_decision (bs_document_get_problem (scaled))->fit.scales[0], ==, BS_TRANSFORM_SQRT);
  g_assert_true (use_control (averaged, "bs_edit_add_feature", 0, 0, (BsInput){ 0 }, NULL));

  g_autofree char *saved = document_to_text (averaged);
  g_autoptr (BsDocument) reopened = document_from_text (saved);
  assert_close (result (reopened, "error"), result (averaged, "error"), 1e-12);
}

/* The rule without a feature is the rule of the other features' own densities. */
static void
test_missing_is_integrated_out (void)
{
  g_autoptr (BsDocument) all = skewed_document (40, 1, "--class k --all-features --family normal");
  g_autoptr (BsDocument) one = skewed_document (40, 1, COLUMNS " --family normal");
  g_autofree char *in_part = classify (all, "x,noise,site\n3,,\n,NA,east\n"), *alone = classify (one, "x\n3\n");
  g_auto (GStrv) got = g_strsplit_set (in_part, ",\n", -1), want = g_strsplit_set (alone, ",\n", -1);

  assert_close (g_ascii_strtod (got[11], NULL), g_ascii_strtod (want[6], NULL), 1e-12);
  assert_holds (in_part, "missing: noise, site");
  /* 10 of a's 40 rows are from the east, and 30 of b's. Each class gets two more, shared equally. */
  assert_close (g_ascii_strtod (got[19], NULL), 11.0 / 42, 1e-12);
}

/* One row of b lies among those of a. The cut that finds it misses it once it is held out. */
static void
test_cut_is_chosen_in_each_fold (void)
{
  g_autoptr (GString) text = g_string_new ("k,x\nb,5.5\n");

  for (guint i = 1; i < 20; i++)
    g_string_append_printf (text, "a,%u\nb,%u\n", i, 30 + i);

  g_autoptr (BsDocument) document = document_from_table (text->str, COLUMNS);
  g_assert_true (use_control (document, "bs_edit_positive", 0, 0, (BsInput){ 1 }, NULL));
  choose (document, "choose_rule", 0, "Cut for a sensitivity");
  g_assert_true (use_control (document, "bs_edit_rate", BS_RULE_SENSITIVITY, 0, (BsInput){ 1 }, NULL));
  g_assert_cmpfloat (result (document, "boundaries/0"), ==, 5.25);
  g_assert_cmpfloat (result (document, "data/measured/training/sensitivity"), ==, 1);
  g_assert_cmpfloat (result (document, "data/measured/cross_validated/sensitivity"), ==, 0.95);

  g_autofree char *words = figure_words (document);
  assert_holds (words, "Cross-validated sensitivity = 95%, specificity = ");
  assert_holds (words, "but not on rows held out");
  assert_lacks (words, "avoidable");
  g_assert_true (use_control (document, "bs_edit_option", BS_OPTION_OPEN_CUT, 0, (BsInput){ 1 }, NULL));
  g_assert_true (use_control (document, "bs_edit_rule", BS_RULE_BEST_CUT, 0, (BsInput){ 0 }, NULL));
  g_assert_cmpfloat (result (document, "boundaries/0"), ==, 25);
}

static void
test_removing_a_boundary_leaves_the_other (void)
{
  for (int gone = 0; gone < 2; gone++)
    {
      g_autoptr (BsDocument) document = skewed_document (60, 0.2, COLUMNS " --family normal --feature-scale log");
      double other = result (document, gone ? "boundaries/0" : "boundaries/1");

      choose (document, "choose_rule", 0, "Your own");
      g_assert_true (use_control (document, "bs_edit_remove_boundary", gone, 0, (BsInput){ 0 }, NULL));
      g_assert_cmpfloat (result (document, "boundaries/0"), ==, other);
      assert_says (document, "otherwise");
    }
}

static gboolean
take_batch (BsDocument *document, const char *text, BsBatchFunc take)
{
  const BsDecision *problem = bs_decision (bs_document_get_problem (document));
  g_autoptr (BsTable) table = table_from_text (text);
  BsBatchColumns columns;

  g_assert_true (bs_batch_find_columns (problem, table, &columns, NULL));

  g_autoptr (BsProblem) taken = take (problem, table, &columns, NULL, NULL, NULL);
  return taken && bs_document_apply (document, BS_EDIT (bs_edit_take_rows, 0, 0), (BsInput){ .problem = taken }, NULL);
}

static void
test_other_tables (void)
{
  g_autoptr (BsDocument) document = skewed_document (40, 1, COLUMNS);

  g_assert_false (take_batch (document, "x,k\n1,a\n2,a\n", bs_batch_test));
  g_assert_true (take_batch (document, "x,k\n1,a\n2,a\n4,a\n0.5,a\n3,b\n9,b\n2.5,b\n7,c\n", bs_batch_test));
  assert_close (result (document, "data/measured/test/specificity"), 3 / 4.0, 0);
  assert_close (result (document, "data/measured/test/sensitivity"), 2 / 3.0, 0);
  assert_close (result (document, "data/measured/test/auc"), 10 / 12.0, 1e-15);
  assert_says (document, "The rows of “c” were left out");
  assert_reopens_alike (document, TRUE);

  BsScene scene = settle (document);
  g_autofree char *tabbed = NULL, *html = NULL;
  bs_data_measures_to_table (&scene, &tabbed, &html);
  assert_holds (tabbed, "\nSpecificity (3 of 4)\t75%\t30.1% to 95.4%\n");
  assert_holds (html, "<tr><td>Specificity (3 of 4)</td><td>75%</td><td>30.1% to 95.4%</td></tr>");

  /* A table's notes go with its rows, when another takes its place and when it is removed. */
  g_assert_true (take_batch (document, "x,k\n1,a\n3,b\n7,d\n", bs_batch_test));
  g_assert_cmpuint (g_strv_length (bs_document_get_problem (document)->notes), ==, 1);
  assert_says (document, "The rows of “d” were left out");
  g_assert_true (use_control (document, "forget_tests", 0, 0, (BsInput){ 0 }, NULL));
  g_assert_null (bs_document_get_problem (document)->notes);

  g_assert_true (use_control (document, "bs_edit_prior", 1, 0, (BsInput){ 0.2 }, NULL));
  choose (document, "choose_rule", 0, "Youden's cut");
  g_assert_true (take_batch (document, "x,truth\n1,a\n2,a\n4,a\n0.5,a\n3,b\n9,b\n2.5,b\n", bs_batch_replace));
  g_assert_cmpfloat (result (document, "data/rows"), ==, 7);
  g_assert_cmpfloat (result (document, "classes/1/prior"), ==, 0.2);
  g_assert_cmpfloat (result (document, "boundaries/0"), ==, 2.25);
  bs_document_undo (document);
  g_assert_cmpfloat (result (document, "data/rows"), ==, 80);
}

/* Next week's rows would take the log scale, which has no place for the cut. */
static void
test_new_rows_keep_a_typed_cut (void)
{
  g_autoptr (BsDocument) document = document_from_table ("k,x\na,-3\na,-2\na,-1.5\nb,0\nb,1\nb,2.5\n", COLUMNS);
  g_autofree char *table = skewed_table (60, 1);

  g_assert_true (bs_document_apply (document, BS_EDIT (bs_edit_cut, 0, 0), (BsInput){ -1 }, NULL));
  g_assert_true (take_batch (document, table, bs_batch_replace));
  g_assert_cmpfloat (result (document, "boundaries/0"), ==, -1);
}

/* A document may have been written in any language. */
static void
test_notes_follow_their_table (void)
{
  g_autoptr (BsDocument) first = skewed_document (10, 1, COLUMNS);

  g_assert_true (take_batch (first, "x,k\n1,a\n3,b\n7,c\n", bs_batch_test));

  g_autoptr (GString) text = g_string_new (NULL);
  g_autofree char *saved = document_to_text (first);
  g_assert_cmpuint (g_string_replace (g_string_append (text, saved), "Test table", "Tabla de prueba", 0), ==, 1);

  g_autoptr (BsDocument) document = document_from_text (text->str);
  g_assert_true (take_batch (document, "x,k\n1,a\n2,a\n3,b\n9,b\n7,d\n", bs_batch_replace));
  assert_says (document, "The rows of “c” were left out");
  g_assert_true (use_control (document, "forget_tests", 0, 0, (BsInput){ 0 }, NULL));
  g_assert_cmpuint (g_strv_length (bs_document_get_problem (document)->notes), ==, 1);
  assert_says (document, "The rows of “d” were left out");
}

/* The classes are even and 2 apart, so the best boundary is at 1 whatever one more row says. */
static void
test_a_stray_moves_no_boundary (void)
{
  GString *text = g_string_new ("k,x\na,1e6\n");

  for (guint i = 0; i < 200; i++)
    g_string_append_printf (text, "%s,%.4f\n", i % 2 ? "b" : "a",
                            2 * (i % 2) + gsl_cdf_ugaussian_Pinv ((i / 2 * 37 % 100 + 0.5) / 100));

  g_autofree char *table = g_string_free (text, FALSE);
  g_autoptr (BsDocument) document = document_from_table (table, COLUMNS);
  assert_near (result (document, "boundaries/0"), 1, 0, 0.1);
  assert_near (result (document, "data/cross_validated_error"), normal_cdf (-1, 0, 1), 0, 0.02);
  assert_says (document, "1 value lies far from all the others");
  assert_reopens_alike (document, TRUE);
}

/* `site` is east in 10 of 40 rows of a, and in 30 of 40 rows of b. */
static void
test_held_out_rows_keep_their_ties (void)
{
  g_autoptr (BsDocument) alone = skewed_document (40, 1, "--class k --feature site");
  g_autoptr (BsDocument) beside = skewed_document (40, 1, COLUMNS " --feature site");

  assert_close (result (alone, "data/measured/cross_validated/auc"), 0.75, 1e-15);
  assert_close (result (beside, "data/by_feature/1/auc"), 0.75, 1e-15);
}

/* The wider class has a second region, low down, where the rows do not bear it out. */
static void
test_amended_rules_keep_their_rates (void)
{
  g_autoptr (BsDocument) document = skewed_document (60, 2.5, COLUMNS);

  choose (document, "choose_rule", 0, "Neyman-Pearson");
  assert_close (result (document, "specificity"), 0.95, 1e-10);
  choose (document, "choose_rule", 0, "Minimax");
  assert_close (result (document, "specificity"), result (document, "sensitivity"), 1e-10);
}

static void
test_plot_starts_at_the_commonest_outcome (void)
{
  g_autoptr (BsDocument) document =
      document_from_table ("k,x,site\na,1,east\na,2,west\na,3,west\nb,5,west\nb,7,west\n", COLUMNS " --feature site");

  assert_says (document, "Given site = west");
}

static void
test_a_class_of_one_row (void)
{
  g_autoptr (BsDocument) document = document_from_table ("k,x\na,1\na,2\na,3\nb,7\n", COLUMNS);

  assert_says (document, "held out. It has only one row.");
}

/* Of the curve for classes two SDs apart, at a prevalence of a tenth. */
static double
true_precision (double recall)
{
  double alarms = normal_cdf (gsl_cdf_ugaussian_Pinv (recall) - 2, 0, 1);

  return recall > 0.2 && recall < 0.99 ? 0.1 * recall / (0.1 * recall + 0.9 * alarms) : NAN;
}

static void
assert_near_curve (const BsMark *mark, double (*height) (double x), double tolerance)
{
  g_assert_cmpuint (mark->n_data, >=, 5);
  for (const BsPoint *at = mark->data; at < mark->data + mark->n_data; at++)
    if (isfinite (height (at->x)))
      assert_near (at->y, height (at->x), 0, tolerance);
}

static double
diagonal (double x)
{
  return x;
}

static double
true_sensitivity (double alarms)
{
  return alarms > 0.02 ? normal_cdf (gsl_cdf_ugaussian_Pinv (alarms) + 2, 0, 1) : NAN;
}

static void
test_panels (void)
{
  g_autoptr (BsDocument) document = skewed_document (2000, 1, COLUMNS);
  g_autoptr (BsDocument) several = skewed_document (1000, 1, "--class k --feature noise --feature x");
  g_autoptr (BsCanvas) canvas = bs_canvas_new ();

  g_assert_true (use_control (document, "bs_edit_prior", 1, 0, (BsInput){ 0.1 }, NULL));
  show_all_panels (document);
  build_document (document, canvas);
  assert_near_curve (require_mark (canvas, (Place){ "calibration", BS_LAYER_CURVES, "shares" }, BS_MARK_LINE, 0),
                     diagonal, 0.03);
  assert_near_curve (
      require_mark (canvas, (Place){ "precision-recall", BS_LAYER_CURVES, "precision" }, BS_MARK_LINE, 0),
      true_precision, 0.02);
  assert_point (canvas, (Place){ "precision-recall", BS_LAYER_ESTIMATES, "operating point" }, 0,
                normal_cdf (1 - log (9) / 2, 0, 1), true_precision (normal_cdf (1 - log (9) / 2, 0, 1)), 0.01);

  show_all_panels (several);
  build_document (several, canvas);
  assert_near_curve (require_mark (canvas, (Place){ "features", BS_LAYER_CURVES, "feature 1" }, BS_MARK_LINE, 0),
                     true_sensitivity, 0.01);
  assert_near_curve (require_mark (canvas, (Place){ "features", BS_LAYER_CURVES, "feature 0" }, BS_MARK_LINE, 0),
                     diagonal, 1e-12);
  assert_close (result (several, "data/by_feature/0/auc"), normal_cdf (M_SQRT2, 0, 1), 1e-3);
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/automatic/log-scale", test_log_scale);
  g_test_add_func ("/automatic/nothing-beyond-the-rows", test_nothing_beyond_the_rows);
  g_test_add_func ("/automatic/remote-combination", test_remote_combination);
  g_test_add_func ("/automatic/no-region-without-rows", test_no_region_without_rows);
  g_test_add_func ("/automatic/no-second-limit-with-a-factor", test_no_second_limit_with_a_factor);
  g_test_add_func ("/automatic/many-rows-bear-out-a-second-limit", test_many_rows_bear_out_a_second_limit);
  g_test_add_func ("/automatic/new-rows-keep-a-typed-cut", test_new_rows_keep_a_typed_cut);
  g_test_add_func ("/automatic/documents-keep-the-rule", test_documents_keep_the_rule);
  g_test_add_func ("/automatic/heavy-tails", test_heavy_tails);
  g_test_add_func ("/automatic/a-mixture-is-known-again", test_a_mixture_is_known_again);
  g_test_add_func ("/automatic/boundary-outside-a-new-scale", test_boundary_outside_a_new_scale);
  g_test_add_func ("/automatic/rows-aside-go-with-the-last-row", test_rows_aside_go_with_the_last_row);
  g_test_add_func ("/automatic/boundary-at-the-end-of-a-scale", test_boundary_at_the_end_of_a_scale);
  g_test_add_func ("/automatic/fit-follows-the-features", test_fit_follows_the_features);
  g_test_add_func ("/automatic/missing-is-integrated-out", test_missing_is_integrated_out);
  g_test_add_func ("/automatic/cut-is-chosen-in-each-fold", test_cut_is_chosen_in_each_fold);
  g_test_add_func ("/automatic/removing-a-boundary", test_removing_a_boundary_leaves_the_other);
  g_test_add_func ("/automatic/other-tables", test_other_tables);
  g_test_add_func ("/automatic/plot-starts-at-the-commonest-outcome", test_plot_starts_at_the_commonest_outcome);
  g_test_add_func ("/automatic/held-out-rows-keep-their-ties", test_held_out_rows_keep_their_ties);
  g_test_add_func ("/automatic/amended-rules-keep-their-rates", test_amended_rules_keep_their_rates);
  g_test_add_func ("/automatic/notes-follow-their-table", test_notes_follow_their_table);
  g_test_add_func ("/automatic/a-stray-moves-no-boundary", test_a_stray_moves_no_boundary);
  g_test_add_func ("/automatic/a-class-of-one-row", test_a_class_of_one_row);
  g_test_add_func ("/automatic/panels", test_panels);
  return g_test_run ();
}
