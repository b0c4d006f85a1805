#include "io/file.h"

#include "io/environment.h"
#include "io/output.h"
#include "system/system.h"

#include <errno.h>
#include <fcntl.h>
#include <unistd.h>

#define READ_STEP (8 << 20)
#define MIN_MAPPED_SIZE (1 << 20)

char *
bs_file_display_name (const char *path)
{
  return g_str_equal (path, "-") ? g_strdup (_ ("standard input")) : g_filename_display_name (path);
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
  g_autofree char *data = bs_system_try_allocate (capacity);
  if (!data)
    return ENOMEM;
  for (gssize got = -1; got != 0;)
    {
      if (g_cancellable_is_cancelled (cancellable))
        return ECANCELED;
      if (size > BS_MAX_FILE_SIZE)
        return EFBIG;
      if (size == capacity)
        {
          capacity = MIN (2 * capacity, (gsize) BS_MAX_FILE_SIZE + 1);

          char *larger = g_try_realloc (data, capacity);
          if (!larger)
            return ENOMEM;
          data = larger;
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
  int fd = piped ? STDIN_FILENO : g_open (path, O_RDONLY | bs_system_open_flags, 0);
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
  GStatBuf status;
  gboolean large = !g_str_equal (path, "-") && g_stat (path, &status) == 0 && S_ISREG (status.st_mode)
                   && status.st_size >= MIN_MAPPED_SIZE && status.st_size <= BS_MAX_FILE_SIZE;
  /* Windows lets no one replace a file while it is mapped, and a command may write over its table. */
  g_autoptr (GMappedFile) mapped = large && !BS_ON_WINDOWS ? g_mapped_file_new (path, FALSE, NULL) : NULL;

  return mapped ? g_mapped_file_get_bytes (mapped) : bs_file_read (path, NULL, error);
}

gboolean
bs_file_write (const char *path, GBytes *bytes, GCancellable *cancellable, GError **error)
{
  g_auto (BsOutput) output = bs_output_open (path, FALSE);

  bs_output_write (&output, g_bytes_get_data (bytes, NULL), g_bytes_get_size (bytes));
  return bs_output_finish (&output, cancellable, error);
}
