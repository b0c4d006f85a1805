#include "app/application.h"
#include "cli/cli.h"

#include <locale.h>

/* Translations lie where they were built, or else beside the program's folder, wherever that was installed. */
static void
bind_translations (void)
{
  g_autofree char *program = g_file_read_link ("/proc/self/exe", NULL);
  g_autofree char *folder = g_path_get_dirname (program ? program : "");
  g_autofree char *built = g_build_filename (folder, "..", "po", NULL);
  g_autofree char *installed = g_build_filename (folder, "..", "share", "locale", NULL);

  bindtextdomain (GETTEXT_PACKAGE, g_file_test (built, G_FILE_TEST_IS_DIR) ? built : installed);
  bind_textdomain_codeset (GETTEXT_PACKAGE, "UTF-8");
  textdomain (GETTEXT_PACKAGE);
}

int
main (int argc, char **argv)
{
  setlocale (LC_ALL, "");
  bind_translations ();

  /* Before GtkApplication, which would need a display and pass the command to another process. */
  int status = bs_cli_run (argv);
  if (status >= 0)
    return status;

  g_autoptr (BsApplication) application = bs_application_new ();
  return g_application_run (G_APPLICATION (application), argc, argv);
}
