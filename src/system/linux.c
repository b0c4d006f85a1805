#include "system/posix.h"

#include <errno.h>
#include <linux/limits.h>
#include <malloc.h>
#include <sys/mman.h>
#include <sys/xattr.h>

#define HUGE_PAGE_SIZE (2 << 20)
#define ACL_ATTRIBUTE "system.posix_acl_access"
/* The access control lists of every file system lie under this. */
#define ACL_PREFIX "system."

const char bs_system_own_descriptors[] = "/proc/self/fd";

char *
bs_system_find_program (void)
{
  return g_file_read_link ("/proc/self/exe", NULL);
}

void
bs_system_trim_memory (void)
{
#ifdef __GLIBC__
  malloc_trim (0);
#endif
}

gpointer
bs_system_try_allocate (gsize size)
{
  /* A last page that would be more than half empty is left to small ones. */
  gsize huge = (size + HUGE_PAGE_SIZE / 2) / HUGE_PAGE_SIZE * HUGE_PAGE_SIZE;
  gpointer block;

  if (!huge || posix_memalign (&block, HUGE_PAGE_SIZE, MAX (size, huge)) != 0)
    return g_try_malloc (size);
  madvise (block, huge, MADV_HUGEPAGE);
  return block;
}

char *
bs_system_find_process (const char *folder)
{
  g_autofree char *real = realpath (folder, NULL);

  if (!real || !g_str_has_prefix (real, "/proc/") || !g_str_has_suffix (real, "/fd"))
    return NULL;
  return g_strndup (real, strlen ("/proc/") + strcspn (real + strlen ("/proc/"), "/") + 1);
}

int
bs_system_copy_attributes (int fd, const char *path)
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
