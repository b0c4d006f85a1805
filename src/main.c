#include "app/application.h"
#include "cli/cli.h"
#include "io/system.h"

#include <locale.h>
#include <stdio.h>

/* The plain C locale, which is also what a locale that is not installed gives, would turn names and quotation marks
 * into question marks, and makes gettext ignore LANGUAGE. */
static void
set_locale (void)
{
  setlocale (LC_ALL, "");
  if (g_str_equal (setlocale (LC_ALL, NULL), "C"))
    setlocale (LC_ALL, "C.UTF-8");
  gtk_disable_setlocale ();
}

/* Translations lie where they were built, or else beside the program's folder, wherever that was installed. */
static void
bind_translations (void)
{
  g_autofree char *program = g_file_read_link ("/proc/self/exe", NULL);
  g_autofree char *folder = g_path_get_dirname (program ? program : "");
  g_autofree char *sign_of_build = g_build_filename (folder, "..", "meson-info", NULL);
  g_autofree char *built = g_build_filename (folder, "..", "po", NULL);
  g_autofree char *installed = g_build_filename (folder, "..", "share", "locale", NULL);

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
  set_locale ();
  bind_translations ();
  bs_system_survive_size_limit ();
  g_log_set_handler ("GLib", G_LOG_LEVEL_ERROR | G_LOG_FLAG_FATAL, on_fatal, _ ("there is not enough memory"));
  g_log_set_handler (G_LOG_DOMAIN, G_LOG_LEVEL_ERROR | G_LOG_FLAG_FATAL, on_fatal, _ ("there is not enough memory"));

  /* Before GtkApplication, which would need a display and pass the command to another process. */
  int status = bs_cli_run (argv);
  if (status >= 0)
    return status;

  g_autoptr (BsApplication) application = bs_application_new ();
  return g_application_run (G_APPLICATION (application), argc, argv);
}
