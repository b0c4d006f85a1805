#include "io/decision/rows/classify.h"
#include "cli/source.h"
#include "io/import/batch.h"
#include "io/output.h"

#include <unistd.h>

static gboolean
check_table (gpointer path, GError **error)
{
  return *(char **) path || bs_usage_fail (error, _ ("name the table to classify with --table"));
}

/* A terminal would obey what a cell holds. Anything else gets the cells as they are. */
static gboolean
show_on_terminal (GBytes *csv, GError **error)
{
  g_autofree char *text = g_strndup (g_bytes_get_data (csv, NULL), g_bytes_get_size (csv));
  g_autoptr (GString) flat = g_string_new (NULL);

  for (char *line = text, *end; (end = strchr (line, '\n')); line = end + 1)
    {
      *end = '\0';

      g_autofree char *shown = bs_text_flatten (line);
      g_string_append_printf (flat, "%s\n", shown);
    }
  return bs_cli_print (flat->str, error);
}

static gboolean
run (GOptionContext *context, GStrv *arguments, GError **error)
{
  g_auto (BsSource) source = { 0 };
  g_autofree char *path = NULL, *output = NULL, *note = NULL;
  const GOptionEntry entries[] = {
    { "table", 0, 0, G_OPTION_ARG_FILENAME, &path, _ ("The rows to classify, with a column for each feature"),
      "NEW.csv" },
    { "output", 'o', 0, G_OPTION_ARG_FILENAME, &output, _ ("The file to write, in place of standard output"),
      "OUT.csv" },
    G_OPTION_ENTRY_NULL,
  };

  if (!bs_source_load (&source, context, entries, arguments, check_table, &path, error))
    return FALSE;
  if (source.problem->kind != &bs_kind_decision)
    return bs_usage_fail (error, _ ("only a decision problem can classify a table"));

  const char *destination = output ? output : "-";
  if (!bs_classify_is_in_place (path, destination)
      && !(bs_output_check (destination, source.path, error) && bs_source_check_batches (&source, destination, error)))
    return FALSE;
  /* A document's notes are about the table that it was made from, and would be taken for notes on this one. */
  if (bs_table_source_is_used (source.table))
    bs_source_print_notes (&source);

  const BsDecision *problem = bs_decision (source.problem);
  g_autoptr (BsTable) table = bs_table_source_open (source.table, path, problem, error);
  guint columns[BS_MAX_FEATURES];
  BsAppended counts;

  if (!table || !bs_batch_find_inputs (problem, table, columns, error))
    return FALSE;
  if (g_str_equal (destination, "-") && isatty (STDOUT_FILENO))
    {
      g_autoptr (GBytes) csv = bs_classify (problem, table, columns, &counts, &note, NULL, error);

      if (!csv || !show_on_terminal (csv, error))
        return FALSE;
    }
  else if (!bs_classify_write (problem, table, columns, path, destination, &counts, &note, NULL, error))
    return FALSE;
  if (note && counts.n_beyond_limit)
    bs_cli_tell ("%s: %s (--%s %s)", bs_table_get_name (table), note, BS_CENSORED_REMEDY.option,
                 BS_CENSORED_REMEDY.values);
  else if (note)
    bs_cli_tell ("%s: %s", bs_table_get_name (table), note);
  return TRUE;
}

const BsCommand bs_command_classify = {
  "classify",
  N_ ("Add the decision and the posteriors to a new table"),
  "bayescope classify fish.bayes --table new.csv -o sorted.csv",
  run,
};
