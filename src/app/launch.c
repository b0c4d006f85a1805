#include "app/launch.h"

#include "app/open.h"
#include "io/file.h"
#include "system/system.h"

/* The option that carries a name and the contents for each stream. */
#define STREAMS "streams"
/* A message on the bus holds twice this at the most. With more, the launch keeps its windows to itself. */
#define MAX_HANDED_OVER (32 << 20)

/* The path of the regular file behind a stream, as after "< fish.bayes", or NULL. */
static char *
find_file (const char *stream)
{
  char *path = bs_system_real_path (g_str_equal (stream, "-") ? "/dev/stdin" : stream);

  if (path && !g_file_test (path, G_FILE_TEST_IS_REGULAR))
    g_clear_pointer (&path, g_free);
  return path;
}

gboolean
bs_launch_prepare (GApplication *application, GVariantDict *options, GError **error)
{
  g_auto (GVariantBuilder) files = G_VARIANT_BUILDER_INIT (G_VARIANT_TYPE_BYTESTRING_ARRAY);
  g_auto (GVariantBuilder) streams = G_VARIANT_BUILDER_INIT (G_VARIANT_TYPE ("a(say)"));
  g_auto (GStrv) paths = NULL;
  gsize size = 0;

  if (!g_variant_dict_lookup (options, G_OPTION_REMAINING, "^aay", &paths))
    return TRUE;
  for (char **path = paths; *path; path++)
    {
      gboolean is_stream = g_str_equal (*path, "-") || bs_system_is_descriptor (*path, NULL);
      g_autofree char *file = is_stream ? find_file (*path) : g_strdup (*path);

      if (file)
        {
          g_variant_builder_add (&files, "^ay", file);
          continue;
        }

      g_autofree char *name = bs_file_display_name (*path);
      g_autoptr (GBytes) bytes = bs_file_read (*path, NULL, error);
      if (!bytes)
        return FALSE;
      size += g_bytes_get_size (bytes);
      g_variant_builder_add (&streams, "(s@ay)", name,
                             g_variant_new_from_bytes (G_VARIANT_TYPE_BYTESTRING, bytes, TRUE));
    }
  if (size > MAX_HANDED_OVER)
    g_application_set_flags (application, g_application_get_flags (application) | G_APPLICATION_NON_UNIQUE);
  g_variant_dict_insert_value (options, G_OPTION_REMAINING, g_variant_builder_end (&files));
  g_variant_dict_insert_value (options, STREAMS, g_variant_builder_end (&streams));
  return TRUE;
}

void
bs_launch_open (GApplicationCommandLine *command_line, BsWindow *from)
{
  GVariantDict *options = g_application_command_line_get_options_dict (command_line);
  g_autoptr (GVariantIter) streams = NULL;
  g_auto (GStrv) paths = NULL;
  const char *name;
  GVariant *contents;

  g_variant_dict_lookup (options, G_OPTION_REMAINING, "^aay", &paths);
  for (char **path = paths; path && *path; path++)
    {
      g_autoptr (GFile) file = g_application_command_line_create_file_for_arg (command_line, *path);

      bs_open_file (from, file, command_line);
    }
  g_variant_dict_lookup (options, STREAMS, "a(say)", &streams);
  while (streams && g_variant_iter_loop (streams, "(&s@ay)", &name, &contents))
    {
      g_autoptr (GBytes) bytes = g_variant_get_data_as_bytes (contents);

      bs_open_bytes (from, name, bytes, command_line);
    }
}
