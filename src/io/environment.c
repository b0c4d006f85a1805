#include "io/environment.h"

/* The values that were there before, which may be NULL, by name. */
static GHashTable *before;

void
bs_environment_lend (const char *name, const char *value)
{
  if (!before)
    before = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, g_free);
  if (!g_hash_table_contains (before, name))
    g_hash_table_insert (before, g_strdup (name), g_strdup (g_getenv (name)));
  g_setenv (name, value, TRUE);
}

gboolean
bs_environment_use_bundle (const char *prefix)
{
  g_autofree char *share = g_build_filename (prefix, "share", NULL);
  g_autofree char *own = g_build_filename (share, "bayescope", NULL);
  g_autofree char *fonts = g_build_filename (own, "fonts.conf", NULL);
  g_autofree char *loaders = g_build_filename (own, "loaders.cache", NULL);

  if (!g_file_test (fonts, G_FILE_TEST_EXISTS))
    return FALSE;
  bs_environment_lend ("FONTCONFIG_FILE", fonts);
  /* The system's own plug-ins are built for other versions of the libraries. */
  if (!BS_ON_WINDOWS)
    {
      const char *others = g_getenv ("XDG_DATA_DIRS");
      g_autofree char *data = g_strconcat (share, ":", others ? others : "/usr/local/share:/usr/share", NULL);

      bs_environment_lend ("XDG_DATA_DIRS", data);
      bs_environment_lend ("GDK_PIXBUF_MODULE_FILE", loaders);
      bs_environment_lend ("GIO_MODULE_DIR", own);
      bs_environment_lend ("GTK_EXE_PREFIX", own);
    }
  return TRUE;
}

static void
restore (gpointer name, gpointer value, gpointer unused)
{
  if (value)
    g_setenv (name, value, TRUE);
  else
    g_unsetenv (name);
}

void
bs_environment_restore (void)
{
  if (before)
    g_hash_table_foreach (before, restore, NULL);
  g_clear_pointer (&before, g_hash_table_unref);
}
