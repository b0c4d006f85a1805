/* The decision problem's controls and handles, against closed forms. */
#include "model/decision/simulation.h"
#include "model/decision/words.h"
#include "support/close.h"
#include "support/drive.h"

#include <gsl/gsl_cdf.h>

#define CLASS(name, prior, mean, sd)                                                                                   \
  "{'name': '" name "', 'prior': " #prior ", 'density': {'family': 'normal', 'mean': " #mean ", 'sd': " #sd "}}"
#define DOCUMENT(classes, more) "{'format': 1, 'kind': 'decision', 'classes': [" classes "]" more "}"
#define PAIR(more) DOCUMENT (CLASS ("A", 0.5, 0, 1) "," CLASS ("B", 0.5, 2, 1), more)
#define TRIPLE DOCUMENT (CLASS ("A", 0.5, 0, 1) "," CLASS ("B", 0.375, 2, 1) "," CLASS ("C", 0.125, 4, 1), "")

static const BsDecision *
decision_of (BsDocument *document)
{
  return bs_decision (bs_document_get_problem (document));
}

static void
set (BsDocument *document, const char *key, int i, int j, double value)
{
  g_assert_true (use_control (document, key, i, j, (BsInput){ value }, NULL));
}

static void
assert_rule_reads (BsDocument *document, const char *words)
{
  BsScene scene = settle (document);
  g_auto (BsHeadline) headline = { 0 };

  bs_decision_headline (&scene, &headline);
  g_assert_cmpstr (headline.detail, ==, words);
}

/* Through 1, where the others are all 0, and back: they keep the proportions of the drag's start. */
static void
test_priors_give_way (void)
{
  g_autoptr (BsDocument) document = document_from_text (TRIPLE);
  g_autoptr (BsForm) form = NULL;
  BsScene scene = settle (document);
  guint i = 0;

  for (form = bs_form_new (&scene); ((BsControl *) form->controls->pdata[i])->type != BS_CONTROL_SLIDER;)
    i++;
  bs_document_begin (document, ((BsControl *) form->controls->pdata[i])->edit);
  g_assert_true (bs_document_update (document, (BsInput){ 1 }, NULL));
  g_assert_true (bs_document_update (document, (BsInput){ 0.2 }, NULL));
  g_assert_false (bs_document_update (document, (BsInput){ 1.5 }, NULL));
  bs_document_commit (document);
  assert_close (decision_of (document)->classes.priors[1], 0.6, 1e-15);
  assert_close (decision_of (document)->classes.priors[2], 0.2, 1e-15);

  bs_document_undo (document);
  g_assert_cmpfloat (decision_of (document)->classes.priors[0], ==, 0.5);
  g_assert_false (bs_document_can_undo (document) || bs_document_is_modified (document));
}

static void
test_refusals_change_nothing (void)
{
  g_autoptr (BsDocument) document = document_from_text (PAIR (""));

  g_assert_false (use_control (document, "bs_edit_parameter", 0, 1, (BsInput){ -1 }, NULL));
  g_assert_false (use_control (document, "bs_edit_class_name", 0, 0, (BsInput){ .text = " B " }, NULL));
  g_assert_false (use_control (document, "bs_edit_class_name", 0, 0, (BsInput){ .text = " " }, NULL));
  g_assert_false (bs_document_is_modified (document));
}

static void
test_handles (void)
{
  g_autoptr (BsDocument) document = document_from_text (PAIR (""));

  drag_handle (document, "bs_edit_peak_and_prior", 1, 0, 3, 0.25 / sqrt (2 * G_PI));
  assert_close (result (document, "classes/1/prior"), 0.25, 1e-15);
  assert_close (result (document, "boundaries/0"), 1.5 + log (3) / 3, 1e-12);
  drag_handle (document, "bs_edit_shoulder", 0, 0, -0.5, 0);
  assert_close (result (document, "classes/0/density/sd"), 0.5, 1e-12);
}

static void
test_classes_come_and_go (void)
{
  g_autoptr (BsDocument) document =
      document_from_text (PAIR (", 'loss': [[0, 7], [3, 0]], 'rule': {'kind': 'minimax'}"));

  set (document, "bs_edit_add_class", 0, 0, 0);
  g_assert_cmpint (decision_of (document)->rule.kind, ==, BS_RULE_BAYES);
  assert_close (result (document, "classes/2/prior"), 1.0 / 3, 1e-15);
  set (document, "bs_edit_remove_class", 2, 0, 0);
  assert_close (result (document, "boundaries/0"), 1 + log (3.0 / 7) / 2, 1e-12);
  for (int n = 2; n < BS_MAX_CLASSES; n++)
    set (document, "bs_edit_add_class", 0, 0, 0);
  g_assert_false (use_control (document, "bs_edit_add_class", 0, 0, (BsInput){ 0 }, NULL));
}

static void
test_family_keeps_centre_and_spread (void)
{
  g_autoptr (BsDocument) document = document_from_example ("sea-bass-salmon");

  choose (document, "choose_family", 0, "Gamma");
  assert_close (result (document, "classes/0/density/shape") / result (document, "classes/0/density/rate"), 13, 1e-3);
  assert_close (sqrt (result (document, "classes/0/density/shape")) / result (document, "classes/0/density/rate"), 1.1,
                1e-3);
  choose (document, "choose_family", 1, "Poisson");
  assert_close (result (document, "classes/0/density/rate"), 13, 1e-3);
  choose (document, "choose_family", 1, "Categorical");
  set (document, "bs_edit_add_outcome", 0, 0, 0);
  g_assert_cmpfloat (result (document, "classes/1/density/probabilities/2"), ==, 0.1);
}

static void
test_own_rule (void)
{
  g_autoptr (BsDocument) document = document_from_example ("two-thresholds");
  double left = result (document, "boundaries/0"), least = result (document, "error");

  drag_handle (document, "bs_edit_boundary", 1, 1, 0.5, 0);
  g_assert_cmpint (decision_of (document)->rule.kind, ==, BS_RULE_REGIONS);
  g_assert_cmpfloat (result (document, "boundaries/0"), ==, left);
  assert_close (result (document, "error"),
                (gsl_cdf_ugaussian_P (left) + gsl_cdf_ugaussian_Q (0.5) + gsl_cdf_ugaussian_P (-0.2)
                 - gsl_cdf_ugaussian_P ((left - 1) / 2.5))
                    / 2,
                1e-12);
  g_assert_cmpfloat (result (document, "bayes_error"), ==, least);
  assert_says (document, "avoidable: ");

  drag_handle (document, "bs_edit_boundary", 1, 1, left - 1, 0);
  g_assert_cmpfloat (result (document, "boundaries/1"), >, left);
  set (document, "bs_edit_rule", BS_RULE_BAYES, 0, 0);
  g_assert_cmpfloat (result (document, "error"), ==, least);
}

static void
test_two_class_panels (void)
{
  g_autoptr (BsDocument) document = document_from_text (PAIR (", 'view': {'panels': ['ratio', 'roc', 'prior-sweep']}"));

  drag_handle (document, "drag_operating_point", 0, 0, 0.05, 0);
  assert_close (result (document, "boundaries/0"), gsl_cdf_ugaussian_Qinv (0.05), 1e-9);
  /* The log ratio is 2x − 2. */
  drag_handle (document, "drag_threshold", 0, 0, 0, -1);
  assert_close (result (document, "boundaries/0"), 0.5, 1e-9);
  drag_handle (document, "drag_prior", 1, 0, 1.2, 0);
  g_assert_cmpfloat (result (document, "classes/1/prior"), ==, 1);
}

static void
test_words (void)
{
  static const char *const cases[][2] = {
    { PAIR (""), "Decide A when x < 1, otherwise B" },
    { PAIR (", 'reject_cost': 0.25"),
      "Decide A when x < 0.4507. Reject when 0.4507 < x < 1.549. Decide B when x > 1.549." },
    { PAIR (", 'reject_cost': -1"), "Always reject" },
    { DOCUMENT (CLASS ("A", 0.2, 0, 1) "," CLASS ("B", 0.8, 0, 2), ""), "Always decide B" },
    { DOCUMENT (CLASS ("A", 0.5, 0, 1) "," CLASS ("B", 0.5, 2, 2), ""),
      "Decide A when −2.571 < x < 1.238, otherwise B" },
    { DOCUMENT (CLASS ("<b>%s", 0.5, 1e9, 1) "," CLASS ("B", 0.5, 1000000003, 1), ""),
      "Decide <b>%s when x < 1000000001.5, otherwise B" },
  };

  for (guint i = 0; i < G_N_ELEMENTS (cases); i++)
    {
      g_autoptr (BsDocument) document = document_from_text (cases[i][0]);

      assert_rule_reads (document, cases[i][1]);
    }

  g_autoptr (BsDocument) counts = document_from_example ("photon-counts"),
                         screening = document_from_example ("screening-test");
  g_autoptr (BsDocument) far = document_from_text (
      DOCUMENT (CLASS ("A", 0.5, 0, 3.1622776601683795) "," CLASS ("B", 0.5, 6, 2.449489742783178), ""));
  assert_rule_reads (counts, "Decide dark when photons ≤ 5, otherwise lit");
  assert_says (screening, "8 are ill and 7 of them show “positive”; so do 69 who are well");
  assert_says (far, "Boundary 2, at 26.94, lies far out in the tails.");
  /* 1/12 − 1/20, −6/6, and 3 + ln √0.6. */
  assert_says (far, "0.03333\u202fx² − x + 2.745 = 0");
}

static void
test_simulation_settles (void)
{
  g_autoptr (BsDocument) document = document_from_text (PAIR (", 'view': {'draws': 100000}"));
  const BsSimulationRun *run = bs_decision_simulate (bs_decision_solution (settle (document).solution));

  g_assert_cmpfloat (run->steps[run->n_steps - 1].draws, ==, 100000);
  assert_near (run->steps[run->n_steps - 1].risk, gsl_cdf_ugaussian_Q (1), 0, 4 * sqrt (0.16 * 0.84 / 100000));
}

static void
test_far_boundary_gets_no_extra_digits (void)
{
  g_autoptr (BsDocument) document = document_from_example ("sea-bass-salmon");
  BsScene scene = settle (document);

  g_assert_cmpstr (bs_decision_format_x (bs_decision_solution (scene.solution), 5.105038997e42, 4).text, ==,
                   "5.105e42");
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/decision/priors-give-way", test_priors_give_way);
  g_test_add_func ("/decision/refusals-change-nothing", test_refusals_change_nothing);
  g_test_add_func ("/decision/handles", test_handles);
  g_test_add_func ("/decision/classes-come-and-go", test_classes_come_and_go);
  g_test_add_func ("/decision/family-keeps-centre-and-spread", test_family_keeps_centre_and_spread);
  g_test_add_func ("/decision/own-rule", test_own_rule);
  g_test_add_func ("/decision/two-class-panels", test_two_class_panels);
  g_test_add_func ("/decision/words", test_words);
  g_test_add_func ("/decision/simulation-settles", test_simulation_settles);
  g_test_add_func ("/decision-edits/far-boundary-gets-no-extra-digits", test_far_boundary_gets_no_extra_digits);
  return g_test_run ();
}
