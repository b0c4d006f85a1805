#include "cli/source.h"
#include "io/document-json.h"

static gboolean
run (GOptionContext *context, GStrv *arguments, GError **error)
{
  g_auto (BsSource) source = { 0 };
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
  bs_source_print_notes (&source);
  return bs_document_save (source.problem, &source.view, no_rows ? BS_SAVE_NO_ROWS : 0, output ? output : "-", error);
}

const BsCommand bs_command_save = {
  "save",
  N_ ("Write a document"),
  "bayescope save catch.csv --class species --feature lightness -o fish.bayes",
  run,
};
