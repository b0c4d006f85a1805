#include "cli/run.h"
#include "io/import/import.h"
#include "io/table/appendix.h"
#include "support/extracts.h"
#include "support/heap.h"
#include "support/workbooks.h"

#include <glib/gstdio.h>

#define SHEET(rows) "<worksheet><sheetData>" rows "</sheetData></worksheet>"
#define ROW(cells) "<row>" cells "</row>"
#define NUMBER(text) "<c><v>" text "</v></c>"
#define TEXT(text) "<c t='inlineStr'><is><t>" text "</t></is></c>"
#define NAMES ROW (TEXT ("k") TEXT ("x"))

static char *
describe_parts (const ZipPart *parts, const BsTableOptions *options)
{
  g_autoptr (GBytes) bytes = zip_new (parts, N_PARTS);

  return describe_file (bytes, options, "k", "x", NULL);
}

static char *
describe_sheet (const char *sheet)
{
  ZipPart parts[N_PARTS];

  workbook_parts_init (parts);
  parts[PART_SHEET].text = sheet;
  parts[PART_STRINGS].text =
      "<sst><si><t>a</t></si><si/><si><r><t>b</t></r><r><t>c</t></r><rPh><t>z</t></rPh></si></sst>";
  return describe_parts (parts, NULL);
}

/* The synthetic table was written by each program, with formats, booleans, a rich text and an error. Two of them have
 * formulas. */
static void
test_writers (void)
{
  static const char *const files[] = { "parts.csv", "libreoffice.xlsx", "openpyxl.xlsx", "xlsxwriter.xlsx" };
  g_autofree char *first = NULL;

  for (guint i = 0; i < G_N_ELEMENTS (files); i++)
    {
      const char *path = g_test_get_filename (G_TEST_DIST, "io", "workbook", files[i], NULL);
      g_autofree char *line = g_strdup_printf (
          "$B solve - --class state --feature gap --feature share --feature twice --feature passed --censored half "
          "--json <'%s'; "
          "$B classify '%s' --class state --feature gap --censored limit --table '%s' 2>/dev/null | tail -n +2",
          path, path, path);
      g_autofree char *got = run (line, 0);

      g_assert_nonnull (strstr (got, "\"rows\": 28"));
      g_assert_nonnull (strstr (got, "\"#8\",\"worn & \"\"torn\"\"\",<0.05,"));
      first = first ? first : g_strdup (got);
      g_assert_cmpstr (got, ==, first);
    }
}

static void
test_cells (void)
{
  static const struct
  {
    const char *sheet, *pattern;
  } cases[] = {
    { SHEET (NAMES ROW ("<c t='s'><v>2</v></c>" NUMBER ("1E-3")) ROW ("<c t='s'><v>0</v></c>" TEXT (" 2.5 "))),
      "a:2.5|bc:0.001" },
    { SHEET (NAMES ROW (NUMBER ("8.3900000000000006") NUMBER ("1")) ROW (NUMBER ("8.39") NUMBER ("2"))), "8.39:1 2" },
    { SHEET (NAMES ROW ("<c t='b'><v>1</v></c><c><f>2*3</f><v>6</v></c>") ROW ("<c t='b'><v>0</v></c>" NUMBER ("7"))),
      "FALSE:7|TRUE:6" },
    { SHEET (NAMES ROW (TEXT ("a") NUMBER ("1")) ROW (TEXT ("a") "<c t='e'><v>#DIV/0!</v></c>")
                 ROW ("<c t='s'><v>1</v></c>" NUMBER ("2")) ROW (TEXT ("a") "<c t='str'><f>B9</f><v></v></c>")),
      "a:1 dropped 3, 4, 5" },
    { SHEET (NAMES ROW (TEXT ("a") "<c><f>2*3</f><v/></c>")), "refused *no stored result*spreadsheet*" },
    { SHEET ("<row r='3'><c r='AA3' t='str'><v>k</v></c><c r='AC3' t='str'><v>x</v></c></row>"
             "<row r='9'><c r='AA9' t='str'><v>a</v></c><c r='AB9' s='1'/><c r='AC9'><v>5</v></c></row>"
             "<row r='12'><c r='AC12'><v>6</v></c></row>"),
      "a:5 dropped 12" },
    { SHEET (NAMES ROW (TEXT ("a_x000D_\nb_x005F_x0041_") NUMBER ("1")) ROW (TEXT ("\"c\"\td") NUMBER ("2"))
                 ROW (TEXT ("# e") NUMBER ("3"))),
      "\"c\" d:2|# e:3|a  b_x0041_:1" },
    { "<x:worksheet><x:sheetData><x:row><x:c t='str'><x:v>k</x:v></x:c><x:c t='str'><x:v>x</x:v></x:c></x:row>"
      "<x:row><x:c t='str'><x:v>a</x:v></x:c><x:c><x:v>4</x:v></x:c></x:row></x:sheetData></x:worksheet>",
      "a:4" },
    /* A stored number keeps its value beside texts with decimal commas. */
    { SHEET (NAMES ROW (TEXT ("a") TEXT ("0,5")) ROW (TEXT ("a") NUMBER ("1.395")) ROW (TEXT ("a") TEXT ("2,5"))),
      "a:0.5 1.395 2.5" },
    { SHEET (NAMES ROW (TEXT ("a") NUMBER ("1")) "<row r='70'>" TEXT ("a") TEXT ("wet") "</row>"),
      "refused t.csv, sheet “One”, line 70, column 2 (“x”): “wet” is not a number*" },
  };

  for (guint i = 0; i < G_N_ELEMENTS (cases); i++)
    assert_matches (describe_sheet (cases[i].sheet), cases[i].pattern);
}

static void
assert_like_text (const char *csv, const BsTableOptions *options, const char *pattern)
{
  g_autoptr (GBytes) text = g_bytes_new (csv, strlen (csv)), workbook = workbook_from_csv (csv, NULL);

  assert_matches (describe_file (text, options, "k", "x", NULL), pattern);
  assert_matches (describe_file (workbook, options, "k", "x", NULL), pattern);
}

static void
test_same_rules (void)
{
  g_autoptr (GString) tall = g_string_new ("Title,\n\nk,x\n");

  assert_like_text ("Catch,\n\nk,x\n,cm\na,1.5\nb,NA\nb,-2\nTotal,3\n", NULL, "a:1.5|b:-2 dropped 6, 8 *totals*");
  assert_like_text ("k,x\ntotal,1\npartial,2\ntotal,3\n", NULL, "partial:2|total:1 3");
  assert_like_text ("k,x\na,1\nb,2\n\nn,2\nMean:,1.5\nStd. Dev.,0.7\n", NULL, "a:1|b:2 dropped 5, 6, 7 *statistics*");
  assert_like_text ("k,x\nAda,1\nMin,2\nMax,3\n", NULL, "Ada:1|Max:3|Min:2");
  assert_like_text ("k,x\nmax,1\nmean,2\na,3\nmax,4\nTotal,10\n", NULL, "a:3|max:1 4|mean:2 dropped 6 *totals*");
  assert_like_text ("k,x\nz,9\nk,x\na,1\nb,2\n", &(BsTableOptions){ .skip = 2 }, "a:1|b:2");
  assert_like_text ("k,x\na,5%\nb,n.d.\nb,7%\n",
                    &(BsTableOptions){ .conventions.missing = (char *[]){ (char *) "n.d.", NULL } },
                    "a:0.05|b:0.07 dropped 3");

  /* Past the rows that the layout is worked out from, and over several blocks of XML. */
  for (guint i = 0; i < 30000; i++)
    g_string_append_printf (tall, i == 2500 ? "a,\n" : "%c,%u\n", 'a' + i % 2, i);
  assert_like_text (g_string_append (tall, "Sum,1\n")->str, NULL,
                    "a:0 2 * 2498 2502 * 29998|b:1 * 29999 dropped 2504, 30004 *totals*");

  /* There it is a class, which the first rows do not show. */
  for (guint i = 2; i <= 40; i++)
    g_string_append_printf (tall, "Sum,%u\n", i);
  assert_like_text (tall->str, NULL, "Sum:1 2 3 * 39 40|a:* dropped 2504");
}

/* The table starts in column B, and has units, a few remarks and statistics at its foot. */
static void
test_laid_out_by_hand (void)
{
  g_autoptr (GBytes) bytes = workbook_from_csv (
      ",Leak test\n\n,Part,Good,Cracked,Remark\n,,(ppm),(ppm)\n,1,0.31,0.88,redone\n,2,0.22,0.74\n,3,<0.05,0.66\n"
      ",4,0.27,0.95\n,5,0.38,0.59,redone\n,6,0.19\n,7,0.33\n\n,Mean,0.28,0.76\n,SD,0.07,0.15\n",
      NULL);
  g_autoptr (BsTable) table =
      bs_table_open (bytes, "t.xlsx", &(BsTableOptions){ .conventions.censored = BS_CENSORED_HALF }, NULL, NULL);
  BsImportPlan plan;

  bs_import_propose (&plan, table, bs_import_propose_kind (table));
  g_assert_true (plan.kind == BS_KIND_DECISION && plan.by_column);
  assert_matches (
      describe_extract (table, &(BsSelection){ plan.features, plan.n_features, .by_column = TRUE }),
      "Cracked:0.88 0.74 0.66 0.95 0.59|Good:0.31 0.22 0.025 0.27 0.38 0.19 0.33 1 value beyond*statistics*");
}

static void
add_nothing (const double *values, BsCsv *csv, gpointer data)
{
}

#define STYLED(style, text) "<c s='" style "'><v>" text "</v></c>"

/* 45352 is 1 March 2024 when days are counted from 1900, and 2 March 2028 when from 1904. */
static void
test_dates (void)
{
  static const char *const copies[] = { "a,b,x\n2024-03-01,2024-03-01 06:00:00,45352\n*", "*\n2028-03-02,*" };
  ZipPart parts[N_PARTS];

  workbook_parts_init (parts);
  parts[PART_STYLES].text =
      "<s><numFmt numFmtId='164' formatCode='[$-412]yyyy\\-mm'/>"
      "<numFmt numFmtId='165' formatCode='[Red]0 \"days\" \\d'/><cellStyleXfs><xf/></cellStyleXfs>"
      "<cellXfs><xf numFmtId='165'/><xf numFmtId='14'/><xf numFmtId='164'/></cellXfs></s>";
  parts[PART_SHEET].text = SHEET (ROW (TEXT ("a") TEXT ("b") TEXT ("x"))
                                      ROW (STYLED ("1", "45352") STYLED ("2", "45352.25") STYLED ("0", "45352"))
                                          ROW (STYLED ("1", "45300") STYLED ("2", "45301.5") STYLED ("0", "7.5")));
  for (guint i = 0; i < G_N_ELEMENTS (copies); i++)
    {
      g_autoptr (GBytes) bytes = zip_new (parts, N_PARTS);
      g_autoptr (BsTable) table = bs_table_open (bytes, "t.xlsx", NULL, NULL, NULL);
      BsAppendix appendix = { &(guint){ 2 }, 1, NULL, (const char *[]){ NULL }, .fill = add_nothing };
      g_autoptr (GBytes) copy = bs_table_append_columns (table, &appendix, &(BsAppended){ 0 }, NULL, NULL);

      assert_matches (g_strndup (g_bytes_get_data (copy, NULL), g_bytes_get_size (copy)), copies[i]);
      assert_matches (describe_file (bytes, NULL, NULL, "b", NULL), ":45352.25 45301.5");
      for (guint column = 0; column < 3; column++)
        g_assert_cmpint (bs_import_is_feature (table, BS_KIND_DECISION, column), ==, column == 2);
      parts[PART_WORKBOOK].text = "<w><workbookPr date1904='true'/><sheet name='One' r:id='a'/></w>";
    }
}

static void
test_sheets (void)
{
  g_autoptr (GBytes) both = workbook_from_csv ("k,x\na,1\n", "k,x\nb,2\n");
  g_autoptr (GBytes) noted = workbook_from_csv ("Read me\nThe data are next\n", "k,x\nb,2\n");
  g_autofree char *one = sheet_xml_new ("k,x\na,1\n"), *two = sheet_xml_new ("k,x\nb,2\n");
  ZipPart parts[N_PARTS];

  assert_matches (describe_file (both, NULL, "k", "x", NULL), "ambiguous *“One”, “Two”*--sheet*");
  assert_matches (describe_file (both, &(BsTableOptions){ .sheet = "two" }, "k", "x", NULL), "b:2");
  assert_matches (describe_file (both, &(BsTableOptions){ .sheet = "1" }, "k", "x", NULL), "a:1");
  assert_matches (describe_file (both, &(BsTableOptions){ .sheet = "3" }, "k", "x", NULL),
                  "refused *“3”*“One”, “Two”.");
  assert_matches (describe_file (noted, NULL, "k", "x", NULL), "b:2");

  workbook_parts_init (parts);
  parts[PART_SHEET].text = one;
  parts[PART_SECOND_SHEET].text = two;
  parts[PART_WORKBOOK].text = "<w><sheet name='One' state='hidden' r:id='a'/><sheet name='Two' r:id='b'/></w>";
  assert_matches (describe_parts (parts, NULL), "b:2");
  assert_matches (describe_parts (parts, &(BsTableOptions){ .sheet = "One" }), "a:1");
}

static char *
describe_bytes (const void *data, gsize size)
{
  g_autoptr (GBytes) bytes = g_bytes_new (data, size);

  return describe_file (bytes, NULL, "k", "x", NULL);
}

static void
test_broken (void)
{
  static const char old[] = "\xd0\xcf\x11\xe0\0\0W\0o\0r\0k\0b\0o\0o\0k\0";
  static const char encrypted[] = "\xd0\xcf\x11\xe0\0\0E\0n\0c\0r\0y\0p\0t\0e\0d\0P\0a\0c\0k\0a\0g\0e\0";
  static const char *const sheets[] = {
    "<worksheet><sheetData>" NAMES ROW (TEXT ("a") NUMBER ("1")),
    SHEET (NAMES ROW ("<c t='s'><v>3</v></c>" NUMBER ("1"))),
    SHEET (NAMES "<row r='1'>" TEXT ("a") NUMBER ("1") "</row>"),
    SHEET (NAMES ROW ("<c r='B2'><v>1</v></c><c r='A2'><v>1</v></c>")),
    SHEET (NAMES ROW ("<c r='XFE2'><v>1</v></c>")),
    "<!DOCTYPE worksheet [<!ENTITY e 'a'>]>" SHEET (NAMES ROW (TEXT ("&e;") NUMBER ("1"))),
  };
  g_autoptr (GBytes) good = workbook_from_csv ("k,x\na,1\nb,7\n", NULL);
  g_autoptr (GBytes) other = zip_new (&(ZipPart){ "content.xml", "<office/>" }, 1);
  g_autoptr (GBytes) locked = zip_new (&(ZipPart){ "a.xml", "<a/>", .flags = 1 }, 1);
  gsize size = g_bytes_get_size (good);
  g_autofree char *changed = g_memdup2 (g_bytes_get_data (good, NULL), size);

  for (guint i = 0; i < G_N_ELEMENTS (sheets); i++)
    assert_matches (describe_sheet (sheets[i]), "refused t.csv*damaged*");
  assert_matches (describe_bytes (old, sizeof old), "refused t.csv: *old .xls*save it as xlsx or CSV.");
  assert_matches (describe_bytes (encrypted, sizeof encrypted), "refused t.csv: *without the password.");
  assert_matches (describe_file (locked, NULL, "k", "x", NULL), "refused t.csv: *without the password.");
  assert_matches (describe_file (other, NULL, "k", "x", NULL), "refused t.csv: *ods*save it as xlsx or CSV*");
  assert_matches (describe_bytes (changed, size / 2), "refused t.csv: *damaged*");

  /* Only the checksum tells of a changed digit. */
  for (gsize i = 0; i + 3 < size; i++)
    if (memcmp (changed + i, ">7<", 3) == 0)
      changed[i + 1] = '8';
  assert_matches (describe_bytes (changed, size), "refused t.csv*damaged*");
}

static char *
describe_repeated (const char *before, const char *piece, guint n)
{
  g_autoptr (GString) sheet = g_string_new (before);

  for (guint i = 0; i < n; i++)
    g_string_append (sheet, piece);
  return describe_sheet (sheet->str);
}

static void
test_limits (void)
{
  ZipPart parts[N_PARTS];

  workbook_parts_init (parts);
  parts[PART_SHEET].claimed_size = parts[PART_SECOND_SHEET].claimed_size = 600 << 20;
  assert_matches (describe_parts (parts, NULL), "refused *limits*");
  workbook_parts_init (parts);
  parts[PART_STRINGS].claimed_size = 300 << 20;
  assert_matches (describe_parts (parts, NULL), "refused *limits*");

  /* A part is cut off at the size that it claims. */
  workbook_parts_init (parts);
  parts[PART_SHEET] = (ZipPart){ parts[PART_SHEET].name, SHEET (NAMES ROW (TEXT ("a") NUMBER ("1"))), 30 };
  assert_matches (describe_parts (parts, NULL), "refused *damaged*");

  assert_matches (describe_repeated ("", "<a>", 100000), "refused *limits*");
  assert_matches (describe_repeated ("<sheetData><row><c><v>", "1234567890", 110000), "refused *limits*");
}

#define N_NOTED_ROWS 20000

typedef struct
{
  gsize most_held, n_rows;
} Watch;

static gboolean
watch_row (const BsSheetRow *row, gpointer data)
{
  Watch *watch = data;
  const char *tab = strchr (row->line->str, '\t');

  for (guint i = 0; (tab = strchr (tab + 1, '\t')); i++)
    g_assert_cmpuint (g_ascii_strtoull (tab + 1, NULL, 10), ==, note_number (watch->n_rows, i, N_NOTED_ROWS));
  if (watch->n_rows++ % 1000 == 0)
    watch->most_held = MAX (watch->most_held, heap_in_use ());
  return TRUE;
}

/* The most bytes that are held while the rows go by. A table adds only its first rows and the chosen numbers. */
static gsize
count_held (guint n_notes, int note_length)
{
  g_autofree char *path = noted_workbook_new (N_NOTED_ROWS, n_notes, note_length);
  gsize before = heap_in_use ();
  g_autoptr (BsWorkbook) workbook = bs_workbook_open (NULL, path, "t.xlsx", NULL, NULL);
  Watch watch = { 0 };

  g_assert_true (bs_is_workbook_file (path));
  g_assert_true (bs_workbook_read_sheet (workbook, 0, '.', watch_row, &watch, NULL, NULL));
  g_assert_cmpuint (watch.n_rows, ==, N_NOTED_ROWS + 1);

  g_autoptr (BsTable) table = bs_table_open (NULL, "t.xlsx", &(BsTableOptions){ .workbook = workbook }, NULL, NULL);
  g_autoptr (BsExtract) rows = bs_table_extract (table, &(BsSelection){ &(guint){ 1 }, 1, 0, TRUE, 0 }, NULL, NULL);
  g_assert_cmpuint (rows->n_rows, ==, N_NOTED_ROWS);
  g_assert_cmpuint (heap_in_use (), <=, watch.most_held + N_NOTED_ROWS * sizeof (double));

  g_assert_cmpint (g_remove (path), ==, 0);
  assert_matches (describe_extract (table, &(BsSelection){ &(guint){ 1 }, 1 }), "refused *has changed*");
  return watch.most_held - before;
}

/* The second workbook has 80,000 more texts, and 6 MB more of them. */
static void
test_memory (void)
{
  gsize few = count_held (7, 4), many = count_held (11, 30);

  g_assert_cmpuint (many, <=, few + N_NOTED_ROWS);
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/workbook/writers", test_writers);
  g_test_add_func ("/workbook/cells", test_cells);
  g_test_add_func ("/workbook/same-rules", test_same_rules);
  g_test_add_func ("/workbook/laid-out-by-hand", test_laid_out_by_hand);
  g_test_add_func ("/workbook/dates", test_dates);
  g_test_add_func ("/workbook/sheets", test_sheets);
  g_test_add_func ("/workbook/broken", test_broken);
  g_test_add_func ("/workbook/limits", test_limits);
  g_test_add_func ("/workbook/memory", test_memory);
  return g_test_run ();
}
