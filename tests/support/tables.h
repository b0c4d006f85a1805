/* Problems from tables, made as a command makes them. */
#pragma once

#include "cli/table-source.h"
#include "io/table/table.h"
#include "support/drive.h"

#include <glib/gstdio.h>

static inline BsTable *
table_from_text (const char *text)
{
  g_autoptr (GBytes) bytes = g_bytes_new (text, strlen (text));
  g_autoptr (GError) error = NULL;
  BsTable *table = bs_table_open (bytes, "t.csv", NULL, NULL, &error);

  g_assert_no_error (error);
  return table;
}

static inline BsProblem *
load_file (const char *path, const char *options, BsView *view, GError **error)
{
  g_autoptr (GOptionContext) context = g_option_context_new (NULL);
  BsTableSource *source = bs_table_source_new (context);
  g_autofree char *line = g_strconcat ("solve ", options, NULL);
  g_auto (GStrv) words = g_strsplit (line, " ", -1);
  BsProblem *problem =
      g_option_context_parse_strv (context, &words, error) ? bs_table_source_load (source, path, view, error) : NULL;

  bs_table_source_free (source);
  return problem;
}

static inline BsProblem *
load_text (const char *text, const char *options, BsView *view, GError **error)
{
  g_autofree char *path = NULL;

  g_close (g_file_open_tmp ("table-XXXXXX.csv", &path, NULL), NULL);
  g_assert_true (g_file_set_contents_full (path, text, -1, G_FILE_SET_CONTENTS_NONE, 0600, NULL));

  BsProblem *problem = load_file (path, options, view, error);
  g_unlink (path);
  return problem;
}

static inline BsDocument *
document_from_table (const char *text, const char *options)
{
  g_autoptr (GError) error = NULL;
  BsView view;
  g_autoptr (BsProblem) problem = load_text (text, options, &view, &error);

  g_assert_no_error (error);
  return bs_document_new (problem, &view);
}
