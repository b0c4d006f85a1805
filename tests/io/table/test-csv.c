#include "io/table/appendix.h"

static void
test_cells (void)
{
  g_autoptr (GString) text = g_string_new (NULL);
  BsCsv csv = { text, ',', '.' };
  const char *cells[] = { "#1", "=1+1", " @A1", "-2+3", "＝1", "-1.5", "+3e2", "a,\"b\"", "x;=1" };

  for (gsize i = 0; i < G_N_ELEMENTS (cells); i++)
    bs_csv_add_text (&csv, cells[i]);
  bs_csv_end_row (&csv);
  bs_csv_add_number (&csv, -0.1);
  bs_csv_add_number (&csv, NAN);
  bs_csv_add_number (&csv, 0.1 + 0.2);
  g_assert_cmpstr (text->str, ==,
                   "\"#1\",'=1+1,' @A1,'-2+3,'＝1,-1.5,+3e2,\"a,\"\"b\"\"\",\"x;=1\"\n-0.1,,0.30000000000000004");
}

static void
halve (const double *values, BsCsv *csv, gpointer data)
{
  bs_csv_add_text (csv, "=a");
  bs_csv_add_number (csv, values[0] / 2);
}

static void
excuse (guint index, BsCellKind kind, BsCsv *csv, gpointer data)
{
  bs_csv_begin_cell (csv);
  bs_csv_begin_cell (csv);
  bs_csv_add_text (csv, "bad");
}

static void
assert_copy (const char *text, const char *const *outcomes, const char *want, gsize want_unfilled)
{
  g_autoptr (GBytes) bytes = g_bytes_new (text, strlen (text));
  g_autoptr (BsTable) table = bs_table_open (bytes, "t.csv", &(BsTableOptions){ .known_name = "x" }, NULL, NULL);
  BsAppendix appendix = {
    &(guint){ 1 }, 1, (GStrv[]){ (GStrv) outcomes }, (const char *[]){ "@d", "half", NULL }, "note", halve, NULL, excuse
  };
  g_autoptr (GError) error = NULL;
  BsAppended counts;
  g_autoptr (GBytes) copy = bs_table_append_columns (table, &appendix, &counts, NULL, &error);
  g_autofree char *got =
      copy ? g_strndup (g_bytes_get_data (copy, NULL), g_bytes_get_size (copy)) : g_strdup (error->message);

  g_assert_cmpstr (got, ==, want);
  g_assert_cmpuint (counts.n_unfilled, ==, want_unfilled);
}

static void
test_append (void)
{
  assert_copy ("Title\n=k,x\n\"a \"\"b\"\"\",-1.50\n\n+c,NA\nd\n", NULL,
               "'=k,x,'@d,half\n\"a \"\"b\"\"\",-1.50,'=a,-0.75\n'+c,NA,,\nd,,,\n", 2);
  assert_copy ("\xef\xbb\xbfk\tx\na\t-1,5\n", NULL, "\xef\xbb\xbfk;x;'@d;half\na;-1,5;'=a;-0,75\n", 0);
  assert_copy ("k,x\na,1\nTotal,1\n", NULL, "k,x,'@d,half\na,1,'=a,0.5\nTotal,1,,\n", 0);
  assert_copy ("007 1\n", NULL, "column 1,column 2,'@d,half\n007,1,'=a,0.5\n", 0);
  assert_copy ("k x\nr1 a 1\n", NULL, ",k,x,'@d,half\nr1,a,1,'=a,0.5\n", 0);
  assert_copy ("k,x\na,pos\nb,odd\n", (const char *[]){ "neg", "pos", NULL }, "k,x,'@d,half\na,pos,'=a,0.5\nb,odd,,\n",
               1);
  assert_copy ("k,x\na,pending\nb,1\n", NULL, "k,x,'@d,half\na,pending,,\nb,1,'=a,0.5\n", 0);
  assert_copy ("k,x\n,cm\n,mean\n#1,1\n", NULL, "k,x,'@d,half\n,cm,,\n,mean,,\n\"#1\",1,'=a,0.5\n", 0);
  assert_copy ("2020,x\n5,1\n6,2\n", NULL, "2020,x,'@d,half\n5,1,'=a,0.5\n6,2,'=a,1\n", 0);
  assert_copy ("k,x\n,cm\na,1\na,oops\n", NULL, "k,x,'@d,half,note\n,cm,,,\na,1,'=a,0.5,\na,oops,,,bad\n", 0);
  assert_copy ("k,x\na,NA\na,oops\na,wet\n", NULL, "t.csv, line 3, column 2 (“x”): “oops” is not a number.", 1);
}

/* Over several parts, with comments between them and a note only at the end. */
static void
test_in_place (void)
{
  g_autoptr (GString) text = g_string_new ("k,x\r\n,cm\r\n"), want = g_string_new ("k,x,d,half,note\r\n,cm,,,\r\n");
  g_autoptr (GError) error = NULL;

  for (guint i = 0; i < 50000; i++)
    {
      g_string_append (text, "\"a\nb\", 1 ,\r\n# rinsed\r\n\r\n");
      g_string_append (want, "\"a\nb\", 1 ,'=a,0.5,,\r\n# rinsed\r\n\r\n");
    }
  g_string_append (text, "c,wet\r\nTotal,5");
  g_string_append (want, "c,wet,,,bad\r\nTotal,5,,,");

  g_autoptr (GBytes) bytes = g_bytes_new (text->str, text->len), changed = g_bytes_new (text->str, text->len - 1);
  g_autoptr (BsTable) table = bs_table_open (bytes, "t.csv", NULL, NULL, NULL);
  BsAppendix appendix = { &(guint){ 1 }, 1,      NULL, (const char *[]){ "d", "half", NULL }, "note", halve,
                          NULL,          excuse, bytes };
  g_autoptr (GBytes) copy = bs_table_append_columns (table, &appendix, &(BsAppended){ 0 }, NULL, NULL);

  g_assert_cmpmem (g_bytes_get_data (copy, NULL), g_bytes_get_size (copy), want->str, want->len);
  appendix.original = changed;
  g_assert_null (bs_table_append_columns (table, &appendix, &(BsAppended){ 0 }, NULL, &error));
  g_assert_nonnull (strstr (error->message, "has not changed"));
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/csv/cells", test_cells);
  g_test_add_func ("/csv/append", test_append);
  g_test_add_func ("/csv/in-place", test_in_place);
  return g_test_run ();
}
