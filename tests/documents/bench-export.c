/* The whole `bayescope export` process, from its start to the file on disk. */
#include "support/clock.h"

#include <glib/gstdio.h>

static void
run_program (guint run, gpointer words)
{
  int status;

  g_assert_true (g_spawn_sync (NULL, words, NULL, 0, NULL, NULL, NULL, NULL, &status, NULL));
  g_assert_cmpint (status, ==, 0);
}

int
main (void)
{
  static const char *const jobs[][3] = {
    { "export-png", "figure.png", "--scale=1" },
    { "export-png-ten-times-the-pixels", "figure.png", "--scale=3.1623" },
    { "export-svg", "figure.svg", "--scale=1" },
    { "export-pdf", "figure.pdf", "--scale=1" },
  };
  g_autofree char *folder = g_dir_make_tmp ("bayescope-XXXXXX", NULL);

  for (guint i = 0; i < G_N_ELEMENTS (jobs); i++)
    {
      g_autofree char *path = g_build_filename (folder, jobs[i][1], NULL);

      bench (jobs[i][0], 15, run_program,
             (const char *[]){ g_getenv ("BAYESCOPE"), "export", "--example=sea-bass-salmon",
                               "--panels=likelihood,joint,posterior", jobs[i][2], "-o", path, NULL });
      g_unlink (path);
    }
  return g_rmdir (folder);
}
