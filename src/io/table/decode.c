/* From a file's bytes to valid UTF-8. */
#include "io/table/table-private.h"

#define BLOCK_SIZE (1 << 20)

static gboolean
starts_with (const char *data, gsize size, const char *signature)
{
  return size >= strlen (signature) && memcmp (data, signature, strlen (signature)) == 0;
}

/* Returns the first byte that is NUL or not UTF-8, or `end`. GLib checks a byte at a time, so ASCII goes round it. */
static const char *
find_invalid (const char *at, const char *end)
{
  while (at < end)
    {
      guint64 words[8], flags = 0;
      const char *stop = end - at > 64 ? at + 64 : end;

      if (stop - at == 64)
        {
          memcpy (words, at, 64);
          for (guint i = 0; i < 8; i++)
            flags |= words[i] | (words[i] - 0x0101010101010101);
          if (!(flags & 0x8080808080808080))
            {
              at = stop;
              continue;
            }
        }
      stop = bs_line_end (end - at > 4096 ? at + 4096 : end, end);
      if (!g_utf8_validate_len (at, stop - at, &at))
        break;
    }
  return at;
}

static const BsRemedy encodings = { "encoding", "CP949|Windows-1252|UTF-16|…" };

typedef struct
{
  const char *start, *end, *invalid;
} Block;

static void
check_block (guint index, gpointer blocks)
{
  Block *block = (Block *) blocks + index;

  block->invalid = find_invalid (block->start, block->end);
}

static gboolean
check_text (const BsTable *self, GError **error)
{
  g_autofree Block *blocks = g_new (Block, (self->end - self->text) / BLOCK_SIZE + 1);
  guint n_blocks = 0;

  for (const char *at = self->text; at < self->end; at = blocks[n_blocks++].end)
    blocks[n_blocks] = (Block){ at, bs_line_end (at + MIN (BLOCK_SIZE, self->end - at), self->end) };
  bs_parallel_for (n_blocks, check_block, blocks);

  for (guint i = 0; i < n_blocks; i++)
    if (blocks[i].invalid < blocks[i].end)
      {
        BsFault fault = { { blocks[i].invalid }, -1, BS_ERROR_INPUT, .remedy = encodings };
        fault.message = *fault.place.at
                            ? _ ("The text is not UTF-8. Which encoding was the file saved in?")
                            : _ ("There is a NUL byte, which UTF-8 text does not have. If the file is UTF-16, "
                                 "name that as its encoding.");
        return bs_table_report (self, &fault, error);
      }
  return TRUE;
}

static GBytes *
convert (const BsTable *self, const char *data, gsize size, const char *encoding, GError **error)
{
  g_autoptr (GError) cause = NULL;
  gsize n_read = 0, n_written;
  char *text = g_convert (data, (gssize) size, "UTF-8", encoding, &n_read, &n_written, &cause);

  if (text && n_read == size)
    return g_bytes_new_take (text, n_written);
  g_free (text);
  /* GLib's code for an unknown encoding differs between its versions. */
  if (cause && cause->code != G_CONVERT_ERROR_ILLEGAL_SEQUENCE && cause->code != G_CONVERT_ERROR_PARTIAL_INPUT)
    bs_fail (error, _ ("%s: The encoding “%s” is not known. Try CP949, Windows-1252 or UTF-16."), self->name, encoding);
  else
    bs_fail (error, _ ("%s: Byte %zu is not valid %s. Name another encoding."), self->name, n_read + 1, encoding);
  bs_suggest (error, encodings);
  return NULL;
}

gboolean
bs_table_decode (BsTable *self, GBytes *bytes, const char *encoding, GError **error)
{
  gsize size;
  const char *data = g_bytes_get_data (bytes, &size);

  self->marked = size && encoding && g_ascii_strcasecmp (encoding, "UTF-8") != 0;
  self->bytes = self->marked ? convert (self, data, size, encoding, error) : g_bytes_ref (bytes);
  if (!self->bytes)
    return FALSE;

  data = g_bytes_get_data (self->bytes, &size);
  self->text = size ? data : "";
  self->end = self->text + size;
  if (starts_with (data, size, "\xef\xbb\xbf"))
    {
      self->text += 3;
      self->marked = TRUE;
    }
  return check_text (self, error);
}
