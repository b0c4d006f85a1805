#include "app/origin.h"

#include "math/base.h"
#include "system/system.h"

BsOrigin
bs_origin_query (GFile *file)
{
  g_autofree char *path = bs_system_real_path (g_file_peek_path (file));
  g_autoptr (GFileInfo) info = g_file_query_info (file, "unix::inode,standard::size,time::*", 0, NULL, NULL);

  if (!path || !info)
    return (BsOrigin){ g_object_ref (file) };
  return (BsOrigin){ g_file_new_for_path (path),
                     g_strdup_printf ("%" G_GUINT64_FORMAT " %" G_GOFFSET_FORMAT " %" G_GUINT64_FORMAT ".%09u",
                                      g_file_info_get_attribute_uint64 (info, G_FILE_ATTRIBUTE_UNIX_INODE),
                                      g_file_info_get_size (info),
                                      g_file_info_get_attribute_uint64 (info, G_FILE_ATTRIBUTE_TIME_MODIFIED),
                                      g_file_info_get_attribute_uint32 (info, G_FILE_ATTRIBUTE_TIME_MODIFIED_NSEC)) };
}

void
bs_origin_set (BsOrigin *self, const BsOrigin *other)
{
  GFile *file = other ? other->file : NULL;
  char *stamp = other ? g_strdup (other->stamp) : NULL;

  g_set_object (&self->file, file);
  g_free (self->stamp);
  self->stamp = stamp;
}

void
bs_origin_clear (BsOrigin *self)
{
  bs_origin_set (self, NULL);
}

gboolean
bs_origin_same_file (const BsOrigin *a, const BsOrigin *b)
{
  return a->file && b->file && g_file_equal (a->file, b->file);
}

char *
bs_file_short_name (GFile *file)
{
  g_autofree char *name = g_file_get_basename (file);

  return g_filename_display_name (name ? name : "");
}

char *
bs_file_short_folder (GFile *file)
{
  g_autoptr (GFile) folder = g_file_get_parent (file), home = g_file_new_for_path (g_get_home_dir ());

  if (!folder || g_file_equal (folder, home))
    return g_strdup (folder ? "~" : "");

  g_autofree char *inside = g_file_get_relative_path (home, folder);
  g_autofree char *path = inside ? g_build_filename ("~", inside, NULL) : g_file_get_parse_name (folder);
  return g_filename_display_name (path);
}

gboolean
bs_file_check_local (GFile *file, GError **error)
{
  g_autofree char *name = g_file_get_parse_name (file);

  return g_file_peek_path (file) || bs_fail (error, _ ("%s: Only files on this computer can be used."), name);
}
