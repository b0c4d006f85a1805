#include "io/workbook/sheet.h"

#include <glib/gstdio.h>

#define ZIP_SIGNATURE "PK\3\4"
/* Of Microsoft's compound files, which hold old workbooks and encrypted ones. */
#define COMPOUND_SIGNATURE "\xd0\xcf\x11\xe0"
#define ENCRYPTED_STREAM "E\0n\0c\0r\0y\0p\0t\0e\0d\0P\0a\0c\0k\0a\0g\0e"
#define MAX_STRINGS_SIZE (256 << 20)
#define MAX_INDEX_SIZE (16 << 20) /* Of the parts that list the others. */
#define SCHEME "part:"
#define SECONDS_A_DAY 86400
/* In serial numbers: the first that is right though spreadsheets take 1900 for a leap year, and some new years' days.
 */
#define FIRST_TRUE_DATE 61
#define YEAR_1904 1462
#define YEAR_1970 25569
#define YEAR_9999 2958101
#define TABLE_ROWS 2
#define MAX_PEEKED_ROWS 400

typedef struct
{
  char *part;
  gboolean hidden;
} Sheet;

struct BsWorkbook
{
  BsPackage *package;
  GArray *sheets;
  GPtrArray *names; /* Theirs. */
  BsShared shared;
  gboolean from_1904; /* As old Macs counted days. */
};

static gboolean
starts_with (GBytes *bytes, const char *signature)
{
  return g_bytes_get_size (bytes) >= strlen (signature)
         && memcmp (g_bytes_get_data (bytes, NULL), signature, strlen (signature)) == 0;
}

gboolean
bs_is_workbook (GBytes *bytes)
{
  return starts_with (bytes, ZIP_SIGNATURE) || starts_with (bytes, COMPOUND_SIGNATURE);
}

gboolean
bs_is_workbook_file (const char *path)
{
  g_autoptr (GFile) file = g_vfs_get_file_for_path (g_vfs_get_local (), path);
  GStatBuf status;

  if (g_str_equal (path, "-") || g_stat (path, &status) != 0 || !S_ISREG (status.st_mode)
      || status.st_size > BS_MAX_FILE_SIZE)
    return FALSE;

  g_autoptr (GInputStream) stream = G_INPUT_STREAM (g_file_read (file, NULL, NULL));
  g_autoptr (GBytes) head = stream ? g_input_stream_read_bytes (stream, strlen (ZIP_SIGNATURE), NULL, NULL) : NULL;
  return head && starts_with (head, ZIP_SIGNATURE);
}

static gboolean
refuse_compound_file (GBytes *bytes, GError **error)
{
  const char *data = g_bytes_get_data (bytes, NULL);

  for (gsize i = 0; i + sizeof ENCRYPTED_STREAM <= g_bytes_get_size (bytes); i += 2)
    if (data[i] == *ENCRYPTED_STREAM && memcmp (data + i, ENCRYPTED_STREAM, sizeof ENCRYPTED_STREAM) == 0)
      return bs_fail (error, "%s", BS_WORKBOOK_ENCRYPTED);
  return bs_fail (error, _ ("This is an old .xls workbook. Open it in a spreadsheet, and save it as xlsx or CSV."));
}

/* What the parts that list others have told so far. */
typedef struct
{
  BsXmlReader xml;
  const char *source;            /* The part whose relationships are being read. */
  char *main, *strings, *styles; /* Parts, or NULL. */
  GHashTable *worksheets;        /* From a relationship's ID to its part. */
  BsWorkbook *workbook;
} Index;

static void
clear_index (Index *self)
{
  g_free (self->main);
  g_free (self->strings);
  g_free (self->styles);
  g_hash_table_unref (self->worksheets);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (Index, clear_index)

static void
start_relationship (BsXmlReader *reader, const char *element, const char **attributes)
{
  Index *self = (Index *) reader;
  const char *id = bs_xml_attribute (attributes, "Id"), *type = bs_xml_attribute (attributes, "Type");
  const char *target = bs_xml_attribute (attributes, "Target");
  g_autofree char *base = g_strconcat (SCHEME, self->source, NULL);
  g_autoptr (GUri) source = id && type && target ? g_uri_parse (base, G_URI_FLAGS_NONE, NULL) : NULL;
  g_autoptr (GUri) uri = source ? g_uri_parse_relative (source, target, G_URI_FLAGS_PARSE_RELAXED, NULL) : NULL;

  if (uri && g_str_has_suffix (type, "/worksheet"))
    g_hash_table_insert (self->worksheets, g_strdup (id), g_strdup (g_uri_get_path (uri)));
  else if (uri && g_str_has_suffix (type, "/sharedStrings") && !self->strings)
    self->strings = g_strdup (g_uri_get_path (uri));
  else if (uri && g_str_has_suffix (type, "/styles") && !self->styles)
    self->styles = g_strdup (g_uri_get_path (uri));
  else if (uri && g_str_has_suffix (type, "/officeDocument") && !self->main)
    self->main = g_strdup (g_uri_get_path (uri));
}

static void
start_sheet (BsXmlReader *reader, const char *element, const char **attributes)
{
  Index *self = (Index *) reader;
  const char *name = bs_xml_attribute (attributes, "name"), *id = bs_xml_attribute (attributes, "id");
  const char *state = bs_xml_attribute (attributes, "state"), *from_1904 = bs_xml_attribute (attributes, "date1904");
  g_autofree char *key = NULL;
  Sheet sheet = { .hidden = state && !g_str_equal (state, "visible") };

  self->workbook->from_1904 |= from_1904 && strpbrk (from_1904, "1t");
  if (!g_str_equal (element, "sheet") || !name || !id
      || !g_hash_table_steal_extended (self->worksheets, id, (gpointer *) &key, (gpointer *) &sheet.part))
    return;
  g_ptr_array_add (self->workbook->names, g_strdup (name));
  g_array_append_val (self->workbook->sheets, sheet);
}

static gboolean
read_index (Index *self, const BsPackage *package, const char *part, GError **error)
{
  if (bs_package_get_size (package, part) > MAX_INDEX_SIZE)
    return bs_fail (error, "%s", BS_WORKBOOK_TOO_LARGE);
  return bs_package_parse (package, part, &self->xml, NULL, error);
}

/* Those of "/a/b.xml" are in "/a/_rels/b.xml.rels". */
static gboolean
read_relationships (Index *self, const BsPackage *package, const char *source, GError **error)
{
  const char *slash = strrchr (source, '/'), *name = slash ? slash + 1 : source;
  g_autofree char *part = g_strdup_printf ("%.*s_rels/%s.rels", (int) (name - source), source, name);

  self->xml.start = start_relationship;
  self->source = source;
  return read_index (self, package, part, error);
}

static const Sheet *
get_sheet (const BsWorkbook *self, guint sheet)
{
  return &g_array_index (self->sheets, Sheet, sheet);
}

static gboolean
check_size (const BsWorkbook *self, const char *strings, GError **error)
{
  guint64 strings_size = strings ? bs_package_get_size (self->package, strings) : 0, size = strings_size;

  for (guint i = 0; i < self->sheets->len; i++)
    size += bs_package_get_size (self->package, get_sheet (self, i)->part);
  return (strings_size <= MAX_STRINGS_SIZE && size <= BS_MAX_FILE_SIZE) || bs_fail (error, "%s", BS_WORKBOOK_TOO_LARGE);
}

static gboolean
read_contents (BsWorkbook *self, BsProgress *progress, GError **error)
{
  g_auto (Index) index = { .worksheets = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, g_free),
                           .workbook = self };
  const BsPackage *package = self->package;

  if (bs_package_get_size (package, "/_rels/.rels") && !read_relationships (&index, package, "/", error))
    return FALSE;
  if (index.main && g_str_has_suffix (index.main, ".xml"))
    {
      if (!read_relationships (&index, package, index.main, error))
        return FALSE;
      index.xml.start = start_sheet;
      if (!read_index (&index, package, index.main, error))
        return FALSE;
    }
  if (!self->sheets->len)
    return bs_fail (error, _ ("This file holds no xlsx sheet. If it is another kind of workbook, such as ods or xlsb, "
                              "save it as xlsx or CSV. If it is a zip file, unpack it."));
  if (index.styles && bs_package_get_size (package, index.styles) <= MAX_INDEX_SIZE)
    bs_styles_read (self->shared.dated, package, index.styles);
  /* Some writers list the shared strings even when there are none. */
  return check_size (self, index.strings, error)
         && (!index.strings || !bs_package_get_size (package, index.strings)
             || bs_shared_strings_read (&self->shared, package, index.strings, progress, error));
}

BsWorkbook *
bs_workbook_open (GBytes *bytes, const char *path, const char *name, BsProgress *progress, GError **error)
{
  g_autoptr (BsWorkbook) self = g_atomic_rc_box_new0 (BsWorkbook);

  self->sheets = g_array_new (FALSE, FALSE, sizeof (Sheet));
  self->names = g_ptr_array_new_null_terminated (0, g_free, TRUE);
  self->shared = (BsShared){ bs_spool_new (), bs_spool_new (), g_byte_array_new () };
  if (bytes && starts_with (bytes, COMPOUND_SIGNATURE))
    refuse_compound_file (bytes, error);
  else
    self->package = bs_package_open (bytes, path, error);
  if (self->package && read_contents (self, progress, error))
    return g_steal_pointer (&self);
  g_prefix_error (error, "%s: ", name);
  return NULL;
}

static void
clear_workbook (BsWorkbook *self)
{
  for (guint i = 0; i < self->sheets->len; i++)
    g_free (get_sheet (self, i)->part);
  g_array_unref (self->sheets);
  g_ptr_array_unref (self->names);
  bs_spool_free (self->shared.texts);
  bs_spool_free (self->shared.edges);
  g_byte_array_unref (self->shared.dated);
  g_clear_pointer (&self->package, bs_package_free);
}

BS_DEFINE_SHARED (BsWorkbook, bs_workbook, clear_workbook)

const char *const *
bs_workbook_get_sheets (const BsWorkbook *self)
{
  return (const char *const *) self->names->pdata;
}

char *
bs_workbook_format_date (const BsWorkbook *self, double serial)
{
  double days = serial + (self->from_1904 ? YEAR_1904 : 0);

  if (!(days >= FIRST_TRUE_DATE && days < YEAR_9999))
    return NULL;

  gint64 seconds = llround ((days - YEAR_1970) * SECONDS_A_DAY);
  g_autoptr (GDateTime) date = g_date_time_new_from_unix_utc (seconds);
  return g_date_time_format (date, seconds % SECONDS_A_DAY ? "%F %T" : "%F");
}

gboolean
bs_workbook_read_sheet (const BsWorkbook *self, guint sheet, char decimal_mark, BsSheetRowFunc visit, gpointer data,
                        BsProgress *progress, GError **error)
{
  return bs_sheet_read (self->package, get_sheet (self, sheet)->part, &self->shared, decimal_mark, visit, data,
                        progress, error);
}

typedef struct
{
  guint n_rows, n_like_data;
} Peek;

static gboolean
peek_row (const BsSheetRow *row, gpointer data)
{
  Peek *peek = data;

  peek->n_like_data += row->n_filled > 1 || row->n_numbers;
  return peek->n_like_data < TABLE_ROWS && ++peek->n_rows < MAX_PEEKED_ROWS;
}

/* A sheet that cannot be read may be the one that was meant, so it counts. */
gboolean
bs_workbook_holds_table (const BsWorkbook *self, guint sheet, BsProgress *progress)
{
  Peek peek = { 0 };

  return !get_sheet (self, sheet)->hidden
         && (!bs_workbook_read_sheet (self, sheet, '.', peek_row, &peek, progress, NULL)
             || peek.n_like_data == TABLE_ROWS);
}

guint
bs_workbook_propose_sheet (const BsWorkbook *self, BsProgress *progress)
{
  for (guint sheet = 0; sheet < self->sheets->len; sheet++)
    if (bs_workbook_holds_table (self, sheet, progress))
      return sheet;
  for (guint sheet = 0; sheet < self->sheets->len; sheet++)
    if (!get_sheet (self, sheet)->hidden)
      return sheet;
  return 0;
}
