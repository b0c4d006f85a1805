/* A libFuzzer target for the table reader. The first byte chooses the options, and the second whether the rest is
 * the file or one part of a workbook, which then needs no right checksum. */
#include "io/table/appendix.h"
#include "io/table/extract.h"
#include "io/table/table-private.h"
#include "io/table/totals.h"
#include "model/number-list.h"
#include "support/workbooks.h"

int LLVMFuzzerTestOneInput (const guint8 *data, size_t size);

static void
assert_text (const char *text)
{
  g_assert_true (g_utf8_validate (text, -1, NULL));
}

static void
assert_explained (gconstpointer result, GError **error)
{
  g_assert_true ((result == NULL) == (*error != NULL));
  if (*error)
    assert_text ((*error)->message);
  g_clear_error (error);
}

static void
assert_in_range (const BsRows *rows)
{
  for (gsize i = 0; i < rows->n_rows * rows->n_columns; i++)
    g_assert_cmpfloat (fabs (rows->values[i]), <=, BS_MAX_NUMBER);
}

static BsExtract *
extract (const BsTable *table, const BsSelection *selection)
{
  GError *error = NULL;
  BsExtract *result = bs_table_extract (table, selection, NULL, &error);
  gsize n_rows = 0;

  assert_explained (result, &error);
  if (!result)
    return NULL;
  for (guint i = 0; i < result->n_groups; i++)
    {
      g_assert_cmpuint (result->rows[i]->n_rows, >, 0);
      assert_in_range (result->rows[i]);
      assert_text (result->labels ? result->labels[i] : "");
      n_rows += result->rows[i]->n_rows;
    }
  g_assert_cmpuint (n_rows, ==, result->n_rows);
  g_free (bs_extract_describe_dropped (result));
  return result;
}

/* Without quotes, each line under the header is a row, a comment or empty, and one with a digit is not empty. */
static void
assert_lines_counted (const BsTable *table, const BsExtract *rows)
{
  gsize n_counted = rows->n_rows + rows->n_dropped + table->layout.n_comments, n_lines = 0, n_with_digits = 0;

  if (table->workbook || memchr (table->data, '"', table->end - table->data))
    return;
  for (const char *at = table->data; at < table->end; at = bs_line_next (at, table->end), n_lines++)
    {
      g_autofree char *line = g_strndup (at, bs_line_end (at, table->end) - at);

      n_with_digits += strpbrk (line, "0123456789") != NULL;
    }
  g_assert_cmpuint (n_counted, >=, n_with_digits);
  g_assert_cmpuint (n_counted, <=, n_lines);
}

static void
echo_value (const double *values, BsCsv *csv, gpointer data)
{
  bs_csv_add_number (csv, values[0]);
}

static void
excuse (guint index, BsCellKind kind, BsCsv *csv, gpointer data)
{
  bs_csv_begin_cell (csv);
  bs_csv_add_text (csv, "bad");
}

/* Every byte of the table is still there, in order. */
static void
assert_kept (const BsTable *table, GBytes *wider)
{
  const char *at = g_bytes_get_data (wider, NULL), *end = at + g_bytes_get_size (wider);

  for (const char *own = table->text; own < table->end; own++, at++)
    {
      at = memchr (at, *own, end - at);
      g_assert_nonnull (at);
    }
}

static void
use_table (const BsTable *table, guint choice)
{
  guint n_columns = bs_table_get_n_columns (table), column = n_columns - 1, found;
  GError *error = NULL;

  for (guint i = 0; i < MIN (n_columns, 4); i++)
    {
      g_autofree char *cell = bs_table_dup_preview_cell (table, bs_table_get_n_preview_rows (table) - 1, i);
      assert_text (cell);
      assert_text (bs_table_get_column (table, i)->name);
      assert_explained (bs_table_find_column (table, cell, &found, &error) ? table : NULL, &error);
    }

  const char *only[] = { choice & 1 ? "a" : NULL, NULL };
  g_autoptr (BsExtract) grouped =
      extract (table, &(BsSelection){ &column, 1, choice & 2, TRUE, 0, only, .explained = TRUE });
  g_autoptr (BsExtract) groups =
      extract (table, &(BsSelection){ (guint[]){ 0, column }, 2, .by_column = TRUE, .explained = TRUE });
  g_autoptr (GPtrArray) skipped = bs_table_list_skipped (table);
  g_autoptr (BsExtract) plain = extract (table, &(BsSelection){ &column, 1 });
  for (guint i = 0; i < skipped->len; i++)
    assert_text (((const BsAside *) skipped->pdata[i])->text);
  if (groups)
    g_assert_cmpuint (groups->n_groups, ==, 2);
  if (plain)
    assert_lines_counted (table, plain);

  const char *names[] = { "=new", NULL };
  BsAppendix appendix = { &column, 1, grouped ? grouped->outcomes : NULL, names, "note", echo_value, NULL, excuse };
  BsAppended counts;
  g_autoptr (GBytes) copy = bs_table_append_columns (table, &appendix, &counts, NULL, &error);
  assert_explained (copy, &error);
  if (plain && !appendix.outcomes)
    g_assert_cmpuint (plain->n_dropped - counts.n_unfilled, <=,
                      table->totals < table->end || table->workbook ? BS_MAX_TOTALS_ROWS : 0);

  appendix.original = table->workbook ? NULL : table->bytes;
  g_autoptr (GBytes) wider = appendix.original ? bs_table_append_columns (table, &appendix, &counts, NULL, NULL) : NULL;
  if (wider)
    assert_kept (table, wider);
}

static GBytes *
workbook_with_part (guint part, const char *text)
{
  ZipPart parts[N_PARTS];

  workbook_parts_init (parts);
  parts[PART_SHEET].text = "<sheetData><row><c t='s'><v>0</v></c></row><row><c t='s'><v>1</v></c></row></sheetData>";
  parts[PART_STRINGS].text = "<sst><si><t>a</t></si><si><t>5%</t></si></sst>";
  parts[PART_STYLES].text = "<cellXfs><xf/><xf numFmtId='14'/></cellXfs>";
  parts[part].text = text;
  return zip_new (parts, N_PARTS);
}

int
LLVMFuzzerTestOneInput (const guint8 *data, size_t size)
{
  static const char *const codes[] = { "-2", "x", NULL };

  if (size < 2)
    return 0;

  guint choice = data[0], form = data[1] % 8, conventions = data[1] / 8;
  g_autofree char *text = g_strndup ((const char *) data + 2, size - 2);
  BsTableOptions options = { choice == 255 ? "UTF-16" : NULL, "\0\0, "[choice % 4], choice / 4 % 3, choice / 12 % 3 };
  g_autoptr (GBytes) bytes =
      form > 0 && form <= N_PARTS ? workbook_with_part (form - 1, text) : g_bytes_new (data + 2, size - 2);
  GError *error = NULL;

  options.known_name = choice / 36 % 2 ? "a" : NULL;
  options.conventions = (BsConventions){ conventions & 4 ? (GStrv) codes : NULL, conventions % 4 };
  options.sheet = conventions & 8 ? "1" : NULL;
  options.skip = conventions / 16;
  g_autoptr (BsTable) table = bs_table_open (bytes, "fuzz", &options, NULL, &error);
  assert_explained (table, &error);
  if (table)
    use_table (table, choice / 36);

  g_autoptr (BsRows) list = bs_number_list_parse (text, options.decimal, NULL, &error);
  assert_explained (list, &error);
  if (list)
    assert_in_range (list);
  return 0;
}
