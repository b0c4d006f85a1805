#include "io/output.h"

#include "system/system.h"

#include <errno.h>
#include <fcntl.h>
#include <unistd.h>

static char *
display_name (const char *path)
{
  return g_str_equal (path, "-") ? g_strdup (_ ("standard output")) : g_filename_display_name (path);
}

/* g_file_replace overwrites a link's target in place, and g_file_set_contents replaces the link itself. */
static int
open_replacement (BsOutput *self, const char *path, const GStatBuf *old, gboolean secret)
{
  self->target = bs_system_follow_links (path);
  self->durable = old || secret;

  g_autofree char *folder = g_path_get_dirname (self->target);
  g_autofree char *temporary = g_build_filename (folder, ".bayescope-XXXXXX", NULL);
  if (old && g_access (self->target, W_OK) != 0)
    return errno;
  self->fd = g_mkstemp_full (temporary, O_WRONLY | bs_system_open_flags, old || secret ? 0600 : 0666);
  if (self->fd < 0)
    return errno;
  self->temporary = g_steal_pointer (&temporary);
  return old ? bs_system_inherit (self->fd, self->target, old) : 0;
}

/* Returns 0 or an errno value. */
static int
open_path (BsOutput *self, const char *path, gboolean secret)
{
  int own = STDOUT_FILENO;
  GStatBuf old;

  if (g_str_equal (path, "-") || bs_system_is_descriptor (path, &own))
    {
      if (fflush (stdout) != 0)
        return errno;
      self->fd = own >= 0 ? dup (own) : g_open (path, O_WRONLY | O_APPEND | bs_system_open_flags, 0);
    }
  else if (g_stat (path, &old) != 0)
    return errno == ENOENT ? open_replacement (self, path, NULL, secret) : errno;
  else if (S_ISREG (old.st_mode))
    return open_replacement (self, path, &old, secret);
  else
    self->fd = g_open (path, O_WRONLY | bs_system_open_flags, 0);
  return self->fd < 0 ? errno : 0;
}

BsOutput
bs_output_open (const char *path, gboolean secret)
{
  BsOutput self = { .name = display_name (path), .fd = -1 };

  self.cause = open_path (&self, path, secret);
  return self;
}

void
bs_output_write (BsOutput *self, const char *data, gsize size)
{
  for (gsize done = 0; done < size && !self->cause;)
    {
      gssize put = write (self->fd, data + done, size - done);

      if (put < 0 && errno != EINTR)
        self->cause = errno;
      done += MAX (put, 0);
    }
  self->size += size;
}

static int
close_file (BsOutput *self)
{
  int fd = self->fd;

  if (self->durable && g_fsync (fd) != 0 && errno != EINVAL)
    return errno;
  self->fd = -1;
  return close (fd) != 0 ? errno : 0;
}

gboolean
bs_output_finish (BsOutput *self, GCancellable *cancellable, GError **error)
{
  if (!self->cause)
    self->cause = close_file (self);
  if (!self->cause && self->temporary)
    {
      if (g_cancellable_set_error_if_cancelled (cancellable, error))
        return FALSE;
      if (g_rename (self->temporary, self->target) == 0)
        g_clear_pointer (&self->temporary, g_free);
      else
        self->cause = errno;
    }
  if (self->cause)
    g_set_error (error, G_IO_ERROR, g_io_error_from_errno (self->cause), _ ("%s: The file cannot be written: %s."),
                 self->name, g_strerror (self->cause));
  return !self->cause;
}

void
bs_output_clear (BsOutput *self)
{
  if (self->fd >= 0)
    close (self->fd);
  if (self->temporary)
    g_unlink (self->temporary);
  g_free (self->name);
  g_free (self->target);
  g_free (self->temporary);
}

gboolean
bs_output_replaces (const char *path)
{
  return !g_str_equal (path, "-") && !bs_system_is_descriptor (path, NULL)
         && g_file_test (path, G_FILE_TEST_IS_REGULAR);
}

gboolean
bs_output_check (const char *path, const char *input, GError **error)
{
  if (!input || !bs_system_same_file (input, path))
    return TRUE;

  g_autofree char *name = display_name (path);
  return bs_fail (error, _ ("%s: This file is also the input, and what it holds would be lost. Choose another name."),
                  name);
}
