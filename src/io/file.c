#include "io/file.h"

#include <errno.h>
#include <fcntl.h>
#include <glib/gstdio.h>
#include <sys/mman.h>
#include <sys/stat.h>
#include <unistd.h>

#define READ_STEP (8 << 20)
#define MIN_MAPPED_SIZE (1 << 20)
#define MAX_LINKS 40

char *
bs_file_display_name (const char *path)
{
  return g_str_equal (path, "-") ? g_strdup (_ ("standard input")) : g_filename_display_name (path);
}

gpointer
bs_buffer_new (gsize size)
{
  char *buffer = g_malloc (MAX (size, 1));
  gsize huge = 2 << 20, skip = -(guintptr) buffer % huge;

  if (size >= skip + huge)
    madvise (buffer + skip, (size - skip) / huge * huge, MADV_HUGEPAGE);
  return buffer;
}

/* Returns 0 or an errno value. */
static int
read_all (int fd, GCancellable *cancellable, GBytes **bytes)
{
  struct stat status;

  if (fstat (fd, &status) != 0)
    return errno;
  if (status.st_size > BS_MAX_FILE_SIZE)
    return EFBIG;

  /* The spare byte lets the read that finds the end go ahead without growing the buffer. */
  gsize capacity = MAX (status.st_size + 1, 4096), size = 0;
  g_autofree char *data = bs_buffer_new (capacity);
  for (gssize got = -1; got != 0;)
    {
      if (g_cancellable_is_cancelled (cancellable))
        return ECANCELED;
      if (size > BS_MAX_FILE_SIZE)
        return EFBIG;
      if (size == capacity)
        {
          capacity = MIN (2 * capacity, (gsize) BS_MAX_FILE_SIZE + 1);
          data = g_realloc (data, capacity);
        }
      got = read (fd, data + size, MIN (capacity - size, READ_STEP));
      if (got < 0 && errno != EINTR)
        return errno;
      size += MAX (got, 0);
    }
  *bytes = g_bytes_new_take (g_steal_pointer (&data), size);
  return 0;
}

GBytes *
bs_file_read (const char *path, GCancellable *cancellable, GError **error)
{
  g_autofree char *name = bs_file_display_name (path);
  gboolean piped = g_str_equal (path, "-");
  GBytes *bytes = NULL;
  int fd = piped ? STDIN_FILENO : open (path, O_RDONLY | O_CLOEXEC);
  int cause = fd < 0 ? errno : read_all (fd, cancellable, &bytes);

  if (fd >= 0 && !piped)
    close (fd);
  if (cause == ECANCELED)
    g_cancellable_set_error_if_cancelled (cancellable, error);
  else if (cause == EFBIG)
    bs_fail (error, _ ("%s: The file is larger than the limit of 1 GiB."), name);
  else if (cause)
    g_set_error (error, G_IO_ERROR, g_io_error_from_errno (cause), _ ("%s: The file cannot be read: %s."), name,
                 g_strerror (cause));
  return bytes;
}

GBytes *
bs_file_map (const char *path, GError **error)
{
  struct stat status;
  gboolean large = !g_str_equal (path, "-") && stat (path, &status) == 0 && S_ISREG (status.st_mode)
                   && status.st_size >= MIN_MAPPED_SIZE && status.st_size <= BS_MAX_FILE_SIZE;
  g_autoptr (GMappedFile) mapped = large ? g_mapped_file_new (path, FALSE, NULL) : NULL;

  return mapped ? g_mapped_file_get_bytes (mapped) : bs_file_read (path, NULL, error);
}

static int
write_all (int fd, GBytes *bytes)
{
  gsize size;
  const char *data = g_bytes_get_data (bytes, &size);

  for (gsize done = 0; done < size;)
    {
      gssize put = write (fd, data + done, size - done);
      if (put < 0 && errno != EINTR)
        return errno;
      done += MAX (put, 0);
    }
  return 0;
}

static int
write_and_close (int fd, GBytes *bytes, gboolean durable)
{
  int cause = write_all (fd, bytes);

  if (!cause && durable && fsync (fd) != 0 && errno != EINVAL)
    cause = errno;
  return close (fd) != 0 && !cause ? errno : cause;
}

/* Unlike realpath, this also follows a link to a file that does not exist yet. */
static char *
follow_links (const char *path)
{
  char *target = g_strdup (path);

  for (guint i = 0; i < MAX_LINKS; i++)
    {
      g_autofree char *link = g_file_read_link (target, NULL);
      if (!link)
        break;
      g_autofree char *folder = g_path_get_dirname (target);
      g_free (target);
      target = g_path_is_absolute (link) ? g_strdup (link) : g_build_filename (folder, link, NULL);
    }
  return target;
}

/* g_file_replace overwrites a link's target in place, and g_file_set_contents replaces the link itself. */
static int
replace (const char *path, const struct stat *old, GBytes *bytes, GCancellable *cancellable)
{
  g_autofree char *target = follow_links (path);
  g_autofree char *folder = g_path_get_dirname (target);
  g_autofree char *temporary = g_build_filename (folder, ".bayescope-XXXXXX", NULL);

  if (old && access (target, W_OK) != 0)
    return errno;
  int fd = g_mkstemp_full (temporary, O_WRONLY | O_CLOEXEC, old ? 0600 : 0666);
  if (fd < 0)
    return errno;
  if (old)
    {
      /* If the old group cannot be kept, its rights must not pass to another. */
      gboolean same_group = fchown (fd, old->st_uid, old->st_gid) == 0 || fchown (fd, -1, old->st_gid) == 0;
      fchmod (fd, old->st_mode & (same_group ? 0777 : 0707));
    }

  int cause = write_and_close (fd, bytes, old != NULL);
  if (!cause && g_cancellable_is_cancelled (cancellable))
    cause = ECANCELED;
  if (!cause && rename (temporary, target) != 0)
    cause = errno;
  if (cause)
    g_unlink (temporary);
  return cause;
}

static int
write_standard_output (GBytes *bytes)
{
  return fflush (stdout) != 0 ? errno : write_all (STDOUT_FILENO, bytes);
}

static int
write_path (const char *path, GBytes *bytes, GCancellable *cancellable)
{
  struct stat old;

  if (stat (path, &old) != 0)
    return errno == ENOENT ? replace (path, NULL, bytes, cancellable) : errno;
  if (S_ISREG (old.st_mode))
    return replace (path, &old, bytes, cancellable);

  /* A device or a pipe must stay what it is. */
  int fd = open (path, O_WRONLY | O_CLOEXEC);
  return fd < 0 ? errno : write_and_close (fd, bytes, FALSE);
}

gboolean
bs_file_write (const char *path, GBytes *bytes, GError **error)
{
  return bs_file_write_cancellable (path, bytes, NULL, error);
}

gboolean
bs_file_write_cancellable (const char *path, GBytes *bytes, GCancellable *cancellable, GError **error)
{
  gboolean piped = g_str_equal (path, "-") || g_str_equal (path, "/dev/stdout");
  int cause = piped ? write_standard_output (bytes) : write_path (path, bytes, cancellable);

  if (cause == ECANCELED && g_cancellable_set_error_if_cancelled (cancellable, error))
    return FALSE;
  if (cause)
    {
      g_autofree char *name = piped ? g_strdup (_ ("standard output")) : g_filename_display_name (path);
      g_set_error (error, G_IO_ERROR, g_io_error_from_errno (cause), _ ("%s: The file cannot be written: %s."), name,
                   g_strerror (cause));
    }
  return !cause;
}
