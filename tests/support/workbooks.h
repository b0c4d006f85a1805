/* Workbooks made in memory, from the XML of their parts. */
#pragma once

#include <glib/gstdio.h>
#include <zlib.h>

typedef struct
{
  const char *name, *text;
  guint32 claimed_size; /* Or 0 for the true one. */
  guint16 flags;
} ZipPart;

static inline void
put_little_endian (GString *out, guint64 value, guint n_bytes)
{
  for (guint i = 0; i < n_bytes; i++, value >>= 8)
    g_string_append_c (out, (char) value);
}

/* What a part's own header and its entry in the directory have in common. */
static inline void
put_zip_fields (GString *out, const ZipPart *part)
{
  guint32 size = strlen (part->text);

  put_little_endian (out, 20, 2);
  put_little_endian (out, part->flags, 8);
  put_little_endian (out, crc32 (0, (const Bytef *) part->text, size), 4);
  put_little_endian (out, size, 4);
  put_little_endian (out, part->claimed_size ? part->claimed_size : size, 4);
  put_little_endian (out, strlen (part->name), 4);
}

/* The parts are stored, not compressed. */
static inline GBytes *
zip_new (const ZipPart *parts, guint n_parts)
{
  GString *out = g_string_new (NULL);
  g_autoptr (GString) directory = g_string_new (NULL);

  for (const ZipPart *part = parts; part < parts + n_parts; part++)
    {
      put_little_endian (g_string_append (directory, "PK\1\2"), 20, 2);
      put_zip_fields (directory, part);
      put_little_endian (directory, 0, 10);
      put_little_endian (directory, out->len, 4);
      g_string_append (directory, part->name);
      put_zip_fields (g_string_append (out, "PK\3\4"), part);
      g_string_append (g_string_append (out, part->name), part->text);
    }

  gsize start = out->len;
  g_string_append_len (out, directory->str, (gssize) directory->len);
  put_little_endian (g_string_append (out, "PK\5\6"), 0, 4);
  put_little_endian (out, n_parts | n_parts << 16, 4);
  put_little_endian (out, directory->len, 4);
  put_little_endian (out, start, 6);
  return g_string_free_to_bytes (out);
}

enum
{
  PART_SHEET,
  PART_STRINGS,
  PART_SECOND_SHEET,
  PART_WORKBOOK,
  PART_RELATIONSHIPS,
  PART_STYLES,
  PART_TOP,
  N_PARTS,
};

/* Those of a workbook whose sheets "One" and "Two" are empty. */
static inline void
workbook_parts_init (ZipPart parts[N_PARTS])
{
  parts[PART_SHEET] = (ZipPart){ "xl/sheets/1.xml", "<worksheet/>" };
  parts[PART_STRINGS] = (ZipPart){ "xl/Strings.xml", "<sst/>" };
  parts[PART_SECOND_SHEET] = (ZipPart){ "xl/sheets/2.xml", "<worksheet/>" };
  parts[PART_WORKBOOK] =
      (ZipPart){ "xl/book.xml", "<workbook><sheet name='One' r:id='a'/><sheet name='Two' r:id='b'/></workbook>" };
  parts[PART_RELATIONSHIPS] = (ZipPart){ "xl/_rels/book.xml.rels",
                                         "<Relationships><Relationship Id='a' Type='/worksheet' Target='sheets/1.xml'/>"
                                         "<Relationship Id='b' Type='/worksheet' Target='/xl/sheets/2.xml'/>"
                                         "<Relationship Id='c' Type='/sharedStrings' Target='../xl/strings.xml'/>"
                                         "<Relationship Id='d' Type='/styles' Target='styles.xml'/>"
                                         "</Relationships>" };
  parts[PART_STYLES] = (ZipPart){ "xl/styles.xml", "<styleSheet/>" };
  parts[PART_TOP] =
      (ZipPart){ "_rels/.rels",
                 "<Relationships><Relationship Id='a' Type='/officeDocument' Target='xl/book.xml'/></Relationships>" };
}

/* A sheet with the cells of a text that has commas and no quotes. Those that are numbers are stored as such. */
static inline char *
sheet_xml_new (const char *csv)
{
  GString *xml = g_string_new ("<worksheet><sheetData><row>");

  for (const char *at = csv; *at; at += *at != '\0')
    {
      g_autofree char *cell = g_markup_escape_text (at, (gssize) strcspn (at, ",\n"));
      char *end;

      g_ascii_strtod (cell, &end);
      g_string_append_printf (xml, *end ? "<c t='inlineStr'><is><t>%s</t></is></c>" : "<c><v>%s</v></c>", cell);
      at += strcspn (at, ",\n");
      g_string_append (xml, *at == '\n' ? "</row><row>" : "");
    }
  return g_string_free (g_string_append (xml, "</row></sheetData></worksheet>"), FALSE);
}

/* `second` may be NULL. */
static inline GBytes *
workbook_from_csv (const char *first, const char *second)
{
  g_autofree char *one = sheet_xml_new (first), *two = sheet_xml_new (second ? second : "");
  ZipPart parts[N_PARTS];

  workbook_parts_init (parts);
  parts[PART_SHEET].text = one;
  parts[PART_SECOND_SHEET].text = two;
  return zip_new (parts, N_PARTS);
}

/* Each row has texts of its own, and every eighth row's are far from its neighbours'. */
static inline guint
note_number (gsize row, guint note, guint n_rows)
{
  return note * n_rows + (row % 8 ? row : row * 7919) % n_rows;
}

/* Writes a temporary workbook with the columns k and x, and then some of shared texts that start with their number.
 * Returns its path. */
static inline char *
noted_workbook_new (guint n_rows, guint n_notes, int note_length)
{
  g_autoptr (GString) strings = g_string_new ("<sst><si><t>k</t></si><si><t>x</t></si>");
  g_autoptr (GString) sheet = g_string_new ("<sheetData><row><c t='s'><v>0</v></c><c t='s'><v>1</v></c></row>");
  ZipPart parts[N_PARTS];
  char *path;

  for (guint i = 0; i < n_rows * n_notes; i++)
    g_string_append_printf (strings, "<si><t>%-*un</t></si>", note_length, i);
  for (guint row = 1; row <= n_rows; row++)
    {
      g_string_append_printf (sheet, "<row><c><v>%u</v></c><c><v>%u.5</v></c>", row % 2, row % 97);
      for (guint i = 0; i < n_notes; i++)
        g_string_append_printf (sheet, "<c t='s'><v>%u</v></c>", 2 + note_number (row, i, n_rows));
      g_string_append (sheet, "</row>");
    }
  workbook_parts_init (parts);
  parts[PART_STRINGS].text = g_string_append (strings, "</sst>")->str;
  parts[PART_SHEET].text = g_string_append (sheet, "</sheetData>")->str;

  g_autoptr (GBytes) bytes = zip_new (parts, N_PARTS);
  g_close (g_file_open_tmp ("XXXXXX.xlsx", &path, NULL), NULL);
  g_assert_true (g_file_set_contents_full (path, g_bytes_get_data (bytes, NULL), (gssize) g_bytes_get_size (bytes),
                                           G_FILE_SET_CONTENTS_NONE, 0600, NULL));
  return path;
}
