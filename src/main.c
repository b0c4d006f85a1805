#include "app/application.h"
#include "app/environment.h"
#include "cli/cli.h"
#include "io/system.h"

#include <stdio.h>

/* The folder above the program's own: the build folder, or wherever it was installed. */
static char *
find_prefix (void)
{
  g_autofree char *program = bs_system_find_program ();
  g_autofree char *folder = g_path_get_dirname (program ? program : "/usr/bin/bayescope");

  return g_path_get_dirname (folder);
}

static void
bind_translations (const char *prefix)
{
  g_autofree char *sign_of_build = g_build_filename (prefix, "meson-info", NULL);
  g_autofree char *built = g_build_filename (prefix, "po", NULL);
  g_autofree char *installed = g_build_filename (prefix, "share", "locale", NULL);

  bindtextdomain (GETTEXT_PACKAGE, g_file_test (sign_of_build, G_FILE_TEST_IS_DIR) ? built : installed);
  bind_textdomain_codeset (GETTEXT_PACKAGE, "UTF-8");
  textdomain (GETTEXT_PACKAGE);
}

/* GLib gives up when it gets no memory, or no thread for want of it. That is a failure like any other, not a crash. */
static void
on_fatal (const char *domain, GLogLevelFlags level, const char *message, gpointer words)
{
  if (strstr (message, "failed to allocate") || strstr (message, "creating thread"))
    {
      fprintf (stderr, "bayescope: %s\n", (const char *) words);
      _Exit (EXIT_FAILURE);
    }
  g_log_default_handler (domain, level, message, NULL);
}

int
main (int argc, char **argv)
{
  g_autofree char *prefix = find_prefix ();

  argv = bs_system_start (argv);
  gtk_disable_setlocale ();
  bind_translations (prefix);
  bs_environment_use_bundle (prefix);
  g_log_set_handler ("GLib", G_LOG_LEVEL_ERROR | G_LOG_FLAG_FATAL, on_fatal, _ ("there is not enough memory"));
  g_log_set_handler (G_LOG_DOMAIN, G_LOG_LEVEL_ERROR | G_LOG_FLAG_FATAL, on_fatal, _ ("there is not enough memory"));

  /* Before GtkApplication, which would need a display and pass the command to another process. */
  int status = bs_cli_run (argv);
  if (status >= 0)
    return status;

  g_autoptr (BsApplication) application = bs_application_new ();
  return g_application_run (G_APPLICATION (application), argc, argv);
}
