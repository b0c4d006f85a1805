/* Which of a workbook's cell styles show a number as a date, as in ECMA-376 part 1, 18.8. */
#include "io/workbook/sheet.h"

typedef struct
{
  BsXmlReader xml;
  GHashTable *date_formats; /* The IDs of the workbook's own. */
  gboolean in_cell_styles;
  GByteArray *dated;
} StylesReader;

/* Those that every spreadsheet knows: the western ones, and then the East Asian. */
static gboolean
is_built_in_date (guint64 id)
{
  return (id >= 14 && id <= 17) || id == 22 || (id >= 27 && id <= 31) || id == 36 || id == 50 || id == 51 || id == 54
         || id == 57 || id == 58;
}

/* Whether a format shows a day or a year, outside its quotes, brackets and escaped characters. */
static gboolean
shows_date (const char *code)
{
  char closing = '\0';

  for (const char *at = code; *at; at++)
    if (closing)
      closing = (char) (*at == closing ? '\0' : closing);
    else if (*at == '"' || *at == '[')
      closing = *at == '[' ? ']' : '"';
    else if (strchr ("\\_*", *at))
      at += at[1] != '\0';
    else if (strchr ("dDyY", *at))
      return TRUE;
  return FALSE;
}

static void
start_style (BsXmlReader *reader, const char *element, const char **attributes)
{
  StylesReader *self = (StylesReader *) reader;
  const char *id = bs_xml_attribute (attributes, "numFmtId"), *code = bs_xml_attribute (attributes, "formatCode");

  self->in_cell_styles |= g_str_equal (element, "cellXfs");
  if (id && code && shows_date (code))
    g_hash_table_add (self->date_formats, g_strdup (id));
  if (self->in_cell_styles && g_str_equal (element, "xf"))
    {
      guint8 dated =
          id && (is_built_in_date (g_ascii_strtoull (id, NULL, 10)) || g_hash_table_contains (self->date_formats, id));

      g_byte_array_append (self->dated, &dated, 1);
    }
}

static void
end_style (BsXmlReader *reader, const char *element)
{
  reader->stopped = g_str_equal (element, "cellXfs");
}

void
bs_styles_read (GByteArray *dated, const BsPackage *package, const char *part)
{
  g_autoptr (GHashTable) formats = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL);
  StylesReader reader = { { start_style, end_style }, formats, FALSE, dated };

  bs_package_parse (package, part, &reader.xml, NULL, NULL);
}
