/* What the commands do to the files that they read and replace. */
#include "cli/run.h"
#include "support/files.h"

#include <errno.h>

#ifdef __linux__
#include <sys/xattr.h>
#endif

#define COLUMNS " --class kind --feature x"
#define TABLE "kind,x\na,1\na,2\na,3\nb,101\nb,102\nb,103\n"
#define NEW_NAMES(separator) separator "decision" separator "posterior_a" separator "posterior_b"
#define ACL "system.posix_acl_access"

static void
run_quietly (const char *line)
{
  g_free (run (line, 0));
}

static void
assert_fails (const char *line, const char *words)
{
  g_autofree char *message = run (line, 1);

  if (!strstr (message, words))
    g_error ("%s: “%s” is not in: %s", line, words, message);
}

static void
make_inputs (void)
{
  g_free (scratch_file ("a.csv", TABLE));
  g_free (scratch_file ("new.csv", "x\n2\n"));
  run_quietly ("$B save a.csv" COLUMNS " -o a.bayes");
}

/* `lines` ends with NULL. */
static void
assert_all_refused (const char *const *lines)
{
  g_autofree char *document = file_text ("a.bayes");

  for (; *lines; lines++)
    {
      assert_fails (*lines, "is also the input");
      assert_file_holds ("a.csv", TABLE);
      assert_file_holds ("hard.csv", TABLE);
      assert_file_holds ("a.bayes", document);
    }
}

static void
test_inputs_are_refused (void)
{
  static const char *const lines[] = {
    "$B save a.csv" COLUMNS " -o a.csv",
    "$B save a.csv" COLUMNS " -o soft.csv",
    "$B save soft.csv" COLUMNS " -o ./hard.csv",
    "$B save a.bayes --no-rows -o a.bayes",
    "$B export a.csv" COLUMNS " -o a.csv",
    "$B export a.bayes -o document.svg",
    "$B classify a.csv" COLUMNS " --table new.csv -o hard.csv",
    "$B classify a.bayes --table new.csv -o a.bayes",
    NULL,
  };
  static const char *const redirections[] = {
    "$B save -" COLUMNS " -o a.csv <a.csv",
    "$B save /dev/fd/3" COLUMNS " -o a.csv 3<a.csv",
    "$B save a.csv" COLUMNS " >>a.csv",
    "$B save a.bayes -o /dev/fd/3 3>>a.bayes",
    "$B classify - --table new.csv -o a.bayes <a.bayes",
    "$B classify a.bayes --table a.csv >>a.csv",
    NULL,
  };

  make_inputs ();
  run_quietly ("ln -s a.csv soft.csv && ln a.csv hard.csv && ln -s a.bayes document.svg");
  assert_all_refused (lines);
  /* Wine cannot identify a file that its host has opened. test-installer redirects with cmd instead. */
  if (!BS_ON_WINDOWS)
    assert_all_refused (redirections);
}

static void
test_document_onto_itself (void)
{
  make_inputs ();
  run_quietly ("$B save a.bayes --prior a=0.25 -o other.bayes && $B save a.bayes --prior a=0.25 -o a.bayes");

  g_autofree char *expected = file_text ("other.bayes");
  assert_file_holds ("a.bayes", expected);
  run_quietly ("$B save a.bayes --no-rows -o bare.bayes && $B save bare.bayes --no-rows -o bare.bayes");
}

/* The classes lie so far apart that the posteriors are 0 and 1. */
static void
test_columns_in_place (void)
{
  static const char *const tables[][2] = {
    { "Batch 7\n\n# by hand\nid,x\n=a,2\n\n\"b, \"\"c\"\"\",102\n-d , 2.0 \n",
      "Batch 7\n\n# by hand\nid,x" NEW_NAMES (",") "\n=a,2,a,1,0\n\n\"b, \"\"c\"\"\",102,b,0,1\n-d , 2.0 ,a,1,0\n" },
    { "\xef\xbb\xbf\"id\",\"x\"\r\n\"two\r\nlines\",2\r\n\"연어\",102",
      "\xef\xbb\xbf\"id\",\"x\"" NEW_NAMES (",") "\r\n\"two\r\nlines\",2,a,1,0\r\n\"연어\",102,b,0,1" },
    { "x\tnote\n2\ta, b\n102\nNA\tc\n",
      "x\tnote" NEW_NAMES ("\t") "\n2\ta, b\ta\t1\t0\n102\t\tb\t0\t1\nNA\tc\t\t\t\n" },
    { "id;x;;\np;2,5;;\nq;102,5;;\n", "id;x" NEW_NAMES (";") ";;\np;2,5;a;1;0;;\nq;102,5;b;0;1;;\n" },
    { "x,y\np,2,0\nq,102,0\n", "x,y" NEW_NAMES (",") "\np,2,0,a,1,0\nq,102,0,b,0,1\n" },
    { "x\n2\n102\n", "x" NEW_NAMES (",") "\n2,a,1,0\n102,b,0,1\n" },
  };

  make_inputs ();
  for (guint i = 0; i < G_N_ELEMENTS (tables); i++)
    {
      g_free (scratch_file ("new.csv", tables[i][0]));
      run_quietly ("$B classify a.bayes --table new.csv -o new.csv 2>/dev/null");
      assert_file_holds ("new.csv", tables[i][1]);
    }

  g_free (scratch_file ("new.csv", "a,1\r\na,3\r\nb,101\r\nb,103\r\n"));
  run_quietly ("$B classify new.csv --class 1 --feature 2 --table new.csv -o new.csv");
  assert_file_holds (
      "new.csv", "column 1,column 2" NEW_NAMES (",") "\r\na,1,a,1,0\r\na,3,a,1,0\r\nb,101,b,0,1\r\nb,103,b,0,1\r\n");
}

/* A table this large is mapped where the system allows a mapped file to be replaced. */
static void
test_large_table_in_place (void)
{
  make_inputs ();
  run_quietly ("{ echo x; yes 102 | head -n 300000; } >new.csv; $B classify a.bayes --table new.csv -o new.csv");
  run_quietly ("test $(grep -cx 102,b,0,1 new.csv) = 300000");
}

static void
test_columns_not_in_place (void)
{
  make_inputs ();
  g_free (scratch_file ("new.csv", "id  x\np   2\nq   102\n"));
  assert_fails ("$B classify a.bayes --table new.csv -o new.csv", "separated by spaces");
  assert_file_holds ("new.csv", "id  x\np   2\nq   102\n");
  g_free (scratch_file ("new.csv", "id,x\np\351che,2\n"));
  assert_fails ("$B classify a.bayes --table new.csv --encoding Windows-1252 -o new.csv", "UTF-8");
  assert_file_holds ("new.csv", "id,x\np\351che,2\n");
}

static void
test_descriptors_append (void)
{
  skip_on_windows ("no names for descriptors");

  static const char *const endings[] = {
    "/dev/fd/1 >>log", "/dev/stdout >>log",      "/dev/stderr 2>>log",
    "to-output >>log", "/proc/self/fd/5 5>>log", "/proc/$$/fd/6 6>&-",
  };
  g_autofree char *document = run ("ln -s /dev/stdout to-output && $B save --example coin", 0);
  g_autofree char *expected = g_strconcat ("before\n", document, "after\n", NULL);

  for (guint i = 0; i < G_N_ELEMENTS (endings); i++)
    {
      g_autofree char *line =
          g_strdup_printf ("echo before >log; exec 6>>log; ($B save --example coin -o %s); echo after >&6", endings[i]);

      run_quietly (line);
      assert_file_holds ("log", expected);
    }
}

static void
assert_no_litter (void)
{
  g_autoptr (GDir) folder = g_dir_open (".", 0, NULL);

  for (const char *name; (name = g_dir_read_name (folder));)
    g_assert_false (g_str_has_prefix (name, ".bayescope"));
}

static void
test_size_limit (void)
{
  skip_on_windows ("no limit on a file's size");
  g_free (scratch_file ("old.bayes", "old"));
  assert_fails ("ulimit -f 1; $B save --example iris -o old.bayes", g_strerror (EFBIG));
  assert_file_holds ("old.bayes", "old");
  assert_no_litter ();
}

static void
test_attributes (void)
{
#ifndef __linux__
  g_test_skip ("these lists and attributes are those of Linux");
#else
  /* The version, then the owner rw, user 4321 rw, the group nothing, the mask rw and others nothing. */
  static const char list[] = "\2\0\0\0"
                             "\1\0\6\0\377\377\377\377"
                             "\2\0\6\0\341\20\0\0"
                             "\4\0\0\0\377\377\377\377"
                             "\20\0\6\0\377\377\377\377"
                             "\40\0\0\0\377\377\377\377";
  gsize size = sizeof list - 1;
  char found[sizeof list];

  run_quietly ("mkdir shared && touch listed.bayes shared/plain.bayes");
  if (setxattr ("listed.bayes", ACL, list, size, 0) != 0 || setxattr ("listed.bayes", "user.tag", "red", 3, 0) != 0)
    {
      g_test_skip ("the file system has no access control lists or attributes");
      return;
    }
  g_assert_cmpint (setxattr ("shared", "system.posix_acl_default", list, size, 0), ==, 0);
  run_quietly ("$B save --example coin -o listed.bayes && $B save --example coin -o shared/plain.bayes");

  g_assert_cmpint (getxattr ("listed.bayes", ACL, found, sizeof found), ==, size);
  g_assert_cmpmem (found, size, list, size);
  g_assert_cmpint (getxattr ("listed.bayes", "user.tag", found, sizeof found), ==, 3);
  g_assert_cmpint (getxattr ("shared/plain.bayes", ACL, found, sizeof found), ==, -1);
#endif
}

/* From a limit under which the program cannot load, up to the first that is enough. */
static void
test_short_of_memory (gconstpointer command)
{
#ifdef __SANITIZE_ADDRESS__
  g_test_skip ("the sanitizer needs all of the address space");
#else
  skip_on_windows ("no ulimit");

  const guint least_kb = 16000, step_kb = 500, most_kb = 1000000;
  g_autofree char *whole = g_strdup_printf ("%s whole", (const char *) command);
  guint n_clear_messages = 0;

  run_quietly ("awk 'BEGIN { print \"kind,x,y\"; for (i = 0; i < 100000; i++) print i % 2 \",\" i % 7 \",\" i % 9 }' "
               ">many.csv && $B save many.csv" COLUMNS " --feature y -o many.bayes");
  run_quietly (whole);

  g_autofree char *expected = file_text ("whole");
  for (guint limit = least_kb;; limit += step_kb)
    {
      g_autofree char *line = g_strdup_printf ("echo old >out; exec 2>&1; (ulimit -v %u; %s out) && echo done; true",
                                               limit, (const char *) command);
      g_autofree char *said = run (line, 0), *text = file_text ("out");

      g_assert_cmpuint (limit, <, most_kb);
      if (g_str_has_suffix (said, "done\n"))
        {
          g_assert_true (g_str_equal (text, expected));
          break;
        }
      g_assert_cmpstr (text, ==, "old\n");
      g_assert_null (strstr (said, "JSON"));
      n_clear_messages += strstr (said, "not enough memory") != NULL;
    }
  g_assert_cmpuint (n_clear_messages, >, 0);
#endif
}

int
main (int argc, char **argv)
{
  init_in_scratch_home (&argc, &argv);
  g_assert_cmpint (g_chdir (g_get_home_dir ()), ==, 0);
  g_test_add_func ("/outputs/inputs-are-refused", test_inputs_are_refused);
  g_test_add_func ("/outputs/document-onto-itself", test_document_onto_itself);
  g_test_add_func ("/outputs/columns-in-place", test_columns_in_place);
  g_test_add_func ("/outputs/large-table-in-place", test_large_table_in_place);
  g_test_add_func ("/outputs/columns-not-in-place", test_columns_not_in_place);
  g_test_add_func ("/outputs/descriptors-append", test_descriptors_append);
  g_test_add_func ("/outputs/size-limit", test_size_limit);
  g_test_add_func ("/outputs/attributes", test_attributes);
  g_test_add_data_func ("/memory/from-table", "$B save many.csv" COLUMNS " --feature y -o", test_short_of_memory);
  g_test_add_data_func ("/memory/from-document", "$B save many.bayes -o", test_short_of_memory);
  return g_test_run ();
}
