#include "app/settings.h"

#define GROUP "Bayescope"
#define MAX_RECENT 10

char *
bs_state_path (const char *name)
{
  return g_build_filename (g_get_user_state_dir (), "bayescope", name, NULL);
}

static GKeyFile *
load (void)
{
  g_autofree char *path = bs_state_path ("settings.ini");
  GKeyFile *keys = g_key_file_new ();

  g_key_file_load_from_file (keys, path, G_KEY_FILE_NONE, NULL);
  return keys;
}

/* Nothing here is the user's work, so a folder that cannot be written only makes the application forget. */
static void
store (GKeyFile *keys)
{
  g_autofree char *folder = bs_state_path (NULL), *path = bs_state_path ("settings.ini");
  g_autofree char *text = g_key_file_to_data (keys, NULL, NULL);

  g_mkdir_with_parents (folder, 0700);
  g_file_set_contents_full (path, text, -1, G_FILE_SET_CONTENTS_NONE, 0600, NULL);
}

double
bs_settings_get (const char *key, double usual, double low, double high)
{
  g_autoptr (GKeyFile) keys = load ();
  g_autoptr (GError) error = NULL;
  double value = g_key_file_get_double (keys, GROUP, key, &error);

  return !error && value >= low && value <= high ? value : usual;
}

void
bs_settings_set (const char *key, ...)
{
  g_autoptr (GKeyFile) keys = load ();
  va_list arguments;

  va_start (arguments, key);
  for (; key; key = va_arg (arguments, const char *))
    g_key_file_set_double (keys, GROUP, key, va_arg (arguments, double));
  va_end (arguments);
  store (keys);
}

GStrv
bs_settings_get_recent (void)
{
  g_autoptr (GKeyFile) keys = load ();
  GStrv uris = g_key_file_get_string_list (keys, GROUP, "recent", NULL, NULL);

  return uris ? uris : g_new0 (char *, 1);
}

void
bs_settings_set_recent (GFile *file, gboolean listed)
{
  g_autoptr (GKeyFile) keys = load ();
  g_auto (GStrv) old = bs_settings_get_recent ();
  g_autofree char *uri = file ? g_file_get_uri (file) : NULL;
  const char *uris[MAX_RECENT] = { uri };
  guint n = uri && listed;

  for (guint i = 0; uri && old[i] && n < MAX_RECENT; i++)
    if (!g_str_equal (old[i], uri))
      uris[n++] = old[i];
  g_key_file_set_string_list (keys, GROUP, "recent", uris, n);
  store (keys);
}
