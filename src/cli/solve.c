#include "cli/source.h"
#include "io/document-json.h"
#include "io/file.h"
#include "model/decision/decision.h"
#include "model/report.h"
#include "model/view.h"

static gboolean
check_digits (gpointer digits, GError **error)
{
  int n = *(int *) digits;

  return n == 0 || (n >= BS_MIN_DIGITS && n <= BS_MAX_DIGITS)
         || bs_usage_fail (error, _ ("--digits takes a number from 2 to 12"));
}

static gboolean
run (GOptionContext *context, GStrv *arguments, GError **error)
{
  g_auto (BsSource) source = { 0 };
  g_auto (GStrv) at = NULL;
  g_autofree double *points = NULL;
  gboolean json = FALSE;
  int digits = 0;
  guint n_points;
  const GOptionEntry entries[] = {
    { "at", 0, 0, G_OPTION_ARG_FILENAME_ARRAY, &at, _ ("Also work the numbers at this point"), "X" },
    { "json", 0, 0, G_OPTION_ARG_NONE, &json, _ ("Print one JSON object, with every digit") },
    { "digits", 0, 0, G_OPTION_ARG_INT, &digits, _ ("Significant digits in the report, from 2 to 12"), "N" },
    G_OPTION_ENTRY_NULL,
  };

  if (!bs_source_load (&source, context, entries, arguments, check_digits, &digits, error)
      || !bs_source_parse_points (&source, at, &points, &n_points, error))
    return FALSE;

  /* The answer is the whole problem's, however its document was being looked at. But a step, or a slider that
   * was set, means the numbers of its figure: those of the observations so far. */
  BsScene scene = { 0 };
  bs_view_init (&scene.view, source.problem->kind);
  if (source.problem->steps || source.was_set)
    memcpy (scene.view.options, source.view.options, sizeof scene.view.options);
  scene.view.digits = digits ? digits : source.view.digits;
  if (source.problem->kind == &bs_kind_decision)
    scene.view.options[BS_OPTION_UNCERTAINTY] = source.view.options[BS_OPTION_UNCERTAINTY];
  /* The working has a part about the probe. */
  if (n_points)
    memcpy (scene.view.probe, points, sizeof scene.view.probe);

  g_autoptr (BsSolution) solution = bs_problem_solve (source.problem, &(BsSolveRequest){ &scene.view });
  if (json)
    {
      g_autoptr (GBytes) results = bs_results_write (solution, points, n_points);

      return bs_file_write ("-", results, NULL, error);
    }
  scene.solution = solution;

  g_autofree char *text = bs_scene_to_text (&scene, points, n_points);
  return bs_cli_print (text, error);
}

const BsCommand bs_command_solve = {
  "solve",
  N_ ("Print the answer to a document, a table or an example"),
  "bayescope solve --example sea-bass-salmon --at 12.3",
  run,
};
