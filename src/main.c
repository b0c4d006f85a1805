#include "app/entry.h"
#include "cli/cli.h"
#include "io/environment.h"
#include "system/system.h"

#include <stdio.h>

/* The folder above the program's own: the build folder, or wherever it was installed. */
static char *
find_prefix (void)
{
  g_autofree char *program = bs_system_find_program ();
  g_autofree char *folder = g_path_get_dirname (program ? program : "/usr/bin/bayescope");

  return g_path_get_dirname (folder);
}

/* The path of a part of the program, from where it lies in a build folder and where it lies once installed. */
static char *
find_part (const char *prefix, const char *built, const char *installed)
{
  g_autofree char *sign_of_build = g_build_filename (prefix, "meson-info", NULL);

  return g_build_filename (prefix, g_file_test (sign_of_build, G_FILE_TEST_IS_DIR) ? built : installed, NULL);
}

static void
bind_translations (const char *prefix)
{
  g_autofree char *folder = find_part (prefix, "po", "share/locale");

  bindtextdomain (GETTEXT_PACKAGE, folder);
  bind_textdomain_codeset (GETTEXT_PACKAGE, "UTF-8");
  textdomain (GETTEXT_PACKAGE);
}

static int
run_windows (const char *prefix, int argc, char **argv)
{
  g_autofree char *path = find_part (prefix, "src/window." G_MODULE_SUFFIX, "lib/bayescope/window." G_MODULE_SUFFIX);
  GModule *module = g_module_open (path, G_MODULE_BIND_LAZY);
  BsEntry *entry;

  if (module && g_module_symbol (module, BS_ENTRY_NAME, (gpointer *) &entry))
    return entry (prefix, argc, argv);
  bs_cli_tell (_ ("the window cannot be loaded: %s"), g_module_error ());
  return EXIT_FAILURE;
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
  bind_translations (prefix);
  g_log_set_handler ("GLib", G_LOG_LEVEL_ERROR | G_LOG_FLAG_FATAL, on_fatal, _ ("there is not enough memory"));
  g_log_set_handler (G_LOG_DOMAIN, G_LOG_LEVEL_ERROR | G_LOG_FLAG_FATAL, on_fatal, _ ("there is not enough memory"));

  if (bs_cli_wants_window (argv))
    return run_windows (prefix, argc, argv);
  bs_environment_use_bundle (prefix);
  return bs_cli_run (argv);
}
