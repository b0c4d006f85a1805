/* Whole `solve`, `save` and `export` processes for each kind of problem, at the usual size and ten times that. */
#include "support/clock.h"
#include "support/sizes.h"

#include <glib/gstdio.h>

static void
run_program (guint run, gpointer words)
{
  int status;

  g_assert_true (g_spawn_sync (NULL, words, NULL, G_SPAWN_STDOUT_TO_DEV_NULL, NULL, NULL, NULL, NULL, &status, NULL));
  g_assert_cmpint (status, ==, 0);
}

static void
time_command (const char *what, const char *command, const char *const *arguments)
{
  g_autofree char *job = g_strdup_printf ("%s, %s", command, what);
  const char *words[8] = { g_getenv ("BAYESCOPE"), command };

  for (guint i = 0; arguments[i]; i++)
    words[i + 2] = arguments[i];
  bench (job, 11, run_program, words);
}

int
main (void)
{
  static const char *const figures[][3] = {
    { "three panels as PNG", "figure.png", "--scale=1" },
    { "three panels as PNG, ten times the pixels", "figure.png", "--scale=3.1623" },
    { "three panels as SVG", "figure.svg", "--scale=1" },
    { "three panels as PDF", "figure.pdf", "--scale=1" },
  };
  g_autofree char *folder = g_dir_make_tmp ("bayescope-XXXXXX", NULL);

  g_assert_cmpint (g_chdir (folder), ==, 0);
  for (guint i = 0; i < N_SIZED_PROBLEMS; i++)
    {
      g_autofree char *name = NULL, *text = sized_problem (i, &name);

      g_assert_true (g_file_set_contents ("problem.bayes", text, -1, NULL));
      time_command (name, "solve", (const char *[]){ "problem.bayes", "--json", NULL });
      time_command (name, "save", (const char *[]){ "problem.bayes", NULL });
      time_command (name, "export", (const char *[]){ "problem.bayes", "-o", "figure.png", NULL });
    }
  g_unlink ("problem.bayes");
  for (guint i = 0; i < G_N_ELEMENTS (figures); i++)
    {
      time_command (figures[i][0], "export",
                    (const char *[]){ "--example=sea-bass-salmon", "--panels=joint,posterior,error", figures[i][2],
                                      "-o", figures[i][1], NULL });
      g_unlink (figures[i][1]);
    }
  return g_rmdir (folder);
}
