/* Bayescope 1.0.0 wrote the files in 1.0.0/, from synthetic rows: each document with `save`, and the answers beside it
 * with `solve --json`. They must never be written again by a later release. */
#include "io/document-json.h"
#include "io/json.h"
#include "model/view.h"
#include "support/drive.h"
#include "support/json.h"

#define RELEASE "1.0.0"
#define TOLERANCE 1e-8

static json_t *
read_json (const char *name, const char *ending)
{
  g_autofree char *file = g_strconcat (name, ending, NULL);
  json_t *json =
      json_load_file (g_test_get_filename (G_TEST_DIST, "io", RELEASE, file, NULL), JSON_DECODE_INT_AS_REAL, NULL);

  g_assert_nonnull (json);
  return json;
}

static void
assert_bytes_hold (GBytes *bytes, json_t *part, double relative, const char *name)
{
  g_autoptr (json_t) whole =
      json_loadb (g_bytes_get_data (bytes, NULL), g_bytes_get_size (bytes), JSON_DECODE_INT_AS_REAL, NULL);

  assert_json_holds (whole, part, relative, name);
}

/* As `solve` does it, whatever the view holds. */
static BsSolution *
solve_whole (const BsProblem *problem)
{
  BsView view;

  bs_view_init (&view, problem->kind);
  return bs_problem_solve (problem, &(BsSolveRequest){ &view });
}

/* A later release may add warnings. */
static void
assert_still_warns (const BsSolution *solution, json_t *warnings)
{
  for (gsize i = 0; i < json_array_size (warnings); i++)
    g_assert_true (g_ptr_array_find_with_equal_func (
        solution->warnings, json_string_value (json_array_get (warnings, i)), g_str_equal, NULL));
}

static void
test_document (gconstpointer name)
{
  g_autofree char *file = g_strconcat (name, ".bayes", NULL), *text = NULL;
  g_autoptr (json_t) old_document = read_json (name, ".bayes"), old_answers = read_json (name, ".json");

  g_assert_true (g_file_get_contents (g_test_get_filename (G_TEST_DIST, "io", RELEASE, file, NULL), &text, NULL, NULL));

  g_autoptr (BsDocument) document = document_from_text (text);
  BsScene scene = settle (document);
  g_autoptr (GBytes) saved = saved_bytes (scene.solution->problem, &scene.view, TRUE, NULL);
  g_autoptr (BsSolution) solution = solve_whole (scene.solution->problem);
  g_autoptr (GBytes) answers = bs_results_write (solution, NULL, 0);

  assert_bytes_hold (saved, old_document, 0, file);
  assert_still_warns (solution, json_object_get (old_answers, "warnings"));
  json_object_del (old_answers, "warnings");
  /* This is the method's bound on its own error, and no answer. */
  json_object_del (old_answers, "error_tolerance");
  assert_bytes_hold (answers, old_answers, TOLERANCE, name);
}

int
main (int argc, char **argv)
{
  static const char *const names[] = {
    "estimation-rows",     "estimation",          "line-costs",    "line-families",   "line-kde",
    "line-mixture-rows",   "line-rows",           "outcomes-rows", "plane-rows",      "plane",
    "regression-columns",  "regression-weighted", "regression",    "rule-likelihood", "rule-minimax",
    "rule-neyman-pearson", "rule-prior",          "rule-regions",  "space-rows",
  };

  g_test_init (&argc, &argv, NULL);
  for (guint i = 0; i < G_N_ELEMENTS (names); i++)
    {
      g_autofree char *path = g_strconcat ("/" RELEASE "/", names[i], NULL);

      g_test_add_data_func (path, names[i], test_document);
    }
  return g_test_run ();
}
