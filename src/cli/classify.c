#include "io/data/classify.h"
#include "cli/source.h"
#include "io/output.h"

static gboolean
check_table (gpointer path, GError **error)
{
  return *(char **) path || bs_usage_fail (error, _ ("name the table to classify with --table"));
}

static gboolean
run (GOptionContext *context, GStrv *arguments, GError **error)
{
  g_auto (BsSource) source = { 0 };
  g_autofree char *path = NULL, *output = NULL;
  gsize n_unclassified;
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
  if (!bs_classify_is_in_place (path, destination) && !bs_output_check (destination, source.path, error))
    return FALSE;
  /* A document's notes are about the table that it was made from, and would be taken for notes on this one. */
  if (bs_table_source_is_used (source.table))
    bs_source_print_notes (&source);

  const BsDecision *problem = bs_decision (source.problem);
  g_autoptr (BsTable) table = bs_table_source_open (source.table, path, problem->features[0], error);
  g_autoptr (GBytes) csv = table ? bs_classify (problem, table, NULL, &n_unclassified, NULL, error) : NULL;
  if (!csv || !bs_classify_write (table, path, csv, destination, NULL, error))
    return FALSE;

  g_autofree char *note = bs_classify_describe_unclassified (n_unclassified);
  if (note)
    g_printerr ("bayescope: %s: %s\n", bs_table_get_name (table), note);
  return TRUE;
}

const BsCommand bs_command_classify = {
  "classify",
  N_ ("Add the decision and the posteriors to a new table"),
  "bayescope classify fish.bayes --table new.csv -o sorted.csv",
  run,
};
