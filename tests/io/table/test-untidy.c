/* Tables as they arrive: codes, limits, units, tosses, and a column a class. */
#include "cli/run.h"
#include "io/import/import.h"
#include "support/extracts.h"
#include "support/tables.h"

#define CODES(...)                                                                                                     \
  .conventions.missing = (char **) (const char *[]) { __VA_ARGS__, NULL }

static void
test_cells (void)
{
  const struct
  {
    const char *text, *pattern;
    BsTableOptions options;
  } cases[] = {
    { "k,x\na,1\na,-200\nb,-2e2\nb,−200.0\nb,***\n-200,3\nb,4\n",
      "a:1|b:4 dropped 3, 4, 5, 6, 7",
      { CODES ("-200", "***") } },
    { "k;x\na;1,5\na;-99,90\nb;2,5\n", "a:1.5|b:2.5 dropped 3", { CODES ("-99.9") } },
    { "k,x\na,ND\nb,ND\na,ND\na,1\nb,2\n", "a:1|b:2 dropped 2, 3, 4", { CODES ("ND") } },
    { "k,x\na,1\na,***\nb,2\n", "refused *“***” is not a number. (--missing ***)" },

    { "k,x\na,<0.5\na,1\nb,2\n", "ambiguous *line 2*“<0.5”*(--censored limit|half|drop)" },
    { "k,x\na,<0.5\na,≤ 3\nb,>=200\nb,2\n",
      "a:0.5 3|b:200 2 3 values*as the limit.",
      { .conventions.censored = BS_CENSORED_LIMIT } },
    { "k,x\na,<0.5\na,<-4\nb,>200\nb,2\n",
      "a:0.25 -4|b:200 2 3 values*half*",
      { .conventions.censored = BS_CENSORED_HALF } },
    { "k,x\na,<0.5\na,1\nb,>200\nb,2\n", "a:1|b:2 dropped 2, 4", { .conventions.censored = BS_CENSORED_DROP } },
    { "k;x\na;<0,5\na;1\nb;2\n", "a:0.25 1|b:2 1 value*", { .conventions.censored = BS_CENSORED_HALF } },
    { "k,x\na,<1%\na,5%\nb,7%\n", "a:0.005 0.05|b:0.07 1 value*", { .conventions.censored = BS_CENSORED_HALF } },

    { "Shares\nk,x\na,5%\na,-12.5 %\nb,NA\nb,\"1,200%\"\n", "a:0.05 -0.125|b:12 dropped 5" },
    { "k,x\na,$4.20\na,-$1\nb,$-2\nb,($3)\nb,\"$1,234.50\"\n", "a:4.2 -1|b:-2 -3 1234.5" },
    { "k;x\na;1,5 €\nb;1.234,5 €\n", "a:1.5|b:1234.5" },
    { "k,x\na,\"₩1,250\"\nb,₩900\n", "ambiguous *--decimal*" },
    { "id,k,x\n#1,a,5%\n#2,b,6%\ns3,b,7%\n", "a:0.05|b:0.06 0.07" },
    { "k,x\na,5%\na,0.06\nb,7%\n", "refused *line 3*“0.06”*unit*" },
    { "k,x\na,5\na,6%\nb,7\n", "refused *line 3*“6%”*unit*" },
    { "k,x\na,$5\na,€6\nb,$7\n", "refused *line 3*“€6”*unit*" },
    { "k,x\na,5\na,(6)\nb,7\n", "refused *line 3*not a number*" },
  };

  for (guint i = 0; i < G_N_ELEMENTS (cases); i++)
    {
      g_autoptr (GBytes) bytes = g_bytes_new (cases[i].text, strlen (cases[i].text));

      assert_matches (describe_file (bytes, &cases[i].options, "k", "x", NULL), cases[i].pattern);
    }
}

/* Dividing by 100 misses the nearest double for about a quarter of these. */
static void
test_percentages_are_exact (void)
{
  for (guint i = 0; i < 1000; i++)
    {
      g_autofree char *text = g_strdup_printf ("%u.%02u%%", i / 100, i % 100);
      BsCell cell = bs_cell_from_string (text);
      BsAmount amount;
      double value;

      g_assert_true (bs_amount_parse (&amount, &cell));
      g_assert_cmpint (bs_amount_read (&amount, BS_DECIMAL_POINT, &value), ==, BS_CELL_NUMBER);
      g_assert_cmpfloat (value, ==, i / 10000.0);
    }
}

static void
test_numbers_are_no_categories (void)
{
  g_autoptr (BsTable) table = table_from_text ("most,all,shares,mixed,bands\n"
                                               "<0.05,<1,5%,5%,<18\n<0.05,<1,5%,$5,18-65\n<0.05,<1,6%,5%,>65\n"
                                               "0.2,<1,6%,5,<18\n<0.05,<1,5%,$5,>65\n");

  for (guint column = 0; column < 5; column++)
    g_assert_cmpint (bs_import_is_category (table, column), ==, column == 4);
}

static char *
describe_groups (const char *text)
{
  g_autoptr (BsTable) table = table_from_text (text);

  return describe_extract (table, &(BsSelection){ (guint[]){ 1, 0 }, 2, .by_column = TRUE });
}

static void
test_groups (void)
{
  g_autoptr (GString) tall = g_string_new ("a,b\n1,2\n");

  assert_matches (describe_groups ("a,b\n1,5\n2,6\n3,\n4\n"), "a:1 2 3 4|b:5 6");
  assert_matches (describe_groups ("a,b\n1,\nNA,6\n,7\n4,\n"), "a:1 4|b:6 7 dropped 2, 3, 4");
  assert_matches (describe_groups ("5%,10%\n1.5,5\n2.5,6\n"), "10%:5 6|5%:1.5 2.5");
  assert_matches (describe_groups ("<65,>65\n1.5,5\n2.5,6\n"), "<65:1.5 2.5|>65:5 6");
  assert_matches (describe_groups ("a,b\n1,NA\n2,\n"), "refused *“b” holds no numbers.");
  assert_matches (describe_groups ("a,a\n1,2\n3,4\n"), "refused *both be named “a”.");

  /* The empty cells run on through several of the parts that are read in parallel. */
  for (guint i = 0; i < 400000; i++)
    g_string_append (tall, "1,\n");
  for (guint n_dropped = 0; n_dropped <= 400000; n_dropped += 400000)
    {
      g_autoptr (BsTable) table = table_from_text (g_string_append (tall, n_dropped ? "1,3\n" : "")->str);
      g_autoptr (BsExtract) rows =
          bs_table_extract (table, &(BsSelection){ (guint[]){ 0, 1 }, 2, .by_column = TRUE }, NULL, NULL);

      g_assert_cmpuint (rows->n_dropped, ==, n_dropped);
      g_assert_cmpstr (rows->dropped_lines, ==, n_dropped ? "3, 4, 5, 6, 7, …" : "");
    }
}

static void
test_proposals (void)
{
  static const struct
  {
    const char *text;
    BsKindId kind;
    guint n_groups;
  } cases[] = {
    { "day,ok,worn\n1,4.2,7.2\n2,3.3,7.7\n3,6.1,6.5\n4,5.4,9.2\n5,4.6,\n", BS_KIND_DECISION, 2 },
    { "a,b,c\n4.2,7.2,5.5\n3.3,7.7,4.1\n6.1,6.5,3.9\n5.4,9.2,5.2\n", BS_KIND_DECISION, 3 },
    { "mass,length\n4.2,720.5\n3.3,770.5\n6.1,650.5\n5.4,920.5\n", BS_KIND_REGRESSION },
    { "u,v\n4.2,4.3\n3.3,3.1\n6.1,6.4\n5.4,5.2\n1.5,1.7\n7.5,7.3\n2.2,2.5\n8.1,8.4\n", BS_KIND_REGRESSION },
    { "id,hatched\n1,Yes\n2,no\n3,YES\n4,Yes\n5,no\n6,no\n", BS_KIND_ESTIMATION },
  };

  for (guint i = 0; i < G_N_ELEMENTS (cases); i++)
    {
      g_autoptr (BsTable) table = table_from_text (cases[i].text);
      BsImportPlan plan;

      bs_import_propose (&plan, table, bs_import_propose_kind (table));
      g_assert_cmpint (plan.kind, ==, cases[i].kind);
      g_assert_cmpuint (plan.by_column ? plan.n_features : 0, ==, cases[i].n_groups);

      g_autoptr (BsExtract) rows = bs_import_read (&plan, table, NULL, NULL);
      g_assert_nonnull (rows);
      if (plan.kind == BS_KIND_ESTIMATION)
        g_assert_cmpmem (rows->rows[0]->values, rows->n_rows * sizeof (double), ((double[]){ 1, 0, 1, 1, 0, 0 }),
                         6 * sizeof (double));
    }
}

static void
test_suspect_codes (void)
{
  static const char *const cases[][2] = {
    { "-200\n-200\n", "-200" }, { "9999\n9999\n", "9999" }, { "-99.9\n-99.9\n", "-99.9" },
    { "-1\n-1\n", "-1" },       { "9999\n", NULL },         { "317.4\n317.4\n", NULL },
    { "0\n0\n", NULL },         { "11\n11\n", NULL },
  };

  for (guint i = 0; i < G_N_ELEMENTS (cases); i++)
    {
      g_autofree char *text = g_strconcat ("x\n4.2\n7.5\n3.1\n9.4\n6.6\n5.8\n", cases[i][0], NULL);
      g_autoptr (BsTable) table = table_from_text (text);
      g_autoptr (BsExtract) rows = bs_table_extract (table, &(BsSelection){ &(guint){ 0 }, 1 }, NULL, NULL);
      BsRemedy remedy = { 0 };
      g_autofree char *doubt = bs_import_suspect_code (table, rows, &remedy);

      g_assert_cmpstr (remedy.values, ==, cases[i][1]);
      g_assert_true (cases[i][1] ? strstr (doubt, " 2 times") != NULL : doubt == NULL);
    }
}

static char *
describe_asides (const GPtrArray *asides)
{
  GString *text = g_string_new (NULL);

  for (guint i = 0; i < asides->len; i++)
    {
      const BsAside *aside = asides->pdata[i];

      g_string_append_printf (text, "%zu %s: %s|", aside->line, aside->text, aside->reason);
    }
  return g_string_free (text, FALSE);
}

static void
test_asides (void)
{
  const char *text = "junk\nTitle\n\nk,x\n,cm\na,1\n# rinsed\nb,NA\n,2\nb,<1\nc,3\nb,4\nTotal,9\n";
  g_autoptr (GBytes) bytes = g_bytes_new (text, strlen (text));
  BsTableOptions options = { .skip = 1, .conventions.censored = BS_CENSORED_DROP };
  g_autoptr (BsTable) table = bs_table_open (bytes, "t.csv", &options, NULL, NULL);
  g_autoptr (BsTable) groups = table_from_text ("a,b\n1,\n2,5\n3,\n4,NA\n");
  g_autoptr (GPtrArray) skipped = bs_table_list_skipped (table);
  BsSelection selection = { &(guint){ 1 }, 1, 0, TRUE, 0, (const char *[]){ "a", "b", NULL }, .explained = TRUE };
  g_autoptr (BsExtract) rows = bs_table_extract (table, &selection, NULL, NULL);
  g_autoptr (BsExtract) cells = bs_table_extract (
      groups, &(BsSelection){ (guint[]){ 0, 1 }, 2, .by_column = TRUE, .explained = TRUE }, NULL, NULL);

  assert_matches (describe_asides (skipped),
                  "1 junk: Skipped|2 Title: Above the table|5 ,cm: Part of the header|7 # rinsed: Comment|");
  assert_matches (describe_asides (rows->left_out), "8 b\tNA: “x” is missing|9 \t2: “k” is missing|"
                                                    "10 b\t<1: “x” is beyond a limit|11 c\t3: Its class is not chosen|"
                                                    "13 Total\t9: Sums up the others|");
  assert_matches (describe_asides (cells->left_out), "2 1\t: “b” is missing|5 4\tNA: “b” is missing|");
}

#define IN_FOLDER "d=$(mktemp -d); trap 'rm -r $d' EXIT; cd $d; "
/* The classes are N(1, 1) and N(5, 1), so the boundary is at 3. */
#define SAVE(options)                                                                                                  \
  IN_FOLDER "printf 'a,b\\n0,4\\n2,6\\n' | $B save - --group a --group b --family normal -o d.bayes " options "; "

static void
test_later_tables (void)
{
  assert_matches (
      run (SAVE ("--censored half --missing 9999") "printf 'n,value\\n1,<4\\n2,9999\\n3,wet\\n4,5%%\\n5,4\\n' "
                                                   "| $B classify d.bayes --table - 2>&1",
           0),
      "n,value,decision,posterior_a,posterior_b,decision_note\n1,<4,a,0.982013790037*,\n2,9999,,,,\n"
      "3,wet,,,,not a number: value\n4,5%,,,,another unit: value\n5,4,b,*\n"
      "*1 row has empty results*2 rows are undecided*");
  assert_matches (
      run (SAVE ("--censored half") "printf 'value\\n1\\n<4\\n' | $B classify d.bayes --table - --censored limit", 0),
      "*\n<4,b,*");
  assert_matches (run (SAVE ("") "printf 'value\\n1\\n<4\\n' | $B classify d.bayes --table - 2>&1", 0),
                  "*\n<4,,,,beyond a limit: value\n*1 row is undecided*(--censored limit|half|drop)\n");
  assert_matches (run (SAVE ("") "printf 'n,value\\n1,wet\\n2,dry\\n' | $B classify d.bayes --table -", 1),
                  "*line 2*“wet” is not a number*");
  assert_matches (run (SAVE ("--censored half --missing 9999") "printf 'b,a\\n5,<4\\n1,9999\\n7,\\n' "
                                                               "| $B solve d.bayes --test - --json | tr -d ' \\n'",
                       0),
                  "*\"test\":{\"counts\":[[1,1],[0,2]]*");
  assert_matches (run (SAVE ("") "printf 'b,a\\n5,1\\n6,9999\\n7,2\\n9999,3\\n' | $B solve d.bayes --test -", 0),
                  "*9999 comes 2 times*");
  assert_matches (run (SAVE ("--prior a=0.2") "printf 'b,a\\n5,1\\n6,2\\n7,\\n' > w.csv; "
                                              "$B solve d.bayes --replace-data w.csv --json | tr -d ' \\n'",
                       0),
                  "*\"prior\":0.2,*\"rows\":5,*");
  assert_matches (run (SAVE ("") "printf 'b,a\\n5,1\\n' > w.csv; $B save d.bayes --test w.csv -o w.csv", 1), "*w.csv*");
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/untidy/cells", test_cells);
  g_test_add_func ("/untidy/percentages-are-exact", test_percentages_are_exact);
  g_test_add_func ("/untidy/numbers-are-no-categories", test_numbers_are_no_categories);
  g_test_add_func ("/untidy/groups", test_groups);
  g_test_add_func ("/untidy/proposals", test_proposals);
  g_test_add_func ("/untidy/suspect-codes", test_suspect_codes);
  g_test_add_func ("/untidy/asides", test_asides);
  g_test_add_func ("/untidy/later-tables", test_later_tables);
  return g_test_run ();
}
