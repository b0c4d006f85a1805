#include "system/posix.h"

#include <errno.h>
#include <fcntl.h>
#include <locale.h>
#include <signal.h>
#include <sys/file.h>
#include <unistd.h>

#define MAX_LINKS 40

const int bs_system_open_flags = O_CLOEXEC;

static void
set_locale (void)
{
  setlocale (LC_ALL, "");
  /* The plain C locale, which is also what a locale that is not installed gives, would turn names and quotation marks
   * into question marks. */
  if (g_str_equal (setlocale (LC_ALL, NULL), "C"))
    setlocale (LC_ALL, "C.UTF-8");
  /* Since 2.39, glibc ignores LANGUAGE under that one too. It finds the same locale by a name with any territory. */
  if (g_str_has_prefix (setlocale (LC_MESSAGES, NULL), "C."))
    setlocale (LC_MESSAGES, "C_ZZ.UTF-8");
}

char **
bs_system_start (char **argv)
{
  set_locale ();
  /* A write past the limit on a file's size is to fail, and not to end the process. */
  signal (SIGXFSZ, SIG_IGN);
  return argv;
}

void
bs_system_divert_printf (void)
{
  stdout = stderr;
}

char *
bs_system_real_path (const char *path)
{
  return realpath (path, NULL);
}

char *
bs_system_follow_links (const char *path)
{
  char *target = g_strdup (path);

  for (guint i = 0; i < MAX_LINKS; i++)
    {
      g_autofree char *link = g_file_read_link (target, NULL), *folder = g_path_get_dirname (target);
      g_autofree char *process = link ? bs_system_find_process (folder) : NULL;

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
  g_autofree char *process = bs_system_find_process (folder),
                  *self = bs_system_find_process (bs_system_own_descriptors);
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

int
bs_system_inherit (int fd, const char *path, const GStatBuf *old)
{
  gboolean same_group = fchown (fd, old->st_uid, old->st_gid) == 0 || fchown (fd, -1, old->st_gid) == 0;
  int cause = bs_system_copy_attributes (fd, path);

  /* If the old group cannot be kept, its rights must not pass to another. */
  if (!cause)
    fchmod (fd, old->st_mode & (same_group ? 0777 : 0707));
  return cause;
}

int
bs_system_lock (const char *path)
{
  int fd = open (path, O_RDWR | O_CREAT | O_CLOEXEC, 0600);

  if (fd < 0 || flock (fd, LOCK_EX | LOCK_NB) == 0)
    return fd;
  close (fd);
  return -1;
}
