#include "io/workbook/package.h"

#include <expat.h>
#include <unzip.h>

#define BLOCK_SIZE (1 << 19)
#define SLICE_SIZE (1 << 15) /* Of a block, between two looks at whether to go on. */
#define MAX_PARTS 100000
#define MAX_NAME_LENGTH 256
#define MAX_TEXT_LENGTH (1 << 20)
/* The parser reuses its memory, so only endless tags, names or nesting bring it near this. */
#define PARSER_MEMORY (8 << 20)
#define ZIP_ENCRYPTED_FLAG 1

typedef struct
{
  unz64_file_pos position;
  guint64 size;
} Part;

struct BsPackage
{
  GBytes *bytes;
  GFile *file; /* In their place. It is opened for each part, so that a spreadsheet can still save it. */
  char *stamp; /* Changes with the file. */
  GHashTable *parts;
};

static voidpf
open_stream (voidpf package, const void *name, int mode)
{
  const BsPackage *self = package;

  return self->file ? (voidpf) g_file_read (self->file, NULL, NULL)
                    : g_memory_input_stream_new_from_bytes (self->bytes);
}

static uLong
read_stream (voidpf package, voidpf stream, void *buffer, uLong size)
{
  gsize n_read = 0;

  g_input_stream_read_all (stream, buffer, size, &n_read, NULL, NULL);
  return n_read;
}

static ZPOS64_T
tell_stream (voidpf package, voidpf stream)
{
  return g_seekable_tell (stream);
}

static long
seek_stream (voidpf package, voidpf stream, ZPOS64_T offset, int origin)
{
  GSeekType type = origin == ZLIB_FILEFUNC_SEEK_SET   ? G_SEEK_SET
                   : origin == ZLIB_FILEFUNC_SEEK_CUR ? G_SEEK_CUR
                                                      : G_SEEK_END;

  return offset <= BS_MAX_FILE_SIZE && g_seekable_seek (stream, (goffset) offset, type, NULL, NULL) ? 0 : -1;
}

static int
close_stream (voidpf package, voidpf stream)
{
  g_object_unref (stream);
  return 0;
}

/* Asked after a short read, which is always a fault in a zip file. */
static int
stream_failed (voidpf package, voidpf stream)
{
  return TRUE;
}

static unzFile
open_zip (const BsPackage *self)
{
  zlib_filefunc64_def functions = { open_stream, read_stream,  NULL,          tell_stream,
                                    seek_stream, close_stream, stream_failed, (voidpf) self };

  return unzOpen2_64 ("", &functions);
}

/* Returns why it failed, or NULL. */
static const char *
list_parts (BsPackage *self, unzFile zip)
{
  int status = unzGoToFirstFile (zip);

  for (guint n = 0; status == UNZ_OK && n < MAX_PARTS; n++, status = unzGoToNextFile (zip))
    {
      char name[MAX_NAME_LENGTH + 2] = "/";
      unz_file_info64 info;
      Part part;

      if (unzGetCurrentFileInfo64 (zip, &info, name + 1, MAX_NAME_LENGTH, NULL, 0, NULL, 0) != UNZ_OK
          || unzGetFilePos64 (zip, &part.position) != UNZ_OK)
        break;
      if (info.flag & ZIP_ENCRYPTED_FLAG)
        return BS_WORKBOOK_ENCRYPTED;
      part.size = MIN (info.uncompressed_size, G_MAXUINT32);
      g_strdelimit (name, "\\", '/');
      g_hash_table_insert (self->parts, g_ascii_strdown (name + (name[1] == '/'), -1), g_memdup2 (&part, sizeof part));
    }
  return status == UNZ_END_OF_LIST_OF_FILE ? NULL : BS_WORKBOOK_DAMAGED;
}

static char *
query_stamp (GFile *file)
{
  g_autoptr (GFileInfo) info =
      file ? g_file_query_info (file, G_FILE_ATTRIBUTE_ETAG_VALUE, G_FILE_QUERY_INFO_NONE, NULL, NULL) : NULL;

  return info ? g_strdup (g_file_info_get_etag (info)) : NULL;
}

BsPackage *
bs_package_open (GBytes *bytes, const char *path, GError **error)
{
  g_autoptr (BsPackage) self = g_new (BsPackage, 1);
  GFile *file = bytes ? NULL : g_vfs_get_file_for_path (g_vfs_get_local (), path);

  *self = (BsPackage){ bytes ? g_bytes_ref (bytes) : NULL, file, query_stamp (file),
                       g_hash_table_new_full (g_str_hash, g_str_equal, g_free, g_free) };

  unzFile zip = open_zip (self);
  const char *refusal = zip ? list_parts (self, zip) : BS_WORKBOOK_DAMAGED;
  unzClose (zip);
  return !refusal || bs_fail (error, "%s", refusal) ? g_steal_pointer (&self) : NULL;
}

void
bs_package_free (BsPackage *self)
{
  g_bytes_unref (self->bytes);
  g_clear_object (&self->file);
  g_free (self->stamp);
  g_hash_table_unref (self->parts);
  g_free (self);
}

static const Part *
find_part (const BsPackage *self, const char *part)
{
  g_autofree char *key = g_ascii_strdown (part, -1);

  return g_hash_table_lookup (self->parts, key);
}

guint64
bs_package_get_size (const BsPackage *self, const char *part)
{
  const Part *found = find_part (self, part);

  return found ? found->size : 0;
}

static const char *
without_prefix (const char *name)
{
  for (const char *at = name; *at; at++)
    if (*at == ':')
      return at + 1;
  return name;
}

const char *
bs_xml_attribute (const char **attributes, const char *name)
{
  for (; *attributes; attributes += 2)
    if (g_str_equal (without_prefix (*attributes), name))
      return attributes[1];
  return NULL;
}

static gboolean
is_reading (const BsXmlReader *reader)
{
  return !reader->stopped && !reader->refusal;
}

static void
on_start (void *reader, const char *element, const char **attributes)
{
  if (is_reading (reader))
    ((BsXmlReader *) reader)->start (reader, without_prefix (element), attributes);
}

static void
on_end (void *reader, const char *element)
{
  if (is_reading (reader))
    ((BsXmlReader *) reader)->end (reader, without_prefix (element));
}

static void
on_text (void *data, const char *text, int length)
{
  BsXmlReader *reader = data;

  if (reader->text && is_reading (reader) && g_string_append_len (reader->text, text, length)->len > MAX_TEXT_LENGTH)
    reader->refusal = BS_WORKBOOK_TOO_LARGE;
}

/* No workbook has one, and it could define entities. */
static void
on_doctype (void *reader, const char *name, const char *system, const char *public, int has_subset)
{
  ((BsXmlReader *) reader)->refusal = BS_WORKBOOK_DAMAGED;
}

/* Expat's allocators get no argument to keep this in. */
static _Thread_local gsize allowance;

static void *
reallocate (void *block, size_t size)
{
  if (size > allowance)
    return NULL;
  allowance -= size;
  return g_try_realloc (block, size);
}

static void *
allocate (size_t size)
{
  return reallocate (NULL, size);
}

typedef struct
{
  char *data;
  int length; /* Less than the room in the last block, and negative after a fault. */
} Block;

/* One block is parsed while the next is unpacked. */
typedef struct
{
  unzFile zip;
  XML_Parser parser;
  BsXmlReader *reader;
  gsize allowance;
  int room;
  Block now, next;
} Feed;

static void
unpack_block (const Feed *self, Block *block)
{
  block->length = unzReadCurrentFile (self->zip, block->data, self->room);
}

static void
parse_slice (Feed *self, const char *data, int length, gboolean last)
{
  allowance = self->allowance;
  if (XML_Parse (self->parser, data, length, last) != XML_STATUS_OK && is_reading (self->reader))
    self->reader->refusal =
        XML_GetErrorCode (self->parser) == XML_ERROR_NO_MEMORY ? BS_WORKBOOK_TOO_LARGE : BS_WORKBOOK_DAMAGED;
  self->allowance = allowance;
}

static void
parse_or_unpack (guint index, gpointer feed)
{
  Feed *self = feed;

  if (index > 0)
    unpack_block (self, &self->next);
  for (int done = 0; index == 0 && done < self->now.length && is_reading (self->reader); done += SLICE_SIZE)
    parse_slice (self, self->now.data + done, MIN (self->now.length - done, SLICE_SIZE), FALSE);
}

static void
feed_parser (unzFile zip, guint64 size, BsXmlReader *reader, BsProgress *progress)
{
  static const XML_Memory_Handling_Suite memory = { allocate, reallocate, g_free };
  int room = (int) MIN (size + 1, BLOCK_SIZE);
  g_autofree char *first = g_malloc (room), *second = g_malloc (room);
  gboolean more = TRUE;

  allowance = PARSER_MEMORY;

  XML_Parser parser = XML_ParserCreate_MM (NULL, &memory, NULL);
  Feed feed = { zip, parser, reader, allowance, room, { first }, { second } };
  XML_SetUserData (parser, reader);
  XML_SetElementHandler (parser, on_start, reader->end ? on_end : NULL);
  XML_SetCharacterDataHandler (parser, on_text);
  XML_SetStartDoctypeDeclHandler (parser, on_doctype);
  unpack_block (&feed, &feed.next);
  for (guint64 done = 0; more && is_reading (reader); done += room)
    {
      Block spare = feed.now;

      feed.now = feed.next;
      feed.next = spare;
      more = feed.now.length == room;
      bs_parallel_for (more ? 2 : 1, parse_or_unpack, &feed);
      reader->stopped |= !bs_progress_report (progress, (double) done / (double) (size + 1));
    }
  if (is_reading (reader) && feed.now.length < 0)
    reader->refusal = BS_WORKBOOK_DAMAGED;
  if (is_reading (reader))
    parse_slice (&feed, "", 0, TRUE);
  XML_ParserFree (parser);
}

gboolean
bs_package_parse (const BsPackage *self, const char *part, BsXmlReader *reader, BsProgress *progress, GError **error)
{
  const Part *found = find_part (self, part);

  if (found && found->size > BS_MAX_FILE_SIZE)
    return bs_fail (error, "%s", BS_WORKBOOK_TOO_LARGE);

  unzFile zip = found ? open_zip (self) : NULL;
  gboolean opened = zip && unzGoToFilePos64 (zip, &found->position) == UNZ_OK && unzOpenCurrentFile (zip) == UNZ_OK;
  if (opened)
    feed_parser (zip, found->size, reader, progress);
  /* Closing the part compares its checksum. */
  if (!opened || (unzCloseCurrentFile (zip) != UNZ_OK && !reader->refusal))
    reader->refusal = BS_WORKBOOK_DAMAGED;
  unzClose (zip);

  g_autofree char *stamp = query_stamp (self->file);
  if (g_strcmp0 (stamp, self->stamp) != 0)
    reader->refusal = _ ("The file has changed since it was opened. Open it again.");
  if (progress && g_cancellable_set_error_if_cancelled (progress->cancellable, error))
    return FALSE;
  return !reader->refusal || bs_fail (error, "%s", reader->refusal);
}
