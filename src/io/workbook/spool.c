#include "io/workbook/spool.h"

#include "system/system.h"

#include <fcntl.h>
#include <unistd.h>

#define PAGE_BYTES 1024
#define N_PAGES 512
#define BLOCK_BYTES (N_PAGES * (gssize) PAGE_BYTES) /* Written at a time. */

typedef struct
{
  gsize end; /* Its place in the file, or 0 before it is first read. */
  guint8 bytes[PAGE_BYTES];
} Page;

struct BsSpool
{
  gsize n_written;
  GByteArray *rest;
  gboolean failed;
  int fd;
  char *path; /* Where a file cannot be removed while it is open. */
  Page *cache;
  GMutex lock;
};

BsSpool *
bs_spool_new (void)
{
  BsSpool *self = g_new (BsSpool, 1);

  *self = (BsSpool){ .rest = g_byte_array_new (), .fd = -1 };
  g_mutex_init (&self->lock);
  return self;
}

void
bs_spool_free (BsSpool *self)
{
  if (self->fd >= 0)
    close (self->fd);
  if (self->path)
    g_unlink (self->path);
  g_free (self->path);
  g_free (self->cache);
  g_byte_array_unref (self->rest);
  g_mutex_clear (&self->lock);
  g_free (self);
}

gsize
bs_spool_get_size (const BsSpool *self)
{
  return self->n_written + self->rest->len;
}

static gboolean
open_file (BsSpool *self)
{
  g_autofree char *path = g_build_filename (g_get_tmp_dir (), "bayescope-XXXXXX", NULL);

  self->fd = g_mkstemp_full (path, O_RDWR | bs_system_open_flags, 0600);
  if (self->fd < 0)
    return FALSE;
  self->path = g_unlink (path) == 0 ? NULL : g_steal_pointer (&path);
  self->cache = g_new0 (Page, N_PAGES);
  return TRUE;
}

void
bs_spool_append (BsSpool *self, gconstpointer data, gsize size)
{
  g_byte_array_append (self->rest, data, size);
  while (self->rest->len >= BLOCK_BYTES && !self->failed)
    {
      self->failed =
          (self->fd < 0 && !open_file (self)) || write (self->fd, self->rest->data, BLOCK_BYTES) < BLOCK_BYTES;
      if (self->failed)
        return;
      g_byte_array_remove_range (self->rest, 0, BLOCK_BYTES);
      self->n_written += BLOCK_BYTES;
    }
}

/* Copies from one page. */
static gboolean
read_written (BsSpool *self, gsize offset, guint8 *to, gsize size)
{
  Page *page = &self->cache[offset / PAGE_BYTES % N_PAGES];
  gsize start = offset - offset % PAGE_BYTES, end = start + PAGE_BYTES;

  g_mutex_lock (&self->lock);
  if (page->end != end)
    page->end = lseek (self->fd, (off_t) start, SEEK_SET) >= 0 && read (self->fd, page->bytes, PAGE_BYTES) == PAGE_BYTES
                    ? end
                    : 0;
  memcpy (to, page->bytes + (offset - start), size);

  gboolean good = page->end == end;
  g_mutex_unlock (&self->lock);
  return good;
}

gboolean
bs_spool_read (BsSpool *self, gsize offset, gpointer data, gsize size)
{
  guint8 *to = data;

  if (offset + size > bs_spool_get_size (self))
    return FALSE;
  for (gsize piece; size && offset < self->n_written; offset += piece, to += piece, size -= piece)
    {
      piece = MIN (size, PAGE_BYTES - offset % PAGE_BYTES);
      if (!read_written (self, offset, to, piece))
        return FALSE;
    }
  if (size)
    memcpy (to, self->rest->data + (offset - self->n_written), size);
  return TRUE;
}
