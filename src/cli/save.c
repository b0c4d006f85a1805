#include "cli/source.h"
#include "io/document-json.h"
#include "io/output.h"
#include "model/decision/rows/refit.h"
#include "model/lesson.h"

/* A document may replace itself, with all that it holds. */
static gboolean
check_output (const BsSource *source, const char *output, gboolean no_rows, GError **error)
{
  gboolean loses_rows = no_rows && bs_lesson_count_rows (source->problem) > 0;

  if (!bs_source_check_batches (source, output, error))
    return FALSE;
  return (!bs_table_source_is_used (source->table) && !loses_rows && !source->steps_left_out
          && bs_output_replaces (output))
         || bs_output_check (output, source->path, error);
}

static gboolean
run (GOptionContext *context, GStrv *arguments, GError **error)
{
  g_auto (BsSource) source = { .every_step = TRUE };
  g_autofree char *output = NULL;
  gboolean no_rows = FALSE;
  const GOptionEntry entries[] = {
    { "output", 'o', 0, G_OPTION_ARG_FILENAME, &output, _ ("The file to write, in place of standard output"),
      "OUT.bayes" },
    { "no-rows", 0, 0, G_OPTION_ARG_NONE, &no_rows, _ ("Leave the rows of data out") },
    G_OPTION_ENTRY_NULL,
  };

  if (!bs_source_load (&source, context, entries, arguments, NULL, NULL, error))
    return FALSE;

  const char *path = output ? output : "-";
  if (!check_output (&source, path, no_rows, error))
    return FALSE;
  bs_source_print_notes (&source);
  if (no_rows && bs_data_loss_without_rows (source.problem))
    bs_cli_tell ("%s", bs_data_loss_without_rows (source.problem));
  return bs_document_save (source.problem, &source.view, no_rows ? BS_SAVE_NO_ROWS : 0, path, error);
}

const BsCommand bs_command_save = {
  "save",
  N_ ("Write a document"),
  "bayescope save catch.csv --class species --feature lightness -o fish.bayes",
  run,
};
