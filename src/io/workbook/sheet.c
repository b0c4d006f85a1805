/* SpreadsheetML's <sheetData> and <sst>, as in ECMA-376 part 1, 18.3 and 18.4. */
#include "io/workbook/sheet.h"

#include "model/cell.h"

#include <float.h>

#define MAX_LINE_LENGTH (16 << 20)
#define N_LETTERS 26
#define ESCAPE "_xHHHH_"
#define ERROR_VALUE "#N/A"

typedef enum
{
  CELL_NUMBER,
  CELL_SHARED,
  CELL_BOOLEAN,
  CELL_ERROR,
  CELL_TEXT, /* Inline, the result of a formula, or a date in ISO form. */
} CellType;

/* What shared strings and cells have in common: text in runs, some of which only tell how to pronounce the others. */
typedef struct
{
  BsXmlReader xml;
  GString *value;
  gboolean phonetic;
} TextReader;

/* Most elements and attributes of a sheet have such a name. */
static inline gboolean
is_letter (const char *name, char letter)
{
  return name[0] == letter && !name[1];
}

static void
start_text (TextReader *self, const char *element)
{
  if (is_letter (element, 'v') || is_letter (element, 't'))
    self->xml.text = self->phonetic ? NULL : self->value;
  else if (g_str_equal (element, "rPh"))
    self->phonetic = TRUE;
}

static void
end_text (TextReader *self, const char *element)
{
  self->xml.text = NULL;
  self->phonetic = self->phonetic && !g_str_equal (element, "rPh");
}

/* The character that an escape such as _x000D_ stands for, or 0. */
static gunichar
read_escape (const char *at)
{
  gunichar c = 0;

  for (const char *model = ESCAPE; *model; model++, at++)
    if (*model == 'H' ? !g_ascii_isxdigit (*at) : *at != *model)
      return 0;
    else if (*model == 'H')
      c = 16 * c + g_ascii_xdigit_value (*at);
  return g_unichar_validate (c) ? c : 0;
}

/* Undoes the escapes, and makes spaces of tabs and line breaks. */
static BsCell
flatten (GString *text)
{
  char *to = text->str;

  for (const char *at = text->str; *at;)
    {
      gunichar escaped = *at == '_' ? read_escape (at) : 0;

      if (escaped)
        to += g_unichar_to_utf8 (MAX (escaped, ' '), to);
      else
        *to++ = (char) MAX ((guchar) *at, ' ');
      at += escaped ? strlen (ESCAPE) : 1;
    }

  BsCell cell = { text->str, to - text->str };
  bs_cell_trim (&cell);
  return cell;
}

static void
append_text (GString *line, GString *text)
{
  BsCell cell = flatten (text);

  if (!cell.length || !strchr ("\"#`", *cell.text))
    {
      g_string_append_len (line, cell.text, cell.length);
      return;
    }
  g_string_append_c (line, '"');
  for (guint i = 0; i < cell.length; i++)
    g_string_append_len (line, cell.text[i] == '"' ? "\"\"" : &cell.text[i], 1 + (cell.text[i] == '"'));
  g_string_append_c (line, '"');
}

typedef struct
{
  TextReader text;
  BsShared *shared;
  GString *cell;
} StringsReader;

static void
add_edge (BsShared *self)
{
  bs_spool_append (self->edges, &(guint32){ bs_spool_get_size (self->texts) }, sizeof (guint32));
}

static void
start_in_strings (BsXmlReader *reader, const char *element, const char **attributes)
{
  start_text ((TextReader *) reader, element);
}

static void
end_in_strings (BsXmlReader *reader, const char *element)
{
  StringsReader *self = (StringsReader *) reader;

  end_text (&self->text, element);
  if (!g_str_equal (element, "si"))
    return;
  append_text (g_string_truncate (self->cell, 0), self->text.value);
  bs_spool_append (self->shared->texts, self->cell->str, self->cell->len);
  add_edge (self->shared);
  g_string_truncate (self->text.value, 0);
}

gboolean
bs_shared_strings_read (BsShared *self, const BsPackage *package, const char *part, BsProgress *progress,
                        GError **error)
{
  g_autoptr (GString) value = g_string_new (NULL), cell = g_string_new (NULL);
  StringsReader reader = { { { start_in_strings, end_in_strings }, value }, self, cell };

  add_edge (self);
  return bs_package_parse (package, part, &reader.text.xml, progress, error);
}

typedef struct
{
  TextReader text;
  const BsShared *shared;
  char decimal_mark;
  BsSheetRowFunc visit;
  gpointer data;

  gboolean in_data;
  BsSheetRow row;
  gsize length; /* Of all the lines so far. */
  guint column; /* From 1. */
  CellType type;
  gboolean has_formula;
  gsize style;
  guint8 *dated; /* By column. */
} SheetReader;

static gboolean
read_index (const char *text, gsize *index)
{
  const char *at = text;

  for (*index = 0; g_ascii_isdigit (*at) && *index <= G_MAXINT / 10; at++)
    *index = 10 * *index + (*at - '0');
  return at > text && !*at;
}

/* A row or a cell that gives no place follows the one before. */
static void
start_row (SheetReader *self, const char **attributes)
{
  const char *place = bs_xml_attribute (attributes, "r");
  gsize number = self->row.number + 1;

  if ((place && !read_index (place, &number)) || number <= self->row.number || number > BS_MAX_ROWS)
    self->text.xml.refusal = BS_WORKBOOK_DAMAGED;
  self->row = (BsSheetRow){ number, g_string_truncate (self->row.line, 0) };
  self->column = 0;
}

static CellType
read_type (const char *name)
{
  if (name[0] && name[1])
    return CELL_TEXT;
  return *name == 's'   ? CELL_SHARED
         : *name == 'b' ? CELL_BOOLEAN
         : *name == 'e' ? CELL_ERROR
         : *name == 'd' ? CELL_TEXT
                        : CELL_NUMBER;
}

static void
start_cell (SheetReader *self, const char **attributes)
{
  guint column = 0;

  self->type = CELL_NUMBER;
  self->has_formula = FALSE;
  self->style = 0;
  g_string_truncate (self->text.value, 0);
  for (; *attributes; attributes += 2)
    if (is_letter (*attributes, 't'))
      self->type = read_type (attributes[1]);
    else if (is_letter (*attributes, 's'))
      read_index (attributes[1], &self->style);
    else if (is_letter (*attributes, 'r'))
      for (const char *at = attributes[1]; g_ascii_isupper (*at) && column <= BS_MAX_SHEET_COLUMNS; at++)
        column = N_LETTERS * column + (*at - 'A' + 1);
  column = column ? column : self->column + 1;
  if (column <= self->column || column > BS_MAX_SHEET_COLUMNS)
    self->text.xml.refusal = BS_WORKBOOK_DAMAGED;
  self->column = column;
}

static gboolean
append_shared (SheetReader *self)
{
  GString *line = self->row.line;
  gsize index, start = line->len;
  guint32 edges[2];

  if (!read_index (g_strstrip (self->text.value->str), &index) || index >= bs_spool_get_size (self->shared->edges)
      || !bs_spool_read (self->shared->edges, index * sizeof *edges, edges, sizeof edges))
    return FALSE;
  g_string_set_size (line, start + edges[1] - edges[0]);
  return bs_spool_read (self->shared->texts, edges[0], line->str + start, edges[1] - edges[0]);
}

/* Most numbers are stored as a few digits that have no shorter spelling, and need only their mark. */
static gboolean
append_short_number (SheetReader *self)
{
  GString *value = self->text.value;
  char *digits = value->str + (*value->str == '-'), *at = digits, *mark = NULL;

  for (; g_ascii_isdigit (*at) || (*at == '.' && !mark && at > digits); at++)
    mark = *at == '.' ? at : mark;
  if (*at || at == digits || at - digits > DBL_DIG || (mark && at[-1] <= '0'))
    return FALSE;
  if (mark)
    *mark = self->decimal_mark;
  g_string_append_len (self->row.line, value->str, (gssize) value->len);
  return TRUE;
}

/* Writers spell one number in several ways, such as 8.39 and 8.3900000000000006. */
static gboolean
append_number (SheetReader *self)
{
  BsCell cell = { self->text.value->str, self->text.value->len };
  double number;

  bs_cell_trim (&cell);
  if (bs_cell_read (&cell, BS_DECIMAL_POINT, &number) != BS_CELL_NUMBER)
    return FALSE;
  bs_cell_append_number (self->row.line, number, self->decimal_mark);
  return TRUE;
}

static void
end_cell (SheetReader *self)
{
  BsSheetRow *row = &self->row;
  GString *value = self->text.value;
  gboolean uncalculated = self->has_formula && !value->len && self->type != CELL_TEXT;
  gsize before = row->line->len;

  if ((!value->len && !uncalculated) || self->column <= row->n_cells)
    return;
  for (guint column = MAX (row->n_cells, 1); column < self->column; column++)
    g_string_append_c (row->line, '\t');

  gsize start = row->line->len;
  if (uncalculated || self->type == CELL_ERROR)
    g_string_append (row->line, ERROR_VALUE);
  else if (self->type == CELL_SHARED)
    self->text.xml.refusal = append_shared (self) ? NULL : BS_WORKBOOK_DAMAGED;
  else if (self->type == CELL_BOOLEAN)
    g_string_append (row->line, strpbrk (value->str, "1t") ? "TRUE" : "FALSE");
  else if (self->type == CELL_NUMBER && (append_short_number (self) || append_number (self)))
    {
      row->n_numbers++;
      self->dated[self->column - 1] = self->style < self->shared->dated->len && self->shared->dated->data[self->style];
    }
  else
    append_text (row->line, value);
  g_string_truncate (value, 0);

  /* A few bytes of XML can stand for a long text, or for many empty cells. */
  self->length += row->line->len - before;
  if (row->line->len > MAX_LINE_LENGTH || self->length > BS_MAX_FILE_SIZE)
    self->text.xml.refusal = BS_WORKBOOK_TOO_LARGE;
  if (row->line->len == start)
    {
      g_string_truncate (row->line, before);
      return;
    }
  row->n_cells = self->column;
  row->n_filled++;
  row->uncalculated |= uncalculated;
}

static void
start_in_sheet (BsXmlReader *reader, const char *element, const char **attributes)
{
  SheetReader *self = (SheetReader *) reader;

  if (!self->in_data)
    self->in_data = g_str_equal (element, "sheetData");
  else if (is_letter (element, 'c'))
    start_cell (self, attributes);
  else if (is_letter (element, 'f'))
    self->has_formula = TRUE;
  else if (*element == 'r' && g_str_equal (element, "row"))
    start_row (self, attributes);
  else
    start_text (&self->text, element);
}

static void
end_in_sheet (BsXmlReader *reader, const char *element)
{
  SheetReader *self = (SheetReader *) reader;

  end_text (&self->text, element);
  if (self->in_data && is_letter (element, 'c'))
    end_cell (self);
  else if (*element == 'r' && g_str_equal (element, "row") && self->row.n_filled && self->row.number)
    {
      self->row.dated = self->dated;
      reader->stopped = !self->visit (&self->row, self->data);
      self->row = (BsSheetRow){ self->row.number, g_string_truncate (self->row.line, 0) };
      self->column = BS_MAX_SHEET_COLUMNS; /* No cell may come before the next row. */
    }
  else if (*element == 's' && g_str_equal (element, "sheetData"))
    self->in_data = FALSE;
}

gboolean
bs_sheet_read (const BsPackage *package, const char *part, const BsShared *shared, char decimal_mark,
               BsSheetRowFunc visit, gpointer data, BsProgress *progress, GError **error)
{
  g_autoptr (GString) value = g_string_new (NULL), line = g_string_new (NULL);
  g_autofree guint8 *dated = g_new0 (guint8, BS_MAX_SHEET_COLUMNS);
  SheetReader reader = {
    { { start_in_sheet, end_in_sheet }, value }, shared, decimal_mark, visit, data, .row.line = line, .dated = dated
  };

  return bs_package_parse (package, part, &reader.text.xml, progress, error);
}
