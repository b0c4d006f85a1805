#include "io/system.h"

#include <errno.h>
#include <linux/limits.h>
#include <signal.h>
#include <sys/mman.h>
#include <sys/xattr.h>
#include <unistd.h>

#define HUGE_PAGE_SIZE (2 << 20)
#define MAX_LINKS 40
#define ACL_ATTRIBUTE "system.posix_acl_access"
/* The access control lists of every file system lie under this. */
#define ACL_PREFIX "system."

void
bs_system_survive_size_limit (void)
{
  signal (SIGXFSZ, SIG_IGN);
}

void
bs_system_advise_large (char *block, gsize size)
{
  gsize skip = -(guintptr) block % HUGE_PAGE_SIZE;

  if (size >= skip + HUGE_PAGE_SIZE)
    madvise (block + skip, (size - skip) / HUGE_PAGE_SIZE * HUGE_PAGE_SIZE, MADV_HUGEPAGE);
}

/* The process whose folder of descriptors this is, such as "/proc/12/", or NULL. */
static char *
find_process (const char *folder)
{
  g_autofree char *real = realpath (folder, NULL);

  if (!real || !g_str_has_prefix (real, "/proc/") || !g_str_has_suffix (real, "/fd"))
    return NULL;
  return g_strndup (real, strlen ("/proc/") + strcspn (real + strlen ("/proc/"), "/") + 1);
}

char *
bs_system_follow_links (const char *path)
{
  char *target = g_strdup (path);

  for (guint i = 0; i < MAX_LINKS; i++)
    {
      g_autofree char *link = g_file_read_link (target, NULL), *folder = g_path_get_dirname (target);
      g_autofree char *process = link ? find_process (folder) : NULL;

      if (!link || process)
        break;
      g_free (target);
      target = g_path_is_absolute (link) ? g_strdup (link) : g_build_filename (folder, link, NULL);
    }
  return target;
}

gboolean
bs_system_is_descriptor (const char *path, int *own)
{
  g_autofree char *target = bs_system_follow_links (path);
  g_autofree char *folder = g_path_get_dirname (target), *name = g_path_get_basename (target);
  g_autofree char *process = find_process (folder), *self = find_process ("/proc/self/fd");
  guint64 number;

  if (!process || !g_ascii_string_to_unsigned (name, 10, 0, G_MAXINT, &number, NULL))
    return FALSE;
  if (own)
    *own = g_strcmp0 (process, self) == 0 ? (int) number : -1;
  return TRUE;
}

static gboolean
find_regular (const char *path, int standard, struct stat *status)
{
  return (g_str_equal (path, "-") ? fstat (standard, status) : stat (path, status)) == 0 && S_ISREG (status->st_mode);
}

gboolean
bs_system_same_file (const char *input, const char *output)
{
  struct stat a, b;

  return find_regular (input, STDIN_FILENO, &a) && find_regular (output, STDOUT_FILENO, &b) && a.st_dev == b.st_dev
         && a.st_ino == b.st_ino;
}

static int
copy_attributes (int fd, const char *path)
{
  g_autofree char *names = g_malloc (XATTR_LIST_MAX), *value = g_malloc (XATTR_SIZE_MAX);
  gssize length = listxattr (path, names, XATTR_LIST_MAX);

  if (length < 0)
    return errno == ENOTSUP || errno == ENOSYS ? 0 : errno;

  /* The new file has its folder's default list, which the old one may not have had. */
  fremovexattr (fd, ACL_ATTRIBUTE);
  for (const char *name = names; name < names + length; name += strlen (name) + 1)
    {
      gssize size = getxattr (path, name, value, XATTR_SIZE_MAX);

      if ((size < 0 || fsetxattr (fd, name, value, size, 0) != 0) && g_str_has_prefix (name, ACL_PREFIX))
        return errno;
    }
  return 0;
}

int
bs_system_inherit (int fd, const char *path, const struct stat *old)
{
  gboolean same_group = fchown (fd, old->st_uid, old->st_gid) == 0 || fchown (fd, -1, old->st_gid) == 0;
  int cause = copy_attributes (fd, path);

  /* If the old group cannot be kept, its rights must not pass to another. */
  if (!cause)
    fchmod (fd, old->st_mode & (same_group ? 0777 : 0707));
  return cause;
}
