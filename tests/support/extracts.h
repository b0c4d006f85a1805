/* What is taken out of a table, in a few words. */
#pragma once

#include "cli/cli.h"
#include "io/table/extract.h"

/* Such as "refused t.csv: …". */
static inline char *
describe_refusal (const GError *error)
{
  g_autofree char *message = bs_cli_describe (error);

  return g_strconcat (error->code == BS_ERROR_AMBIGUOUS ? "ambiguous " : "refused ", message, NULL);
}

/* Such as "label:1 2|label:3 dropped 4", and then the warnings. */
static inline char *
describe_extract (const BsTable *table, const BsSelection *selection)
{
  g_autoptr (GError) error = NULL;
  g_autoptr (BsExtract) extract = bs_table_extract (table, selection, NULL, &error);

  if (!extract)
    return describe_refusal (error);

  GString *result = g_string_new (NULL);
  for (guint i = 0; i < extract->n_groups; i++)
    {
      g_string_append_printf (result, "%s%s:", i ? "|" : "", extract->labels ? extract->labels[i] : "");
      for (gsize row = 0; row < extract->rows[i]->n_rows; row++)
        g_string_append_printf (result, "%s%.10g", row ? " " : "", extract->rows[i]->values[row]);
    }
  if (extract->n_dropped)
    g_string_append_printf (result, " dropped %s", extract->dropped_lines);
  for (guint i = 0; extract->warnings[i]; i++)
    g_string_append_printf (result, " %s", extract->warnings[i]);
  return g_string_free (result, FALSE);
}

/* The same of a file's column, by the classes in `label` unless that is NULL. */
static inline char *
describe_file (GBytes *bytes, const BsTableOptions *options, const char *label, const char *feature,
               const char *const *only)
{
  g_autoptr (GError) error = NULL;
  g_autoptr (BsTable) table = bs_table_open (bytes, "t.csv", options, NULL, &error);
  guint column;
  BsSelection selection = { &column, 1, FALSE, label != NULL, 0, only };

  if (!table || !bs_table_find_column (table, feature, &column, &error)
      || (label && !bs_table_find_column (table, label, &selection.label, &error)))
    return describe_refusal (error);
  return describe_extract (table, &selection);
}

/* Takes `got`. */
static inline void
assert_matches (char *got, const char *pattern)
{
  if (!g_pattern_match_simple (pattern, got))
    g_error ("got %.600s, not %s", got, pattern);
  g_free (got);
}
