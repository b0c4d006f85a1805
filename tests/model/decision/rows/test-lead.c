/* With rows, what they say leads, and what the densities say is called the model's. */
#include "io/document-json.h"
#include "model/decision/rows/results.h"
#include "model/report.h"
#include "model/view.h"
#include "support/close.h"
#include "support/tables.h"

#include <gsl/gsl_cdf.h>

#define COLUMNS "--class k --feature x"
#define NORMAL COLUMNS " --family normal"

static double
quantile (guint i, guint n)
{
  return gsl_cdf_ugaussian_Pinv ((i + 0.5) / n);
}

/* The same 60 values in each class, but for one far row that widens b. The model then parts them, and the rows do not.
 */
static char *
outlier_table (void)
{
  GString *text = g_string_new ("k,x\n");

  for (guint i = 0; i < 60; i++)
    g_string_append_printf (text, "a,%.17g\nb,%.17g\n", quantile (i, 60), i ? quantile (i, 60) : -100);
  for (guint i = 0; i < 30; i++)
    g_string_append_printf (text, "a,%.17g\n", quantile (i, 30));
  return g_string_free (text, FALSE);
}

/* By symmetry the cut is at 1, and 16 of each class's 100 quantiles lie beyond it. */
static BsDocument *
clean_document (void)
{
  g_autoptr (GString) text = g_string_new ("k,x\n");

  for (guint i = 0; i < 200; i++)
    g_string_append_printf (text, "%c,%.17g\n", 'a' + i / 100, quantile (i % 100, 100) + (i < 100 ? 0 : 2));
  return document_from_table (text->str, NORMAL);
}

static char *
card_words (BsDocument *document)
{
  g_assert_true (use_control (document, "bs_edit_option", BS_OPTION_OPEN_CUT, 0, (BsInput){ 1 }, NULL));

  BsScene scene = settle (document);
  g_autoptr (BsForm) form = bs_form_new (&scene);
  GString *words = g_string_new (NULL);

  for (guint i = 0; i < form->controls->len; i++)
    {
      const BsControl *control = form->controls->pdata[i];

      g_string_append_printf (words, "%s%s", control->beside ? " | " : "\n", control->label ? control->label : "");
      if (control->type == BS_CONTROL_DISCLOSURE)
        g_string_append_printf (words, " | %s", control->text);
    }
  return g_string_free (words, FALSE);
}

/* Agresti and Coull's interval about 16% of 200 is 11.5% to 21.8%. */
static void
test_cross_validated_leads (void)
{
  g_autoptr (BsDocument) document = clean_document ();
  g_autofree char *figure = figure_words (document), *all = all_words (document);

  assert_close (result (document, "data/cross_validated_error"), 0.16, 1e-14);
  g_assert_true (g_str_has_prefix (all, "Cross-validated error = 16%\n"));
  assert_holds (figure, "Cross-validated error = 16%\n");
  assert_holds (figure, "95% interval: 12% to 22%  ·  the model's error: 15.7");
  assert_holds (figure, "of all cases (model)");
  assert_lacks (all, "P(error) =");
  assert_lacks (all, "better than deciding");
  assert_lacks (all, "misfits");
}

static void
test_no_better_than_priors (void)
{
  g_autofree char *table = outlier_table ();
  g_autoptr (BsDocument) document = document_from_table (table, NORMAL);
  BsView view = *bs_document_get_view (document);

  view.panels |= 1U << BS_PANEL_ROC;
  bs_document_set_view (document, &view);

  g_autofree char *figure = figure_words (document), *all = all_words (document);
  g_assert_cmpfloat (result (document, "error"), <, 0.1);
  g_assert_cmpfloat (result (document, "data/cross_validated_error"), >, 0.37);
  assert_holds (figure, "better than deciding on the priors alone");
  assert_holds (figure, "false alarms (model)");
  assert_holds (all, "Sensitivity (1 of 60)");
  assert_holds (all, "With b as the positive class (model)");
}

/* As `solve` does it, with no earlier solution. */
static void
test_commands_tell_of_a_misfit (void)
{
  g_autofree char *table = outlier_table ();
  BsView view;
  g_autoptr (BsProblem) problem = load_text (table, NORMAL, &view, NULL);
  g_autoptr (BsSolution) solution = bs_problem_solve (problem, &(BsSolveRequest){ &view });
  g_autoptr (GBytes) results = bs_results_write (solution, NULL, 0);
  g_autofree char *json = g_strndup (g_bytes_get_data (results, NULL), g_bytes_get_size (results));
  g_autofree char *text = bs_scene_to_text (&(BsScene){ solution, view }, NULL, 0);

  assert_holds (text, "“Normal” clearly misfits these rows.");
  assert_holds (json, "(--family ");
}

/* Above 2 lie 2 of a's quantiles, and below it 50 of b's. The best cut is still the one at 1. */
static void
test_own_rule_is_counted (void)
{
  g_autoptr (BsDocument) document = clean_document ();

  drag_handle (document, "bs_edit_boundary", 0, 1, 2, 0);

  g_autofree char *all = all_words (document), *card = card_words (document);
  g_assert_true (isnan (result (document, "data/cross_validated_error")));
  g_assert_true (g_str_has_prefix (all, "Error on the rows = 26%\n"));
  assert_holds (all, "52 of 200 wrong");
  assert_lacks (all, "Cross-validated");
  assert_holds (card, "This rule | CV | Rows | Model\nError | – | 26% | 26.1%\n");
  assert_holds (card, "Its error on the rows | 15.5%");
}

static void
test_no_cut (void)
{
  g_autoptr (BsDocument) document = document_from_table ("k,x\na,1\na,2\nb,3\na,4\na,5\nb,6\na,7\na,8\n", NORMAL);
  g_autofree char *all = all_words (document), *card = card_words (document);

  g_assert_true (isnan (result (document, "data/empirical/cut")));
  g_assert_true (isnan (result (document, "data/empirical/cut_interval")));
  assert_close (result (document, "data/empirical/error"), 0.25, 0);
  assert_holds (all, "No cut does better than always deciding a.");
  assert_holds (card, "Best cut on the rows | none");
}

/* A far row makes the model prefer `wild`, which tells the rows nothing. Each alone must do as it does when it is the
 * only feature. */
static void
test_features_are_ranked_by_rows (void)
{
  g_autoptr (GString) text = g_string_new ("k,wild,tame\n");

  for (guint i = 0; i < 100; i++)
    g_string_append_printf (text, "%c,%.17g,%.17g\n", 'a' + i / 50, i == 99 ? 300 : quantile (i * 7 % 50, 50),
                            quantile (i % 50, 50) + (i < 50 ? 0 : 2));

  g_autoptr (BsDocument) both =
      document_from_table (text->str, "--class k --feature wild --feature tame --family normal");
  g_autoptr (BsDocument) wild = document_from_table (text->str, "--class k --feature wild --family normal");
  g_autoptr (BsDocument) tame = document_from_table (text->str, "--class k --feature tame --family normal");
  g_autofree char *all = all_words (both);

  g_assert_cmpfloat (result (both, "risk_by_feature/0"), <, result (both, "risk_by_feature/1"));
  assert_close (result (both, "data/by_feature/0/cross_validated_risk"), result (tame, "data/cross_validated_risk"), 0);
  assert_close (result (both, "data/by_feature/1/cross_validated_risk"), result (wild, "data/cross_validated_risk"), 0);
  g_assert_true (g_regex_match_simple ("best first\n.*\n  tame .*\n  wild ", all, 0, 0));
  assert_holds (all, "Cross-validated error with wild alone");
  assert_lacks (all, "Least error");
}

/* Logs of normal quantiles: nothing is decided at 0 or below, and the sentence must not say otherwise. */
static void
test_sentence_ends_with_the_support (void)
{
  g_autoptr (GString) text = g_string_new ("k,x\n");

  for (guint i = 0; i < 40; i++)
    g_string_append_printf (text, "%c,%.17g\n", 'a' + i / 20, exp (quantile (i % 20, 20) + (i < 20 ? 0 : 2)));

  g_autoptr (BsDocument) document = document_from_table (text->str, COLUMNS " --family lognormal --covariance shared");
  g_autofree char *figure = figure_words (document);
  assert_holds (figure, "Decide a when 0 < x ≤ 2.718. Decide b when x > 2.718.");
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/lead/cross-validated-leads", test_cross_validated_leads);
  g_test_add_func ("/lead/no-better-than-priors", test_no_better_than_priors);
  g_test_add_func ("/lead/commands-tell-of-a-misfit", test_commands_tell_of_a_misfit);
  g_test_add_func ("/lead/own-rule-is-counted", test_own_rule_is_counted);
  g_test_add_func ("/lead/no-cut", test_no_cut);
  g_test_add_func ("/lead/features-are-ranked-by-rows", test_features_are_ranked_by_rows);
  g_test_add_func ("/lead/sentence-ends-with-the-support", test_sentence_ends_with_the_support);
  return g_test_run ();
}
