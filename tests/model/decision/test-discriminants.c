/* The numbers that exercises on normal classes ask for, and a reject cost for each class. All are worked by hand. */
#include "math/decide/discriminants.h"
#include "model/decision/decision.h"
#include "support/marks.h"

#define NORMAL(name, prior, mean, covariance)                                                                          \
  "{'name': '" name "', 'prior': " prior ", 'density': {'family': 'normal', 'mean': " mean                             \
  ", 'covariance': " covariance "}}"
#define PROBLEM(first, second, rest) "{'format': 1, 'kind': 'decision', 'classes': [" first ", " second "]" rest "}"

/* Σ⁻¹ = [[2, −1], [−1, 2]] / 3, so the means are √2 apart. */
#define SHARED                                                                                                         \
  PROBLEM (NORMAL ("a", "0.75", "[0, 0]", "[[2, 1], [1, 2]]"), NORMAL ("b", "0.25", "[2, 1]", "[[2, 1], [1, 2]]"),     \
           ", 'view': {'probe': [1, 2]}")
/* Example 1 of chapter 2 of Duda, Hart and Stork. */
#define PARABOLA                                                                                                       \
  PROBLEM (NORMAL ("a", "0.5", "[3, 6]", "[[0.5, 0], [0, 2]]"), NORMAL ("b", "0.5", "[3, -2]", "[[2, 0], [0, 2]]"), "")

static const BsClasses *
classes_of (BsDocument *document)
{
  return &bs_decision (bs_document_get_problem (document))->classes;
}

/* With each run of white space as one space. */
static void
assert_lists (BsDocument *document, const char *words)
{
  g_autoptr (GRegex) spaces = g_regex_new ("\\s+", 0, 0, NULL);
  g_autofree char *text = all_words (document), *line = g_regex_replace_literal (spaces, text, -1, 0, " ", 0, NULL);

  assert_holds (line, words);
}

static void
test_shared (void)
{
  g_autoptr (BsDocument) document = document_from_text (SHARED);

  assert_close (result (document, "d_prime"), G_SQRT2, 1e-15);
  /* The bound is least at β = ½ − ln 3 / d′², which is below 0. */
  assert_near (result (document, "chernoff_exponent"), 0, 0, 1e-6);
  assert_lists (document, "k(½) 0.25");
  assert_lists (document, "Σ⁻¹ 0.6667 −0.3333 −0.3333 0.6667 |Σ| 3 a wᵀ 0 0 w₀ −0.2877 b wᵀ 1 0 w₀ −2.386");
  assert_lists (document, "wᵀ −1 0 w₀ 2.099 x₀ᵀ 2.099 1.049");
  /* The probe is √2 from both means, where g = ln P − 1 − ln (2π √3). */
  assert_lists (document, "a −3.675 1.414 b −4.773 1.414");
  assert_close (bs_mahalanobis (classes_of (document)->densities[1], (double[]){ NAN, 4 }), 3 / G_SQRT2, 1e-15);
}

static void
test_unequal (void)
{
  g_autoptr (BsDocument) document = document_from_text (PARABOLA);

  g_assert_true (isnan (result (document, "d_prime")));
  assert_lists (document, "a Σ⁻¹ 2 0 0 0.5 |Σ| 1 W −1 0 0 −0.25 wᵀ 6 3 w₀ −18.69");
  assert_lists (document, "|Σ| 4 W −0.25 0 0 −0.25 wᵀ 1.5 −1 w₀ −4.636");
  assert_lists (document, "k(½) 4.112");
}

#define REJECTING                                                                                                      \
  PROBLEM (NORMAL ("a", "0.5", "[0]", "[[1]]"), NORMAL ("b", "0.5", "[2]", "[[1]]"), ", 'view': {'open_costs': true}")

static double
reject_risk (double x)
{
  return 0.1 + 0.3 / (1 + exp (2 - 2 * x));
}

/* Rejecting beats deciding a once the odds of b pass 0.1 / 0.6, and deciding b until they reach 0.9 / 0.4. */
static void
test_reject_costs (void)
{
  g_autoptr (BsDocument) document = document_from_text (REJECTING);
  double low = 1 + log (0.1 / 0.6) / 2, high = 1 + log (0.9 / 0.4) / 2;

  g_assert_true (use_control (document, "bs_edit_can_reject", 0, 0, (BsInput){ 1 }, NULL));
  for (int k = 0; k < 2; k++)
    g_assert_true (use_control (document, "bs_edit_reject_cost_of", k, 0, (BsInput){ k ? 0.4 : 0.1 }, NULL));

  g_autofree char *saved = document_to_text (document);
  g_autoptr (BsDocument) reopened = document_from_text (saved);
  g_autoptr (BsCanvas) canvas = build_all_panels (saved);
  assert_close (result (reopened, "boundaries/0"), low, 1e-13);
  assert_close (result (reopened, "boundaries/1"), high, 1e-13);
  assert_close (2 * result (reopened, "risk"),
                1 - normal_cdf (high, 0, 1) + normal_cdf (low, 2, 1)
                    + 0.1 * (normal_cdf (high, 0, 1) - normal_cdf (low, 0, 1))
                    + 0.4 * (normal_cdf (high, 2, 1) - normal_cdf (low, 2, 1)),
                1e-13);
  assert_curve (canvas, (Place){ "risk", BS_LAYER_CURVES, "reject" }, reject_risk, 1e-12);

  g_assert_true (use_control (document, "bs_edit_add_class", 0, 0, (BsInput){ 1 }, NULL));
  g_assert_true (use_control (document, "bs_edit_remove_class", 0, 0, (BsInput){ 1 }, NULL));
  g_assert_cmpfloat (bs_classes_reject_cost (classes_of (document)), ==, 0.4);
}

/* Each cell lies in the row and under the column that its own name speaks of. */
static void
test_grid (void)
{
  g_autoptr (BsDocument) document =
      document_from_text (PROBLEM (NORMAL ("a", "0.5", "[0]", "[[1]]"), NORMAL ("b", "0.5", "[2]", "[[1]]"),
                                   ", 'loss': [[0, 7], [3, 0]], 'reject_cost': [1, 2], 'view': {'open_costs': true}"));
  BsScene scene = settle (document);
  g_autoptr (BsForm) form = bs_form_new (&scene);
  g_autoptr (GString) sidebar = g_string_new (NULL);

  for (guint i = 0; i < form->controls->len; i++)
    {
      const BsControl *control = form->controls->pdata[i];

      g_string_append (sidebar, control->beside ? " | " : "\n");
      if (control->type == BS_CONTROL_NUMBER)
        g_string_append_printf (sidebar, "%g", control->value);
      else if (control->label)
        g_string_append (sidebar, control->label);
    }
  assert_holds (sidebar->str, "When it is | a | b\ndecide a | 0 | 7\ndecide b | 3 | 0\nreject | 1 | 2\n");
}

static void
test_hits (void)
{
  g_autoptr (BsCanvas) canvas =
      build_all_panels (PROBLEM (NORMAL ("a", "0.75", "[0]", "[[1]]"), NORMAL ("b", "0.25", "[2]", "[[1]]"), ""));
  double cut = 1 + log (3) / 2, hits = 1 - normal_cdf (cut, 2, 1), alarms = 1 - normal_cdf (cut, 0, 1);

  assert_close (area_of (require_mark (canvas, (Place){ "hits", BS_LAYER_ERRORS, "hits" }, BS_MARK_AREA, 0)), hits,
                0.005);
  assert_close (area_of (require_mark (canvas, (Place){ "hits", BS_LAYER_ERRORS, "false alarms" }, BS_MARK_AREA, 0)),
                alarms, 0.01);
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/discriminants/shared", test_shared);
  g_test_add_func ("/discriminants/unequal", test_unequal);
  g_test_add_func ("/discriminants/reject-costs", test_reject_costs);
  g_test_add_func ("/discriminants/grid", test_grid);
  g_test_add_func ("/discriminants/hits", test_hits);
  return g_test_run ();
}
