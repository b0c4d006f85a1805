#include "cli/source.h"

#include "cli/adjustments.h"
#include "io/document-json.h"
#include "io/examples.h"
#include "io/file.h"
#include "io/output.h"
#include "model/lesson.h"
#include "system/system.h"

gboolean
bs_source_take (BsSource *self, BsProblem *problem)
{
  if (!problem)
    return FALSE;
  bs_problem_unref (self->problem);
  self->problem = problem;
  return TRUE;
}

gboolean
bs_source_for_each_step (BsSource *self, BsSourceFunc func, gconstpointer data, GError **error)
{
  guint n = MAX (bs_lesson_count (self->problem), 1);

  for (guint i = 0; i < n; i++)
    {
      if (!func (self, data, error))
        {
          if (n > 1)
            g_prefix_error (error, _ ("step %u: "), i + 1);
          return FALSE;
        }
      bs_source_take (self, bs_lesson_turn (self->problem, &self->view, (i + 1) % n));
    }
  return TRUE;
}

/* Any other document counts as a lesson of one step. */
static gboolean
choose_step (BsSource *self, const char *text, GError **error)
{
  guint n = MAX (bs_lesson_count (self->problem), 1);
  guint64 number = 1;

  if (text && !g_ascii_string_to_unsigned (text, 10, 1, n, &number, NULL))
    return self->problem->steps
               ? bs_usage_fail (error, _ ("--step takes a number from 1 to %u here, not “%s”"), n, text)
               : bs_usage_fail (error, _ ("--step is for lessons, and this source has no steps"));
  if (n == 1 || (self->every_step && !text))
    return TRUE;
  self->steps_left_out = TRUE;
  bs_source_take (self, bs_lesson_turn (self->problem, &self->view, number - 1));
  return bs_source_take (self, bs_lesson_keep_one (self->problem, &self->view));
}

static BsProblem *
read_file (BsSource *self, const char *path, GError **error)
{
  g_autofree char *name = bs_file_display_name (path);

  if (bs_table_source_is_used (self->table) && !g_str_has_suffix (path, ".bayes"))
    return bs_table_source_load (self->table, path, &self->view, error);

  g_autoptr (GBytes) bytes = bs_file_read (path, NULL, error);
  if (!bytes)
    return NULL;
  if (bs_table_source_is_used (self->table))
    bs_usage_fail (error, _ ("%s is a document, and the options that choose columns are for tables"), name);
  else if (bs_is_document (path, bytes) || g_bytes_get_size (bytes) == 0)
    return bs_document_read (bytes, name, &self->view, error);
  else
    bs_usage_fail (error,
                   _ ("%s is not a document; if it is a table, choose its columns with --class and --feature, with "
                      "--observations, or with --response and --feature"),
                   name);
  return NULL;
}

gboolean
bs_source_load (BsSource *self, GOptionContext *context, const GOptionEntry *entries, GStrv *arguments,
                gboolean (*check) (gpointer data, GError **error), gpointer data, GError **error)
{
  g_auto (BsAdjustments) options = { 0 };
  g_autofree char *example = NULL, *step = NULL;
  g_auto (GStrv) paths = NULL;
  const GOptionEntry own[] = {
    { "example", 0, 0, G_OPTION_ARG_STRING, &example, _ ("Take a bundled example as the source"), "NAME" },
    { "step", 0, 0, G_OPTION_ARG_STRING, &step, _ ("Take one step of a lesson"), "N" },
    { G_OPTION_REMAINING, 0, 0, G_OPTION_ARG_FILENAME_ARRAY, &paths },
    G_OPTION_ENTRY_NULL,
  };

  self->table = bs_table_source_new (context);
  self->batches = g_ptr_array_new_with_free_func (g_free);
  g_option_context_add_main_entries (context, entries, NULL);
  g_option_context_add_main_entries (context, own, NULL);
  bs_adjustments_add_options (&options, context);
  if (!g_option_context_parse_strv (context, arguments, error) || (check && !check (data, error)))
    return FALSE;
  if ((paths ? g_strv_length (paths) : 0) + (example != NULL) != 1)
    return bs_usage_fail (error, _ ("give one source: a document, a table, “-” or --example NAME"));
  if (example && bs_table_source_is_used (self->table))
    return bs_usage_fail (error, _ ("%s is a document, and the options that choose columns are for tables"), example);

  /* Rmath prints its warnings with printf. Results go out through a BsOutput, which does not use this stream. */
  bs_system_divert_printf ();
  self->was_set = options.settings != NULL;
  self->path = paths ? g_strdup (paths[0]) : NULL;
  self->problem = example ? bs_example_load (example, &self->view, error) : read_file (self, paths[0], error);
  return self->problem && choose_step (self, step, error)
         && bs_source_for_each_step (self, bs_source_adjust, &options, error);
}

gboolean
bs_source_check_batches (const BsSource *self, const char *output, GError **error)
{
  for (guint i = 0; i < self->batches->len; i++)
    if (!bs_output_check (output, self->batches->pdata[i], error))
      return FALSE;
  return TRUE;
}

void
bs_source_print_notes (const BsSource *self)
{
  for (GStrv note = self->problem->notes; note && *note; note++)
    bs_cli_tell ("%s", *note);
}

void
bs_source_clear (BsSource *self)
{
  g_clear_pointer (&self->problem, bs_problem_unref);
  g_clear_pointer (&self->path, g_free);
  g_clear_pointer (&self->batches, g_ptr_array_unref);
  g_clear_pointer (&self->table, bs_table_source_free);
}

gboolean
bs_source_parse_points (const BsSource *self, GStrv texts, double **points, guint *n_points, GError **error)
{
  const BsKind *kind = self->problem->kind;

  *n_points = texts ? g_strv_length (texts) : 0;
  *points = g_new0 (double, (gsize) *n_points *BS_MAX_FEATURES);
  for (gsize i = 0; i < *n_points; i++)
    {
      double *x = *points + i * BS_MAX_FEATURES;

      if (!kind->parse_point (self->problem, texts[i], x, NULL)
          && !kind->parse_point (self->problem, bs_example_translate (texts[i]), x, error))
        {
          g_prefix_error (error, "--at: ");
          return FALSE;
        }
    }
  return TRUE;
}
