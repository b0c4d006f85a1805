#include "system/posix.h"

#include <copyfile.h>
#include <errno.h>
#include <fcntl.h>
#include <limits.h>
#include <mach-o/dyld.h>
#include <unistd.h>

const char bs_system_own_descriptors[] = "/dev/fd";

char *
bs_system_find_program (void)
{
  char path[PATH_MAX];
  guint32 size = sizeof path;

  return _NSGetExecutablePath (path, &size) == 0 ? bs_system_real_path (path) : NULL;
}

void
bs_system_trim_memory (void)
{
}

gpointer
bs_system_try_allocate (gsize size)
{
  return g_try_malloc (size);
}

/* A process sees only its own descriptors. */
char *
bs_system_find_process (const char *folder)
{
  g_autofree char *real = bs_system_real_path (folder);

  return g_strcmp0 (real, bs_system_own_descriptors) == 0 ? g_steal_pointer (&real) : NULL;
}

int
bs_system_copy_attributes (int fd, const char *path)
{
  int old = open (path, O_RDONLY | O_CLOEXEC);

  if (old < 0)
    return errno;
  fcopyfile (old, fd, NULL, COPYFILE_XATTR);

  int cause = fcopyfile (old, fd, NULL, COPYFILE_ACL) == 0 || errno == ENOTSUP ? 0 : errno;
  close (old);
  return cause;
}
