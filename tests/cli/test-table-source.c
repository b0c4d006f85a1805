/* The table options, proposals, and classifying. */
#include "cli/cli.h"
#include "cli/run.h"
#include "io/decision/rows/classify.h"
#include "io/import/batch.h"
#include "io/import/import.h"
#include "model/estimation/estimation.h"
#include "model/regression/regression.h"
#include "support/close.h"
#include "support/tables.h"

/* Means 1 and 6, and sums of squares 2 and 20. */
#define SMALL "k,x,y\nA,0,1\nA,2,5\nB,3,2\nB,5,9\nB,7,4\nB,9,4\n"

static void
test_refusals (void)
{
  static const struct
  {
    const char *text, *options;
    BsError code;
    const char *words;
  } cases[] = {
    { SMALL, "--class k", BS_ERROR_USAGE, "--feature" },
    { SMALL, "--feature x", BS_ERROR_USAGE, "--class or --response" },
    { SMALL, "--class k --response y --feature x", BS_ERROR_USAGE, "together" },
    { SMALL, "--class k --feature x --degree 2", BS_ERROR_USAGE, "--degree needs --response" },
    { SMALL, "--response y --feature x --unbiased", BS_ERROR_USAGE, "--unbiased needs --class" },
    { SMALL, "--class k --feature x --family gauss", BS_ERROR_USAGE, "normal" },
    { SMALL, "--class k --feature x --family gamma --unbiased", BS_ERROR_USAGE, "--unbiased" },
    { SMALL, "--class k --feature x --family kde --covariance shared", BS_ERROR_USAGE, "--covariance" },
    { SMALL, "--class k --feature x --family normal --components 2", BS_ERROR_USAGE, "--components" },
    { SMALL, "--class k --feature x --components 0", BS_ERROR_USAGE, "--components" },
    { SMALL, "--class k --feature x --feature y --family gamma", BS_ERROR_USAGE, "one feature" },
    { SMALL, "--class k --feature x --feature 2", BS_ERROR_USAGE, "twice" },
    { SMALL, "--class k --feature x --separator ;;", BS_ERROR_USAGE, "--separator" },
    { SMALL, "--class k --feature x --separator tab --header no", BS_ERROR_INPUT, "No header was found" },
    { SMALL, "--class k --feature x --decimal dot", BS_ERROR_USAGE, "--decimal" },
    { SMALL, "--class k --feature x --censored zero", BS_ERROR_USAGE, "limit, half, drop" },
    { SMALL, "--group x", BS_ERROR_USAGE, "two classes" },
    { SMALL, "--group x --group y --class k", BS_ERROR_USAGE, "--group and --class" },
    { SMALL, "--group x --group y --feature x", BS_ERROR_USAGE, "--group and --feature" },
    { SMALL, "--observations x", BS_ERROR_USAGE, "--likelihood" },
    { SMALL, "--observations x --likelihood cauchy", BS_ERROR_USAGE, "--noise" },
    { SMALL, "--observations x --likelihood poisson --noise 1", BS_ERROR_USAGE, "--noise" },
    { SMALL, "--observations x --likelihood normal --noise 0", BS_ERROR_USAGE, "--noise" },
    { SMALL, "--response k --feature x --feature y --degree 2", BS_ERROR_USAGE, "one feature" },
    { SMALL, "--response y --feature x --degree 21", BS_ERROR_INPUT, "limit of 20" },
    { SMALL, "--class k --feature x --only A", BS_ERROR_INPUT, "two classes" },
    { SMALL, "--class k --feature z", BS_ERROR_INPUT, "“z”" },
    { SMALL, "--observations x --likelihood bernoulli", BS_ERROR_INPUT, "2" },
    { "a,Infant\na,1\na,2\nb,3\nb,5\n", "--class 1 --feature 2", BS_ERROR_AMBIGUOUS, "--header" },
  };

  for (guint i = 0; i < G_N_ELEMENTS (cases); i++)
    {
      g_autoptr (GError) error = NULL;
      BsView view;

      g_assert_null (load_text (cases[i].text, cases[i].options, &view, &error));
      g_autofree char *message = bs_cli_describe (error);
      if (!g_error_matches (error, BS_ERROR, (int) cases[i].code) || !strstr (message, cases[i].words))
        g_error ("%s gave %d: %s", cases[i].options, error->code, error->message);
    }
}

static void
test_divisors (void)
{
  static const struct
  {
    const char *options;
    double variances[2];
  } cases[] = {
    { "--class k --feature x --family normal", { 1, 5 } },
    { "--class 1 --feature X --unbiased", { 2, 20.0 / 3 } },
    { "--class k --feature x --covariance shared", { 22.0 / 6, 22.0 / 6 } },
    { "--class k --feature x --covariance shared --unbiased", { 22.0 / 4, 22.0 / 4 } },
  };

  for (guint i = 0; i < G_N_ELEMENTS (cases); i++)
    {
      g_autoptr (BsDocument) document = document_from_table (SMALL, cases[i].options);

      assert_close (result (document, "classes/0/density/sd"), sqrt (cases[i].variances[0]), 1e-15);
      assert_close (result (document, "classes/1/density/sd"), sqrt (cases[i].variances[1]), 1e-15);
    }
}

static void
assert_positive (const char *rarer, const char *commoner, const char *positive)
{
  g_autofree char *text =
      g_strdup_printf ("k,x\n%s,0\n%s,2\n%s,3\n%s,5\n%s,7\n", rarer, rarer, commoner, commoner, commoner);
  g_autoptr (BsDocument) document = document_from_table (text, "--class k --feature x --family normal");
  const BsDecision *decision = bs_decision (bs_document_get_problem (document));

  g_assert_cmpstr (decision->names[decision->rule.positive], ==, positive);
}

static void
test_positive_class (void)
{
  /* The first of each is positive, whichever is commoner. */
  static const char *const telling[][2] = {
    { "positive", "negative" },
    { "Pos", "Neg" },
    { "+", "-" },
    { "TRUE", "FALSE" },
    { "T", "F" },
    { "Yes", "No" },
    { "y", "n" },
    { "case", "control" },
    { "case", "other" },
    { "treated", "Control" },
    { "maybe", "no" },
    { "1", "0" },
    { "1", "-1" },
    { "2", "1" },
    { "양성", "음성" },
    { "예", "아니요" },
    { "환자군", "대조군" },
    { "악성", "양성" },
  };
  static const char *const silent[][2] = { { "a", "b" }, { "M", "F" }, { "N", "S" }, { "yes", "true" } };

  for (guint i = 0; i < G_N_ELEMENTS (telling); i++)
    for (guint rarer = 0; rarer < 2; rarer++)
      assert_positive (telling[i][rarer], telling[i][1 - rarer], telling[i][0]);
  for (guint i = 0; i < G_N_ELEMENTS (silent); i++)
    for (guint rarer = 0; rarer < 2; rarer++)
      assert_positive (silent[i][rarer], silent[i][1 - rarer], silent[i][rarer]);

  g_autoptr (BsDocument) even = document_from_table ("k,x\nb,0\nb,2\na,3\na,5\n", "--class k --feature x");
  g_assert_cmpuint (bs_decision (bs_document_get_problem (even))->rule.positive, ==, 1);
}

static void
test_other_kinds (void)
{
  const char *text = "s,y,x\n0.5,1,0\n2,NA,1\n0.25,5,2\n1,7,3\n";
  BsView view;
  g_autoptr (BsProblem) curve = load_text (text, "--response y --feature x --sd s --no-intercept", &view, NULL);
  g_autoptr (BsProblem) mean = load_text (text, "--observations y --likelihood normal --noise 1/2", &view, NULL);
  const BsRegression *regression = bs_regression (curve);

  g_assert_cmpmem (regression->x->values, 3 * sizeof (double), ((double[]){ 0, 2, 3 }), 3 * sizeof (double));
  g_assert_cmpmem (regression->y->values, 3 * sizeof (double), ((double[]){ 1, 5, 7 }), 3 * sizeof (double));
  g_assert_cmpmem (regression->sd->values, 3 * sizeof (double), ((double[]){ 0.5, 0.25, 1 }), 3 * sizeof (double));
  g_assert_false (regression->intercept);
  g_assert_cmpuint (bs_estimation (mean)->observations->n_rows, ==, 3);
  g_assert_cmpfloat (bs_estimation (mean)->scale, ==, 0.5);
  g_assert_nonnull (strstr (curve->notes[0], "line 3"));
  g_assert_nonnull (strstr (mean->notes[0], "line 3"));
}

static void
test_proposals (void)
{
  static const struct
  {
    const char *text;
    BsKindId kind;
    guint target;
    int feature;
  } cases[] = {
    { SMALL, BS_KIND_DECISION, 0, 1 },
    { "n,size,kind\n1,0.5,a\n2,0.7,a\n3,0.2,b\n4,0.1,b\n", BS_KIND_DECISION, 2, 1 },
    { "k,vague,sharp\na,0.5,1.1\na,2.5,1.2\nb,1.5,3.1\nb,2.7,3.3\n", BS_KIND_DECISION, 0, 2 },
    { "label,size\n0,0.5\n1,0.7\n0,0.2\n1,0.1\n", BS_KIND_DECISION, 0, 1 },
    { "test,class\nyes,ill\nno,well\nno,ill\nyes,well\n", BS_KIND_DECISION, 1, 0 },
    { "year,heat\n2001,11.5\n2002,12.1\n2003,11.9\n", BS_KIND_REGRESSION, 1, 0 },
    { "y,x\n1.5,3\n2.5,7\n0.5,4\n", BS_KIND_REGRESSION, 0, 1 },
    { "id,mass\n1,11.5\n2,12.1\n3,11.9\n", BS_KIND_ESTIMATION, 1, -1 },
    { "1\n0\n0\n1\n", BS_KIND_ESTIMATION, 0, -1 },
  };

  for (guint i = 0; i < G_N_ELEMENTS (cases); i++)
    {
      g_autoptr (BsTable) table = table_from_text (cases[i].text);
      g_autoptr (GError) error = NULL;
      BsImportPlan plan;
      BsView view;

      bs_import_propose (&plan, table, bs_import_propose_kind (table));
      if (plan.kind != cases[i].kind || plan.target != cases[i].target
          || (plan.n_features ? (int) plan.features[0] : -1) != cases[i].feature)
        g_error ("%s gave kind %d, target %u, feature %u", cases[i].text, plan.kind, plan.target, plan.features[0]);
      g_autoptr (BsExtract) rows = bs_import_read (&plan, table, NULL, &error);
      g_assert_no_error (error);
      bs_problem_unref (bs_import_make (&plan, table, rows, &view, NULL, &error));
      g_assert_no_error (error);
    }
}

/* Returns the CSV, or the message. */
static char *
classify (const char *document_text, const char *text)
{
  g_autoptr (BsDocument) document = document_from_text (document_text);
  g_autoptr (BsTable) table = table_from_text (text);
  g_autoptr (GError) error = NULL;
  g_autofree char *note = NULL;
  BsAppended counts;
  const BsDecision *problem = bs_decision (bs_document_get_problem (document));
  guint columns[BS_MAX_FEATURES];
  g_autoptr (GBytes) csv = bs_batch_find_inputs (problem, table, columns, &error)
                               ? bs_classify (problem, table, columns, &counts, &note, NULL, &error)
                               : NULL;

  return csv ? g_strdup_printf ("%.*s%zu+%zu", (int) g_bytes_get_size (csv), (char *) g_bytes_get_data (csv, NULL),
                                counts.n_filled, note ? (gsize) g_ascii_strtoull (note, NULL, 10) : 0)
             : g_strdup (error->message);
}

#define DECISION(rest) "{'format': 1, 'kind': 'decision', " rest "}"
#define CLASS(name, density) "{'name': '" name "', 'prior': 0.5, 'density': {" density "}}"
#define UNIFORMS                                                                                                       \
  "'classes': [" CLASS ("a", "'family': 'uniform', 'low': 0, 'high': 2") ", " CLASS (                                  \
      "=b", "'family': 'uniform', 'low': 1, 'high': 3") "]"
#define ROUND(mean) "'family': 'normal', 'mean': " mean ", 'covariance': [[1, 0], [0, 1]]"
#define SHARES(list) "'family': 'categorical', 'probabilities': " list

static void
test_classify (void)
{
  static const struct
  {
    const char *document, *table, *pattern;
  } cases[] = {
    { DECISION ("'reject_cost': 0.4, " UNIFORMS), "id,X\n007,0.50\n2,1.5\n3,2.5\n4,9\n5,NA\n",
      "id,X,decision,posterior_a,posterior_=b\n007,0.50,a,1,0\n2,1.5,(rejected),0.5,0.5\n3,2.5,'=b,0,1\n4,9,,,\n"
      "5,NA,,,\n3+2" },
    { DECISION (UNIFORMS), "x;y\n1,5;0\n", "*\n1,5;0;'=b;0,5;0,5\n1+0" },
    { DECISION (UNIFORMS), "y,z\n1,2\n", "*no column “x”*" },
    { DECISION ("'features': ['2'], " UNIFORMS), "y,z\n1,2\n", "*No column is named “2”*" },
    /* The log odds are 2u − 2, so the posterior at u = 2 is 1 / (1 + e⁻²). */
    { DECISION (
          "'features': ['u', 'v'], 'classes': [" CLASS ("a", ROUND ("[0, 0]")) ", " CLASS ("b", ROUND ("[2, 0]")) "]"),
      "v,u\n-5,2\n", "*\n-5,2,b,0.11920292202211*,0.88079707797788*\n1+0" },
    { DECISION ("'outcomes': ['red', 'blue'], 'classes': [" CLASS ("a", SHARES ("[1, 0]")) ", " CLASS (
          "b", SHARES ("[0, 1]")) "]"),
      "n,x\n1,blue\n2,red\n3,green\n", "*\n1,blue,b,0,1\n2,red,a,1,0\n3,green,,,\n2+1" },
  };

  for (guint i = 0; i < G_N_ELEMENTS (cases); i++)
    {
      g_autofree char *got = classify (cases[i].document, cases[i].table);

      if (!g_pattern_match_simple (cases[i].pattern, got))
        g_error ("case %u gave %s", i, got);
    }
}

/* Both the table that is fitted and the one that is classified. */
static void
test_skipped_lines (void)
{
  g_autofree char *path = NULL, *out = NULL, *err = NULL;
  const char *text = "id,k,x\n#1,A,0\n# rinsed\ns2,A,2\n#3,B,7\ns4,B,9\n";

  g_close (g_file_open_tmp ("table-XXXXXX.csv", &path, NULL), NULL);
  g_assert_true (g_file_set_contents (path, text, -1, NULL));
  g_autofree char *line = g_strdup_printf ("$B classify '%s' --class k --feature x --table '%s'", path, path);
  g_assert_cmpint (run_shell (line, &out, &err), ==, 0);
  g_unlink (path);

  g_assert_true (g_pattern_match_simple ("id,*\n\"#1\",A,0,A,*\ns2,A,2,A,*\n\"#3\",B,7,B,*\ns4,B,9,B,*", out));
  g_assert_true (g_pattern_match_simple ("*comment (line 3).\n*.csv: *comment (line 3).\n", err));
}

/* Fisher's species are told apart but for three flowers by his linear rule. */
static void
test_shipped_tables (void)
{
  g_autofree char *iris = g_test_build_filename (G_TEST_DIST, "../data/tables/iris.csv", NULL);
  g_autofree char *fish = g_test_build_filename (G_TEST_DIST, "../data/tables/fish.csv", NULL);
  g_autofree char *line = g_strdup_printf ("$B classify '%s' --class Species --feature 1 --feature 2 --feature 3 "
                                           "--feature 4 --covariance shared --table '%s'",
                                           iris, iris);
  g_autofree char *out = run (line, 0);
  guint n_right = 0;
  g_auto (GStrv) rows = g_strsplit (out, "\n", -1);
  for (guint i = 1; i <= 150; i++)
    {
      g_auto (GStrv) cells = g_strsplit (rows[i], ",", -1);

      n_right += g_str_equal (cells[4], cells[5]);
    }
  g_assert_cmpuint (n_right, ==, 147);

  BsView view;
  g_autoptr (BsProblem) problem = load_file (fish, "--class species --feature lightness --family normal", &view, NULL);
  g_autoptr (BsDocument) read = bs_document_new (problem, &view), example = document_from_example ("fitted-fish");
  assert_close (result (example, "data/cross_validated_error"), result (read, "data/cross_validated_error"), 0);
  assert_close (result (example, "error"), result (read, "error"), 1e-12);
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/table-source/refusals", test_refusals);
  g_test_add_func ("/table-source/divisors", test_divisors);
  g_test_add_func ("/table-source/positive-class", test_positive_class);
  g_test_add_func ("/table-source/other-kinds", test_other_kinds);
  g_test_add_func ("/table-source/proposals", test_proposals);
  g_test_add_func ("/table-source/classify", test_classify);
  g_test_add_func ("/table-source/skipped-lines", test_skipped_lines);
  g_test_add_func ("/table-source/shipped-tables", test_shipped_tables);
  return g_test_run ();
}
