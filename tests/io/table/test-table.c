#include "support/extracts.h"

static char *
describe (const char *text, gssize size, const BsTableOptions *options, const char *label, const char *feature,
          const char *const *only)
{
  g_autoptr (GBytes) bytes = g_bytes_new (text, size < 0 ? strlen (text) : (gsize) size);

  return describe_file (bytes, options, label, feature, only);
}

typedef struct
{
  const char *text, *label, *feature, *pattern;
  BsTableOptions options;
} Case;

static void
check (const Case *cases, gsize n_cases)
{
  for (const Case *c = cases; c < cases + n_cases; c++)
    {
      g_autofree char *got = describe (c->text, -1, &c->options, c->label, c->feature, NULL);
      if (!g_pattern_match_simple (c->pattern, got))
        g_test_fail_printf ("%.200s gave %s, not %s", c->text, got, c->pattern);
      if (g_test_failed ())
        return;
    }
}

static void
test_same_table (void)
{
  static const char *const texts[] = {
    "k,x\na,1.5\nb,-2\na,3\n",
    "k,x\r\na,1.5\rb,-2\na,3",
    "\xef\xbb\xbf\"k\",\"x\"\n\"a\",\"1.5\"\nb, \"-2\" \na,3\n",
    "k;x\na;1,5\nb;-2\na;3\n",
    "k;x\na;1.5\nb;-2\na;3\n",
    "k,x\na,\"1,5\"\nb,-2\na,3\n",
    "k\tx\na\t1,5\nb\t-2\na\t3\n",
    "  k    x \n  a  1.5\n  b\t-2\n  a 3  \n",
    "k x\na 1,5\nb -2,0\na 3,0\n",
    " K , X\u00a0\na\u3000, 1.5\n\u200bb ,\t−2\na,３\n",
    "Catch, week 12\n\nk,x\na,1.5\nb,-2\na,3\n",
    "Catch, week 12\nBy boat, at dawn\nk;x\na;1,5\nb;-2,0\na;3,0\n",
    "Catch,\n,\nk,x\na,1.5\n,\n\n \nb,-2\na,3\n,\n",
    "Site,north\nRows,3\n\nk,x\na,1.5\nb,-2\na,3\n",
    "Rows,3\nk,x,y\na,1.5,0\nb,-2,0\na,3,0\n",
    "# it's a \"comment\nk,x\na,1.5\nb,-2\na,3\n",
    "# k x\na 1.5\nb -2\na 3\n",
    "#,k,x\n1,a,1.5\n2,b,-2\n3,a,3\n",
    "sep=:\nk:x\na:1.5\nb:-2\na:3\n",
    "k,x,\na,1.5,\nb,-2,\na,3,\n",
    "k,x\na,1.5,\nb,-2,\na,3,\n",
    "\"k\" \"x\"\n\"1\" \"a\" 1.5\n\"2\" \"b\" -2\n\"3\" \"a\" 3\n",
    "x,k\nr1,1.5,a\nr2,-2,b\nr3,3,a\n",
    ",k,x\n0,a,1.5\n1,b,-2\n2,a,3\n",
    "k,x\n,cm\na,1.5\nb,-2\na,3\n",
    "k,x\nname,cm\na,1.5\nb,-2\na,3\n",
    "Fish,Sizes,\nk,x,y\na,1.5,0\nb,-2,0\na,3,0\n",
    "k,x,note\na,1.5,p;2\nb,-2,q;3\na,3,r;4\n",
    "k,x,note\na,1.5,\"two\nlines\"\nb,-2\na,3,5\" long\n",
    "k,2020,x,y\na,0,1.5,0\nb,0,-2,0\na,0,3,0\n",
    "```csv\nk,x\na,1.5\nb,-2\na,3\n```\n",
    "| k | x |\n|---|---:|\n| a | 1.5 |\n| b | -2 |\n| a | 3 |\n",
  };

  for (gsize i = 0; i < G_N_ELEMENTS (texts); i++)
    check (&(Case){ texts[i], "k", "x", "a:1.5 3|b:-2" }, 1);
}

static void
test_layouts (void)
{
  static const Case cases[] = {
    { "1\n0\n0\n", NULL, "1", ":1 0 0" },
    { "5", NULL, "1", ":5" },
    { "Catch, week 12\n\na,1\n", "1", "2", "a:1", { .header = BS_HEADER_NO } },
    { "1,inf,#NUM!\n2,3,4\n5,6,7\n", NULL, "1", ":1 2 5" },
    { "k,Na\na,2\n", NULL, "Na", ":2" },
    { "Catch of week 12\nk x\na 1\nb 2\n", "k", "x", "a:1|b:2" },
    { "Week 12\nx y\n1 2\n3 4\n5 6\n", NULL, "y", ":2 4 6" },
    { "Catch,2024\nk,x\na,1\na,2\na,3\na,4\n", "k", "x", "a:1 2 3 4" },
    { "x\n1,5\n2,5\n", NULL, "x", ":1.5 2.5" },
    { "1,5\n2\n3,25\n", NULL, "1", ":1.5 2 3.25" },
    { "1,5\n2,6\n", NULL, "2", ":5 6" },
    { "1,5 2,5\n3,5 4,5\n", NULL, "2", ":2.5 4.5" },
    { "a;1,5\nb;2,5\n", "1", "2", "a:1.5|b:2.5" },
    { "Body mass\n1\n2\n", NULL, "body mass", ":1 2" },
    { "Title\n1,2,3\n4,5,6\n", NULL, "column 3", ":3 6" },
    { "Title\na,1\na,2\n", "1", "2", "a:1 2" },
    { "k    x\nsea bass    1\nred cod   2\n", "k", "x", "red cod:2|sea bass:1" },
    { "Data: 2 columns\nB0 1.5 2\n\nData:  y  x\n-----\n 1  2\n 3  4.\n", NULL, "x", ":2 4" },
    { ",0,1\n0,5,6\n1,7,8\n", NULL, "3", ":6 8" },
    { "0|9\n1|0\n2|3\n", "1", "2", "1:0|2:3", { NULL, '|', 0, BS_HEADER_YES } },
    { "0,1,2\n5,6,7\n", NULL, "3", "ambiguous *line 1*--header*" },
    { "0,1,2\n5,6,7\n", NULL, "3", ":2 7", { .header = BS_HEADER_NO } },
    { "k,x\nsea bass,1\nsea\u00a0bass,2\n", "k", "x", "sea bass:1 2" },
    { "9,9\nk,x\n1,1\n", NULL, "x", ":1", { .skip = 1 } },
    { "1,oops\n2,3\n4,5\n", NULL, "1", "ambiguous *--header*" },
    { "k,450\na,1\na,2\na,3\na,4\na,5\n", NULL, "2", "ambiguous *--header*" },
    { "k,x\na,1\n", "1", "2", "refused *line 1*“x”*", { .header = BS_HEADER_NO } },
    { "k,450\na,1\na,2\na,3\na,4\na,5\n", "k", "450", "a:1 2 3 4 5", { .known_name = "K" } },
    { "k,450\n0,1\n1,2\n", "k", "450", "0:1|1:2", { .known_name = "k" } },
    { "Batch,12\nid,x\np,1\nq,2\n", NULL, "x", ":1 2", { .known_name = "x" } },
    { "a,7\na,1\n", "1", "2", "a:7 1", { .known_name = "a" } },
    { "z,0.5\na,1\na,2\na,3\na,4\na,5\n", "1", "2", "a:1 2 3 4 5|z:0.5" },
    { "NA,7\na,1\na,2\na,3\na,4\na,5\n", "1", "2", "a:1 2 3 4 5 dropped 1" },
    { "k,x\nr,a,1\nr,a,2\n,b,3\n", "k", "x", "a:1 2|b:3" },
    { "k,x\na,1,5\na,-2,5\nb,3,25\n", "k", "x", "refused *line 2*quotes*" },
    { "k,x,z\n1,a,1,\n2,a,2,\n3,b,3,7\n", "k", "x", "a:1 2|b:3" },
    { "k x\n\"1\" \"a\" 1\n\"2\" \"a\" 2\n\"3\" \"b\" 3\n", "k", "x", "a:1 2|b:3" },
    { "word,k,x\ncat,a,1\ndog,b,2\nsum,a,3\n", "k", "x", "a:1 3|b:2" },
    { "y,x\ny,1\nn,2\n", "y", "x", "n:2|y:1" },
    { "2,1,x\n5,6,7\n", NULL, "2", ":5", { .header = BS_HEADER_YES } },
  };
  check (cases, G_N_ELEMENTS (cases));
}

static void
test_spaces (void)
{
  static const Case cases[] = {
    { "\"h\" \"w\"\n\"1\" 58 115\n\"2\" 59 117\n", NULL, "w", ":115 117" },
    { "\"h\" \"w\"\n58 115\n59 117\n", NULL, "w", ":115 117" },
    { "h w\n1 158 115\n2 159 117\n", NULL, "1", ":158 159" },
    { "58 115\n59 117\n", NULL, "1", ":58 59" },
    { "w\n1 115\n2 117\n", NULL, "w", ":115 117" },
    { "w\n58 115\n59 117\n", NULL, "w", ":58115 59117" },
    { "k    w\n\"a\"  58 115\n\"b\"  59 117\n", NULL, "w", ":58115 59117" },
    { "k    x\nrun 1  5\nrun 2  6\n", "k", "x", "run 1:5|run 2:6" },
    { "   a  b\n1 58  5\n2 59  6\n", NULL, "a", ":58 59" },
    { "\"n\" \"k\"\n\"1\" 10 \"A\"\n\"2\" 7 \"B\"\n", "k", "n", "A:10|B:7" },
    { "a b c\nLee,J. 1.5 2 3\nKim,S. 4.5 5 6\n", NULL, "a", ":1.5 4.5" },
  };
  check (cases, G_N_ELEMENTS (cases));
}

static void
test_hashes (void)
{
  static const Case cases[] = {
    { "# bench 2\nid,x\n#1,5\n#2,6\n", NULL, "x", ":5 6" },
    { "id,x\n# 1,5\n# 2,6\n", NULL, "x", ":5 6" },
    { "#id,x\n#1,5\n#2,6\n", NULL, "2", ":5 6" },
    { "# id,x\n#1,5\ns2,6\n", NULL, "x", ":5 6" },
    { "#1,5\n#2,6\n", NULL, "2", ":5 6" },
    { "id,x\n#1,\ns2,6\n#3,NA\n", NULL, "x", ":6 dropped 2, 4" },
    { "x,k\n#NV,a\n1,a\n", NULL, "x", ":1 dropped 2" },
    { "#rate,100\nid,x\np,1\nq,2\n", NULL, "x", ":1 2" },
    { "t,x\n#1,5\n#2,6\n#3,7\n4,8\n", NULL, "x", ":8" },
    { "id,x\np,1\n# rinsed,\n#twice,slowly\n#see \"p\nq,2\n", NULL, "x", ":1 2" },
    { "id k x\np a 1\n# run 2\n#7 a 3\n", "k", "x", "a:1 3" },
    { "k,x\na,1\nb,2\nTotal,3\n# end\n", NULL, "x", ":1 2 dropped 4 *totals*" },
    { "k,x\na,1\n```b,2\n", NULL, "x", ":1 2" },
  };
  check (cases, G_N_ELEMENTS (cases));
}

static void
test_ditto_marks (void)
{
  static const Case cases[] = {
    { "x,note\n1,wet\n2,\"\n3,dry\n4,\"\n5,dry\n", NULL, "x", ":1 2 3 4 5" },
    { "x,note\r\n1,wet\r\n2,\"\r\n3,\"\r\n4,\"", NULL, "x", ":1 2 3 4" },
    { "site\tx\nbay\t1\n\"\t2\n\"\t3\n", NULL, "x", ":1 2 3" },
    { "site day x\nbay 7 1\n\" \" 2\n\" 8 3\n", NULL, "x", ":1 2 3" },
    { "x,note\n1,wet\n2,\"\n3,\"a, b\"\n", NULL, "x", ":1 2 3" },
    { "x,note\n1,wet\n2,\"\n3,gap 5\"\n", NULL, "x", ":1 2 3" },
    { "k,x\na,1\n\",2\nb,3\n\",4\n", "k", "x", "refused *line 3, column 1*ditto*" },
    { "k,x\na,1\n\"\"\"\",2\n", "k", "x", "refused *line 3, column 1*ditto*" },
    { "x,note\n1,wet\n2,\"big\n3,dry\n4,5\"\n", NULL, "x", "refused *line 3*quote*" },
    { "x,k\n1,\",\"\n2,\"\nb\n\"\n3,\"c\nd, e\"\n", "k", "x", ",:1|b:2|c\nd, e:3" },
  };
  check (cases, G_N_ELEMENTS (cases));
}

static void
test_headers (void)
{
  static const char logger[] = "LOG,site,v2\nid,x,y\ntext,mm,N\n,Avg,Max\np,1,2\nq,3,4\n";
  static const char spectra[] = "Mode:,scan,,\nBy:,Kim,,\nid,220.5,221.5,222.5\np,1,2,3\nq,4,5,6\n";
  static const Case cases[] = {
    { logger, NULL, "x", ":1 3" },
    { logger, NULL, "N", ":2 4" },
    { logger, NULL, "max", ":2 4" },
    { logger, NULL, "site", ":1 3" },
    { spectra, NULL, "221.5", ":2 5", { .known_name = "id" } },
    { "k,\"gap\r\n (mm)\"\na,1\n", NULL, "Gap (mm)", ":1" },
    { "k,gap (mm)\na,1\n", NULL, "gap\t\u00a0(mm)", ":1" },
    { "Mode:\tscan\nid\tx\ty\t220.5\np\t1\t2\t3\nq\t4\t5\t6\n", NULL, "y", ":2 5" },
    { "From,40\nTo,99\nStep,1\nGain,2\nLag,3\nt,x,y\n1,2,3\n4,5,6\n", NULL, "y", ":3 6" },
    { "Lamp:\ton\nFan:\ton\nGain:\t2\nt\tx\n1\t2\n3\t4\n", NULL, "x", ":2 4" },
    { "Lamp,on\nFan,on\nGain,2\nt,x\n1,2\n3,4\n", NULL, "x", ":2 4", { .known_name = "t" } },
    { "t,x\n1,2\n2,3\n3,off,fan,broke\n4,5\n5,6\n", NULL, "1", "refused *line 4*left over*" },
    { "k,x\na,1\na,2\nk,x\na,3\na,4\n", "k", "x", "refused *line 4*", { .known_name = "k" } },
    { "y,x\ny,1\nn,2\n", "y", "x", "n:2|y:1", { .known_name = "y" } },
    { "Unit,mm\nRate,100,Hz\nt,w,x,y,z\n1,2,3,4,5\n", NULL, "y", ":4" },
    { "n,k\n,Did you pass?\n1,no\n2,yes\n", "k", "n", "no:1|yes:2" },
    { "n,k\nHow old are you?,Did you pass?\n1,no\n2,yes\n", "k", "n", "no:1|yes:2" },
  };
  check (cases, G_N_ELEMENTS (cases));
}

static void
test_decimal_marks (void)
{
  static const Case cases[] = {
    { "k,x\na,\"1,395\"\na,312\n", NULL, "x", "ambiguous t.csv, line 2, column 2*1,395*--decimal*" },
    { "k,x\na,\"1,395\"\n", NULL, "x", ":1.395", { .decimal = BS_DECIMAL_COMMA } },
    { "k,x\na,\"1,395\"\n", NULL, "x", ":1395", { .decimal = BS_DECIMAL_POINT } },
    { "x,y\n\"1,395\",0.5\n", NULL, "x", ":1395" },
    { "x,y\n\"1,395\",7\n", NULL, "y", ":7" },
    { "x,note\n\"1,395\",0.5\n2,a\n3,b\n", NULL, "x", "ambiguous *" },
    { "k;x\na;1,395\n", NULL, "x", ":1.395" },
    { "k;x\na;1.395\n", NULL, "x", "ambiguous *" },
    { "k,x\na,1.395\n", NULL, "x", ":1.395" },
    { "k;x\na;1.395\na;1 234,5\n", NULL, "x", ":1395 1234.5" },
    { "k;x\na;0,5\na;0,25\na;1.5\n", NULL, "x", "refused *line 4*1.5*--decimal*" },
  };
  check (cases, G_N_ELEMENTS (cases));

  g_autoptr (GString) late = g_string_new ("k\tx\na\t1.395\n");
  for (guint i = 0; i < 1000; i++)
    g_string_append (late, "a\t7\n");
  check (&(Case){ g_string_append (late, "a\t0,5\n")->str, NULL, "x", ":1395 7 * 0.5" }, 1);
}

static void
test_labels_and_dropped_rows (void)
{
  static const Case cases[] = {
    { "k,x\n10,1\n9,2\n-1,3\n", "k", "x", "-1:3|9:2|10:1" },
    { "k,x\n10,1\n9,2\nb,3\nZ,4\n", "k", "x", "10:1|9:2|Z:4|b:3" },
    { "k,x\ne\u0301,1\né,2\n", "k", "x", "é:1 2" },
    { "k,x\na,1\nA,2\n", "k", "x", "A:2|a:1 *differ only in case*" },
    { "k,x\n1,1\n1.0,2\n", "k", "x", "1:1|1.0:2 *same number*" },
    { "k,x\n\"a\n\"\"b\"\"\",1\n,2\nNA,3\nc,?\nc\nc,4\n", "k", "x", "a\n\"b\":1|c:4 dropped 4, 5, 6, 7" },
    { "x,k\n#N/A,a\n1,a\n# note\n2,a\n", "k", "x", "a:1 2 dropped 2" },
    { "k,x\na,1\n#N/A,2\nnan,3\n?,4\n#NULL!,5\nN/A,6\nNa,7\nnone,8\n", "k", "x",
      "Na:7|a:1|none:8 dropped 3, 4, 5, 6, 7" },
    { "id,x\np,NA\nq,\nr,1\ns,2\n", NULL, "x", ":1 2 dropped 2, 3" },
    { "k,x\na,1\nb,2\nTotal,3\n,\n", NULL, "x", ":1 2 dropped 4 *totals*" },
    { "k,x\ntotal,1\npartial,2\ntotal,3\n", "k", "x", "partial:2|total:1 3" },
  };
  check (cases, G_N_ELEMENTS (cases));

  const char *text = "k,x\na,1\nb,2\nc,3\nc,oops\n";
  g_autofree char *kept = describe (text, -1, NULL, "k", "x", (const char *[]){ "b", " a", "b", NULL });
  g_autofree char *unknown = describe (text, -1, NULL, "k", "x", (const char *[]){ "a", "d", NULL });
  g_assert_cmpstr (kept, ==, "a:1|b:2");
  g_assert_cmpstr (unknown, ==, "refused t.csv: No complete row has the label “d”. The labels are “a”, “b”, “c”.");
}

static void
test_refusals (void)
{
  static const Case cases[] = {
    { "", NULL, "1", "refused t.csv: *empty*" },
    { "id,x\np,low\nq,low\nr,1\ns,2\nt,3\n", NULL, "2", "refused *line 2*low*" },
    { "k,x\n", NULL, "1", "refused *no rows*" },
    { "k,x\na,NA\n", NULL, "x", "refused *missing*" },
    { "k,x\n\"a\r\nb\",1\r\nb,Infant\n", NULL, "x", "refused t.csv, line 4, column 2 (“x”): “Infant” is not*" },
    { "k,x\na,oops\na,1\na,2\n", NULL, "2", "refused *line 2*oops*" },
    { "id,x\np,1\nq,oops\nr,2\ns,3\n", NULL, "2", "refused *line 3*oops*" },
    { "x\ninf\n1\n2\n", NULL, "1", "refused *line 2*inf*" },
    { "x\n#DIV/0!\n1\n2\n", NULL, "1", "refused *line 2*DIV*" },
    { "a,about 0.3\na,1\na,2\n", NULL, "2", "refused *line 1*about*" },
    { "x\n1\n1e101\n", NULL, "x", "refused *line 3*1e100*" },
    { "k,x\na,1\n\"b,2\nb,3\n", NULL, "x", "refused *line 3*quote*" },
    { "k,x\na,1\n\"b,2\n\"b\",3\n", NULL, "x", "refused *line 3*quote*" },
    { "k,x\na,1\na,2\nb,1,5\n", NULL, "x", "refused *line 4*“5”*" },
    { "k,x\na,1,5\na,2,5\nb,3,5\n", NULL, "x", "refused *line 2*“5”*" },
    { "x y z\n1 2 3\n4 6\n7 8 9\n", NULL, "y", "refused *line 3*only 2 of 3*" },
    { "k,x\na,1\n", NULL, "3", "refused *“3”*“k”, “x”*" },
    { "x,x\n1,2\n", NULL, "X", "refused *More than one*" },
    { "k,x\na,1\n\xb3\xf3,2\n", NULL, "x", "refused *line 3*UTF-8*--encoding*" },
    { "k,x\na,1\n\xb3\xf3,2\n", "k", "x", "a:1|농:2", { "CP949" } },
    { "k,x\na,1\n\xb3", "k", "x", "refused *CP949*", { "CP949" } },
    { "k,x\na,1\n", "k", "x", "refused *Klingon*not known*", { "Klingon" } },
    { "PK\3\4", NULL, "1", "refused t.csv: The workbook is damaged*" },
  };
  check (cases, G_N_ELEMENTS (cases));

  g_autofree char *unnamed = describe ("x\0\n\0001\0", 6, NULL, NULL, "x", NULL);
  g_autofree char *named = describe ("\xff\xfex\0\n\0001\0", 8, &(BsTableOptions){ "UTF-16" }, NULL, "x", NULL);
  g_assert_nonnull (strstr (unnamed, "--encoding"));
  g_assert_cmpstr (named, ==, ":1");

  g_autoptr (GString) many = g_string_new ("k,x\n");
  for (guint i = 0; i < 32; i++)
    g_string_append_printf (many, "c%u,1\n", i);
  check (&(Case){ many->str, "k", "x", "c0:1|*|c9:1" }, 1);
  check (&(Case){ g_string_append (many, "d,1\n")->str, "k", "x", "refused *line 34*32 classes*" }, 1);
}

static BsTable *
open_text (const char *text)
{
  g_autoptr (GBytes) bytes = g_bytes_new (text, strlen (text));
  BsTable *table = bs_table_open (bytes, "t.csv", NULL, NULL, NULL);

  g_assert_nonnull (table);
  return table;
}

static void
test_preview (void)
{
  g_autoptr (BsTable) table = open_text ("Title\n\nk;x\nr1;\"a \"\"b\"\"\";1,5\nr2;c;NA\nr3;c;2\n");
  const BsTableLayout *layout = bs_table_get_layout (table);
  g_autofree char *cell = bs_table_dup_preview_cell (table, 0, 0);

  g_assert_true (layout->separator == ';' && layout->decimal == BS_DECIMAL_COMMA);
  g_assert_true (layout->header && layout->row_names && layout->n_skipped == 2);
  g_assert_cmpuint (bs_table_get_n_columns (table), ==, 2);
  g_assert_cmpuint (bs_table_get_n_preview_rows (table), ==, 3);
  g_assert_cmpstr (cell, ==, "a \"b\"");
  g_assert_true (!bs_table_get_column (table, 0)->numeric && bs_table_get_column (table, 0)->n_distinct == 2);
  g_assert_true (bs_table_get_column (table, 1)->numeric && bs_table_get_column (table, 1)->n_values == 2);
}

static void
test_notes (void)
{
  static const char *const cases[][2] = {
    { "# by boat\nCatch, week 12\n\nk,x\na,1\n\na,2\n", NULL },
    { "k,x\n# wet\na,1\n#dry\n", "2 lines among the data start with #, and were skipped as comments (lines 2, 4)." },
    { "Fish,Sizes,\nk,x,y\n,cm,g\na,1,2\n", NULL },
    { "| k | x |\n|---|---|\n| a | 1 |\n", NULL },
    { "id,x\np,low\nq,1\n", "The data start at line 3. The lines above were read as titles and names." },
    { "Rows,2\n\nid,x\np,1\nq,2\n", "The data start at line 4. The lines above were read as titles and names." },
  };

  for (guint i = 0; i < G_N_ELEMENTS (cases); i++)
    {
      g_autoptr (BsTable) table = open_text (cases[i][0]);

      g_assert_cmpstr (bs_table_get_note (table), ==, cases[i][1]);
    }
}

static void
test_outcomes (void)
{
  const char *texts[] = { "k,test\nill,pos\nwell,neg\nwell,\nill,neg\nwell,neg\nill,pos\n",
                          "Screening\n\nk,test\nill,pos\nwell,neg\nwell,\nill,neg\nwell,neg\nill,pos\n",
                          "k,test\nHow are you?,And the test?\nill,pos\nwell,neg\nwell,?\nill,neg\nwell,neg\nill,pos\n",
                          "ill,pos\nwell,neg\nwell,\nill,neg\nwell,neg\nill,pos\n" };

  for (guint i = 0; i < G_N_ELEMENTS (texts); i++)
    {
      g_autoptr (BsTable) table = open_text (texts[i]);
      g_autoptr (BsExtract) extract =
          bs_table_extract (table, &(BsSelection){ &(guint){ 1 }, 1, TRUE, TRUE }, NULL, NULL);
      const char *outcomes[] = { "neg", "pos", NULL };
      const double ill[] = { 1, 0, 1 };

      g_assert_cmpstrv (extract->outcomes[0], outcomes);
      g_assert_cmpmem (extract->rows[0]->values, extract->rows[0]->n_rows * sizeof (double), ill, sizeof ill);
      g_assert_cmpuint (extract->n_dropped, ==, 1);
    }
}

/* Most lines here lie inside quotes and look like rows, so most parts start in the wrong place. */
static void
test_parallel_parts (void)
{
  g_autoptr (GString) text = g_string_new ("k,x,y,note\n");
  const guint n_rows = 60000, columns[] = { 2, 1 };

  for (guint i = 0; i < n_rows; i++)
    g_string_append_printf (text, "%c,%u,-%u,\"\r\nz,1,1\nz,oops\n\"\"z,1,1,1,1,1,1\n\"\r\n", "cba"[i % 3], i, i);
  g_autoptr (BsTable) table = open_text (g_string_append (text, "a,,1\n")->str);
  BsSelection selection = { columns, 2, FALSE, TRUE };
  BsProgress progress = { g_cancellable_new () };
  g_autoptr (BsExtract) extract = bs_table_extract (table, &selection, &progress, NULL);

  g_assert_cmpuint (extract->n_groups, ==, 3);
  g_assert_cmpuint (extract->n_rows, ==, n_rows);
  for (guint i = 0; i < n_rows; i++)
    {
      const double *row = bs_rows_at (extract->rows[2 - i % 3], i / 3);
      g_assert_true (row[0] == -(double) i && row[1] == i);
    }
  g_autofree char *dropped = bs_extract_describe_dropped (extract);
  g_assert_cmpstr (dropped, ==, "1 row was left out (line 300002).");
  g_assert_cmpint (progress.permille, ==, 1000);

  g_autoptr (GError) error = NULL;
  g_cancellable_cancel (progress.cancellable);
  g_assert_null (bs_table_extract (table, &selection, &progress, &error));
  g_assert_error (error, G_IO_ERROR, G_IO_ERROR_CANCELLED);
  g_object_unref (progress.cancellable);
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/table/same-table", test_same_table);
  g_test_add_func ("/table/layouts", test_layouts);
  g_test_add_func ("/table/spaces", test_spaces);
  g_test_add_func ("/table/hashes", test_hashes);
  g_test_add_func ("/table/ditto-marks", test_ditto_marks);
  g_test_add_func ("/table/headers", test_headers);
  g_test_add_func ("/table/notes", test_notes);
  g_test_add_func ("/table/decimal-marks", test_decimal_marks);
  g_test_add_func ("/table/labels-and-dropped-rows", test_labels_and_dropped_rows);
  g_test_add_func ("/table/refusals", test_refusals);
  g_test_add_func ("/table/preview", test_preview);
  g_test_add_func ("/table/outcomes", test_outcomes);
  g_test_add_func ("/table/parallel-parts", test_parallel_parts);
  return g_test_run ();
}
