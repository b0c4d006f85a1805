/* Problems with factors, against sums over their combinations. */
#include "model/decision/factors.h"
#include "model/density-points.h"
#include "model/sliders.h"
#include "support/marks.h"

#define WITH_SPOTS                                                                                                     \
  "{'format': 1, 'kind': 'decision', 'factors': [{'name': 'spots', 'outcomes': ['no', 'yes']}], 'classes': ["          \
  "{'name': 'A', 'prior': 0.5, 'factors': [[0.8, 0.2]], 'density': {'family': 'normal', 'mean': 0, 'sd': 1}},"         \
  "{'name': 'B', 'prior': 0.5, 'factors': [[0.4, 0.6]], 'density': {'family': 'normal', 'mean': 2, 'sd': 1}}]}"

static void
probe (BsDocument *document, const char *text, const char *said)
{
  g_assert_true (bs_document_apply (document, BS_EDIT (bs_edit_probe, 0, 0), (BsInput){ .text = text }, NULL));

  g_autofree char *words = all_words (document);
  assert_holds (words, said);
}

static double
joint_of_b_with_spots (double x)
{
  return 0.75 * normal_pdf (x, 2, 1);
}

static void
test_number_and_factor (void)
{
  g_autoptr (BsDocument) document = document_from_text (WITH_SPOTS);
  g_autoptr (BsCanvas) canvas = bs_canvas_new ();
  double without = 1 + log (2) / 2, with = 1 - log (3) / 2;

  assert_close (result (document, "confusion/1/0"), 0.8 * normal_cdf (-without, 0, 1) + 0.2 * normal_cdf (-with, 0, 1),
                1e-12);
  assert_close (result (document, "confusion/0/1"), 0.4 * normal_cdf (without, 2, 1) + 0.6 * normal_cdf (with, 2, 1),
                1e-12);
  assert_says (document, "Given spots = no: Decide A when x < 1.347");
  probe (document, "1, yes", "Given spots = yes: Decide A when x < 0.4507");
  build_document (document, canvas);
  assert_curve (canvas, (Place){ "joint", BS_LAYER_CURVES, "class 1" }, joint_of_b_with_spots, 1e-12);
  probe (document, "?, yes", "wrong 25% of the time");
  probe (document, "2; ?", "wrong 11.92% of the time");
}

/* Each of `n` factors says 1 with chance 0.7 in A and 0.3 in B, so the rule is a majority vote. */
static BsDocument *
votes (guint n)
{
  g_autoptr (GString) names = g_string_new (NULL), first = g_string_new (NULL), second = g_string_new (NULL);

  for (guint i = 0; i < n; i++)
    {
      g_string_append_printf (names, "%s{'name': 'v%u', 'outcomes': ['0', '1']}", i ? "," : "", i);
      g_string_append_printf (first, "%s[0.3, 0.7]", i ? "," : "");
      g_string_append_printf (second, "%s[0.7, 0.3]", i ? "," : "");
    }

  g_autofree char *json = g_strdup_printf ("{'format': 1, 'kind': 'decision', 'factors': [%s], 'classes': ["
                                           "{'name': 'A', 'prior': 0.5, 'factors': [%s]},"
                                           "{'name': 'B', 'prior': 0.5, 'factors': [%s]}]}",
                                           names->str, first->str, second->str);
  return document_from_text (json);
}

static void
test_factors_alone (void)
{
  g_autoptr (BsDocument) few = votes (7), many = votes (15);
  g_autofree char *saved = document_to_text (few);
  g_autoptr (BsDocument) reopened = document_from_text (saved);

  assert_lacks (saved, "density");
  assert_close (result (reopened, "error"), gsl_cdf_binomial_P (3, 0.7, 7), 1e-12);
  assert_says (few, "1.695");
  assert_says (many, "seeded estimates");
  assert_near (result (many, "error"), gsl_cdf_binomial_P (7, 0.7, 15), 0, result (many, "error_tolerance"));
  g_assert_cmpfloat (result (many, "error_tolerance"), <, 0.002);
}

#define N_PROBLEMS 12
#define N_DRAWS 4000

/* Three normal classes and two factors, of two and of three outcomes. */
static BsDocument *
random_problem (GRand *random)
{
  g_autoptr (GString) json =
      g_string_new ("{'format': 1, 'kind': 'decision', 'factors': [{'name': 'u', 'outcomes': ['0', '1']},"
                    "{'name': 'v', 'outcomes': ['0', '1', '2']}], 'classes': [");

  for (int k = 0; k < 3; k++)
    {
      int u = g_rand_int_range (random, 0, 11), v = g_rand_int_range (random, 0, 6),
          w = g_rand_int_range (random, 0, 6);
      int mean = g_rand_int_range (random, -20, 20), sd = g_rand_int_range (random, 5, 20);

      g_string_append_printf (json,
                              "%s{'name': 'c%d', 'prior': %de-1, 'factors': [[%de-1, %de-1], [%de-1, %de-1, %de-1]],"
                              "'density': {'family': 'normal', 'mean': %de-1, 'sd': %de-1}}",
                              k ? "," : "", k, k ? 3 : 4, u, 10 - u, v, w, 10 - v - w, mean, sd);
    }
  return document_from_text (g_string_append (json, "]}")->str);
}

/* Each class is decided somehow, knowing the factors never hurts, and rows drawn from the model agree. */
static void
test_properties (void)
{
  g_autoptr (GRand) random = g_rand_new_with_seed (1);

  for (guint trial = 0; trial < N_PROBLEMS; trial++)
    {
      g_autoptr (BsDocument) document = random_problem (random);
      const BsDecisionSolution *solution = bs_decision_solution (settle (document).solution);
      const BsDecision *problem = bs_decision (solution->parent.problem);
      const BsPerformance *all = &solution->performance;
      BsPerformance blind;

      g_assert_true (bs_decider_performance (solution->decider, &blind, NULL));
      g_assert_cmpfloat (all->error, <=, blind.error + 1e-12);
      for (guint k = 0; k < 3; k++)
        {
          double row[3], n_right = 0;

          for (guint draw = 0; draw < N_DRAWS; draw++)
            {
              for (guint i = 0; i < 3; i++)
                bs_density_draw (bs_input_density (problem, i, k), random, &row[i]);
              n_right += bs_inputs_decide (&problem->inputs, solution->decider, row) == (int) k;
            }
          assert_close (all->confusion[0][k] + all->confusion[1][k] + all->confusion[2][k], 1, 1e-12);
          assert_near (n_right / N_DRAWS, all->confusion[k][k], 0, 2 / sqrt (N_DRAWS));
        }
    }
}

static void
test_refusals (void)
{
  const char *const cases[][3] = {
    { "[[0.8, 0.2]]", "[[0.8, 0.1, 0.1]]", "classes[0].factors[0]" },
    { "'factors': [[0.4, 0.6]],", "", "classes[1].factors" },
    { "'classes'", "'rule': {'kind': 'minimax'}, 'classes'", "only the Bayes rule" },
    { "'spots'", "'x'", "already taken" },
  };

  for (guint i = 0; i < G_N_ELEMENTS (cases); i++)
    {
      g_autoptr (GString) json = g_string_new (WITH_SPOTS);

      g_string_replace (json, cases[i][0], cases[i][1], 1);

      g_autofree char *message = refusal_of (json->str);
      assert_holds (message, cases[i][2]);
    }
}

static BsDocument *
spots_with (const char *old, const char *new)
{
  g_autoptr (GString) json = g_string_new (WITH_SPOTS);

  g_string_replace (json, old, new, 0);
  return document_from_text (json->str);
}

static void
test_no_boundary_slider (void)
{
  g_autoptr (BsDocument) document = document_from_text (WITH_SPOTS);
  g_autoptr (GError) error = NULL;
  BsScene scene = settle (document);
  BsView view;

  g_assert_null (bs_slider_set (&scene, "boundary.1", 3, &view, &error));
  assert_holds (error->message, "A.prior");
}

/* Given spots, A's prior is a quarter. */
static void
test_point_follows_the_pointer (void)
{
  g_autoptr (BsDocument) document =
      spots_with ("'normal', 'mean': 0, 'sd': 1", "'piecewise', 'points': [[-1, 0], [0, 1], [1, 1], [2, 0]]");
  g_autoptr (BsCanvas) canvas = bs_canvas_new ();
  int second = bs_point_edit (BS_EDIT (bs_edit_probe, 0, 0), BS_POINT_DRAG, 1).j;

  probe (document, "1, yes", "Given spots = yes");
  drag_handle (document, "bs_edit_joint_point", 0, second, 0, 0.15);
  build_document (document, canvas);
  assert_close (find_handle (canvas, "bs_edit_joint_point", 0, second)->y, 0.15, 0.01);
}

static void
test_impossible_outcome (void)
{
  g_autoptr (BsDocument) document = spots_with ("[[0.8, 0.2]]", "[[0, 1]]");

  g_assert_true (use_control (document, "edit_chance", 1, 1, (BsInput){ 1 }, NULL));

  g_autofree char *words = all_words (document);
  assert_holds (words, "Given spots = no: no class can give this value");
  assert_lacks (words, "new prior");
  assert_lacks (words, "decide A  x <");
  probe (document, "0, yes", "Given spots = yes: Decide A when x < 1,");
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/factors/number-and-factor", test_number_and_factor);
  g_test_add_func ("/factors/alone", test_factors_alone);
  g_test_add_func ("/factors/properties", test_properties);
  g_test_add_func ("/factors/refusals", test_refusals);
  g_test_add_func ("/factors/no-boundary-slider", test_no_boundary_slider);
  g_test_add_func ("/factors/point-follows-the-pointer", test_point_follows_the_pointer);
  g_test_add_func ("/factors/impossible-outcome", test_impossible_outcome);
  return g_test_run ();
}
