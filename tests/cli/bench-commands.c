/* Whole processes: each kind of problem at the usual size and ten times that, each use of a table on few rows and on
 * many, each kind of figure, and a million rows. */
#include "support/clock.h"
#include "support/features.h"
#include "support/sizes.h"
#include "support/workbooks.h"

#define RUNS 5
#define MILLION 1000000

static void
run_program (guint run, gpointer words)
{
  int status;

  g_assert_true (g_spawn_sync (NULL, words, NULL, G_SPAWN_STDOUT_TO_DEV_NULL | G_SPAWN_STDERR_TO_DEV_NULL, NULL, NULL,
                               NULL, NULL, &status, NULL));
  g_assert_cmpint (status, ==, 0);
}

/* `command` and `options` are words between spaces. */
static void
time_command (const char *what, const char *command, const char *options)
{
  g_autofree char *job = g_strdup_printf ("%.*s, %s", (int) strcspn (command, " "), command, what);
  g_autofree char *line = g_strjoin (" ", "bayescope", command, options, NULL);
  g_auto (GStrv) words = g_strsplit (line, " ", -1);

  g_free (words[0]);
  words[0] = g_strdup (g_getenv ("BAYESCOPE"));
  bench (job, RUNS, run_program, words);
}

static void
time_documents (void)
{
  for (guint i = 0; i < N_SIZED_PROBLEMS; i++)
    {
      g_autofree char *name = NULL, *text = sized_problem (i, &name);

      g_assert_true (g_file_set_contents ("problem.bayes", text, -1, NULL));
      time_command (name, "solve --json", "problem.bayes");
      time_command (name, "save", "problem.bayes");
      time_command (name, "export -o figure.png", "problem.bayes");
    }
}

static void
time_features (guint n_rows)
{
  g_autofree char *text = feature_table_new (n_rows), *sheet = g_strdup_printf ("a workbook, %u rows", n_rows);
  g_autoptr (GBytes) workbook = workbook_from_csv (text, NULL);

  g_assert_true (g_file_set_contents ("rows.csv", text, -1, NULL));
  g_assert_true (
      g_file_set_contents ("rows.xlsx", g_bytes_get_data (workbook, NULL), (gssize) g_bytes_get_size (workbook), NULL));
  for (guint i = 0; i < G_N_ELEMENTS (features); i++)
    {
      g_autofree char *name = g_strdup_printf ("%s, %u rows", features[i].what, n_rows);

      time_command (name, "solve rows.csv", features[i].options);
      time_command (name, "export rows.csv -o figure.png", features[i].options);
    }
  time_command (sheet, "solve rows.xlsx", features[0].options);
  time_command (sheet, "classify rows.csv --table rows.xlsx", features[0].options);
}

static void
time_figures (void)
{
  static const char *const figures[][2] = {
    { "three panels as PNG", "--example=sea-bass-salmon --panels=joint,posterior,error -o figure.png" },
    { "three panels as SVG", "--example=sea-bass-salmon --panels=joint,posterior,error -o figure.svg" },
    { "three panels as PDF", "--example=sea-bass-salmon --panels=joint,posterior,error -o figure.pdf" },
    { "a sweep as HTML", "--example=sea-bass-salmon --vary=salmon.mean=9:12 -o figure.html" },
    { "a sweep as GIF", "--example=sea-bass-salmon --vary=salmon.mean=9:12 -o figure.gif" },
    { "a lesson as HTML", "--example=lesson-decisions -o figure.html" },
    { "a lesson as PDF", "--example=lesson-decisions -o figure.pdf" },
  };

  for (guint i = 0; i < G_N_ELEMENTS (figures); i++)
    {
      g_autofree char *large = g_strconcat (figures[i][0], ", 2400x1600", NULL);

      time_command (figures[i][0], "export --size=1200x800", figures[i][1]);
      time_command (large, "export --size=2400x1600", figures[i][1]);
    }
}

/* The columns are `label` and `x`. The classes are normal, with means 1 apart. */
static void
time_million (guint n_classes)
{
  g_autoptr (GRand) random = g_rand_new_with_seed (1);
  g_autoptr (GString) text = g_string_new ("label,x\n");
  g_autofree char *name = g_strdup_printf ("a million rows of %u classes", n_classes);

  for (guint row = 0; row < MILLION; row++)
    {
      int k = g_rand_int_range (random, 0, (int) n_classes);

      g_string_append_printf (text, "%c,%.6f\n", 'a' + k, k + gsl_cdf_ugaussian_Pinv (g_rand_double (random)));
    }
  g_assert_true (g_file_set_contents ("rows.csv", text->str, -1, NULL));
  time_command (name, "solve rows.csv", "--class label --feature x");
  time_command (name, "save rows.csv", "--class label --feature x");
  time_command (name, "classify rows.csv --table rows.csv", "--class label --feature x");
}

int
main (void)
{
  g_autofree char *folder = g_dir_make_tmp ("bayescope-XXXXXX", NULL);
  g_autoptr (GDir) files = NULL;

  g_assert_cmpint (g_chdir (folder), ==, 0);
  time_documents ();
  for (guint i = 0; i < G_N_ELEMENTS (feature_sizes); i++)
    time_features (feature_sizes[i]);
  time_figures ();
  time_million (2);
  time_million (3);
  files = g_dir_open (folder, 0, NULL);
  for (const char *name; (name = g_dir_read_name (files));)
    g_unlink (name);
  return g_rmdir (folder);
}
