#include "io/environment.h"
#include "io/file.h"

#include <fcntl.h>
#include <ftw.h>
#include <glib/gstdio.h>
#include <unistd.h>

#ifdef G_OS_UNIX
#include <signal.h>
#include <sys/resource.h>
#endif

static int
remove_entry (const char *path, const struct stat *status, int type, struct FTW *place)
{
  return g_remove (path);
}

/* Each test runs in an empty folder. G_TEST_OPTION_ISOLATE_DIRS would do, but it leaks in GLib 2.74. */
static void
run_in_folder (gconstpointer test)
{
  g_autofree char *folder = g_dir_make_tmp ("bayescope-XXXXXX", NULL);

  g_assert_cmpint (g_chdir (folder), ==, 0);
  ((GTestFunc) test) ();
  g_assert_cmpint (g_chdir ("/"), ==, 0);
  g_assert_cmpint (nftw (folder, remove_entry, 4, FTW_DEPTH | FTW_PHYS), ==, 0);
}

static gboolean
put (const char *path, const char *text, GError **error)
{
  g_autoptr (GBytes) bytes = g_bytes_new (text, strlen (text));
  return bs_file_write (path, bytes, NULL, error);
}

static void
assert_holds (const char *path, const char *text)
{
  g_autoptr (GError) error = NULL;
  g_autoptr (GBytes) bytes = bs_file_read (path, NULL, &error);

  g_assert_no_error (error);
  g_assert_cmpmem (g_bytes_get_data (bytes, NULL), g_bytes_get_size (bytes), text, strlen (text));
}

static void
assert_names (GError **error, const char *name, const char *cause)
{
  g_assert_nonnull (*error);
  g_assert_true (g_str_has_prefix ((*error)->message, name));
  g_assert_nonnull (strstr ((*error)->message, cause));
  g_clear_error (error);
}

static void
test_failures (void)
{
  GError *error = NULL;

  g_mkdir ("folder", 0700);
  g_assert_false (put ("missing/a", "x", &error));
  assert_names (&error, "missing/a", g_strerror (ENOENT));
  g_assert_false (put ("folder", "x", &error));
  assert_names (&error, "folder", g_strerror (BS_ON_WINDOWS ? EACCES : EISDIR));
  g_assert_null (bs_file_read ("folder", NULL, &error));
  assert_names (&error, "folder", g_strerror (BS_ON_WINDOWS ? EACCES : EISDIR));
  g_assert_null (bs_file_read ("file:///dev/null", NULL, &error));
  assert_names (&error, "file:///dev/null", g_strerror (ENOENT));

  g_assert_true (put ("large", "", NULL));
  g_assert_cmpint (truncate ("large", BS_MAX_FILE_SIZE + 1L), ==, 0);
  g_assert_null (bs_file_read ("large", NULL, &error));
  assert_names (&error, "large", "1 GiB");
  g_assert_null (bs_file_map ("large", &error));
  assert_names (&error, "large", "1 GiB");
}

static void
test_map (void)
{
  g_autofree char *text = g_strnfill (2 << 20, 'x');

  g_assert_true (put ("a", text, NULL));
  g_autoptr (GBytes) bytes = bs_file_map ("a", NULL);
  g_assert_true (put ("a", "replaced", NULL));
  g_assert_cmpmem (g_bytes_get_data (bytes, NULL), g_bytes_get_size (bytes), text, strlen (text));
}

static void
test_cancelled (void)
{
  g_autoptr (GCancellable) cancellable = g_cancellable_new ();
  g_autoptr (GBytes) bytes = g_bytes_new_static ("new", 3);
  g_autoptr (GError) error = NULL;

  g_mkdir ("folder", 0700);
  g_assert_true (put ("folder/old", "old", NULL));
  g_cancellable_cancel (cancellable);
  g_assert_false (bs_file_write ("folder/old", bytes, cancellable, &error));
  g_assert_error (error, G_IO_ERROR, G_IO_ERROR_CANCELLED);
  assert_holds ("folder/old", "old");
  g_unlink ("folder/old");
  g_assert_cmpint (g_rmdir ("folder"), ==, 0);
}

/* Windows has no limit on a file's size, no modes, and no pipes or full device among its files. */
#ifdef G_OS_UNIX
static void
test_old_file_survives (void)
{
  GError *error = NULL;
  struct rlimit old;

  g_assert_true (put ("a", "old", NULL));
  signal (SIGXFSZ, SIG_IGN);
  getrlimit (RLIMIT_FSIZE, &old);
  setrlimit (RLIMIT_FSIZE, &(struct rlimit){ 4, old.rlim_max });
  gboolean written = put ("a", "longer than the limit", &error);
  setrlimit (RLIMIT_FSIZE, &old);

  g_assert_false (written);
  assert_names (&error, "a", g_strerror (EFBIG));
  assert_holds ("a", "old");
  g_autoptr (GDir) folder = g_dir_open (".", 0, NULL);
  g_assert_cmpstr (g_dir_read_name (folder), ==, "a");
  g_assert_null (g_dir_read_name (folder));
}

static void
test_links_and_permissions (void)
{
  struct stat status;

  g_mkdir ("folder", 0700);
  g_assert_cmpint (symlink ("target", "folder/link"), ==, 0);
  g_assert_true (put ("folder/link", "first", NULL));
  g_chmod ("folder/target", 0662);
  g_assert_true (put ("folder/link", "second", NULL));
  assert_holds ("folder/target", "second");
  g_assert_true (g_file_test ("folder/link", G_FILE_TEST_IS_SYMLINK));
  g_assert_cmpint (stat ("folder/target", &status), ==, 0);
  g_assert_cmpint (status.st_mode & 0777, ==, 0662);
}

static gpointer
feed_fifo (gpointer text)
{
  g_assert_true (put ("fifo", text, NULL));
  return NULL;
}

static void
test_pipes (void)
{
  g_autofree char *text = g_strnfill (300000, 'x');
  const char *names[] = { "-", "/dev/stdin" };

  g_assert_cmpint (mkfifo ("fifo", 0600), ==, 0);
  GThread *writer = g_thread_new ("writer", feed_fifo, text);
  assert_holds ("fifo", text);
  g_thread_join (writer);

  for (guint i = 0; i < G_N_ELEMENTS (names); i++)
    {
      int ends[2];
      g_assert_cmpint (pipe (ends), ==, 0);
      g_assert_cmpint (write (ends[1], "abc", 3), ==, 3);
      close (ends[1]);
      dup2 (ends[0], STDIN_FILENO);
      assert_holds (names[i], "abc");
    }
}

static void
test_full_output (void)
{
  GError *error = NULL;

  g_assert_false (put ("/dev/full", "x", &error));
  assert_names (&error, "/dev/full", g_strerror (ENOSPC));
  fflush (stdout);
  int saved = dup (STDOUT_FILENO);
  dup2 (open ("/dev/full", O_WRONLY), STDOUT_FILENO);
  gboolean written = put ("-", "x", &error);
  dup2 (saved, STDOUT_FILENO);
  g_assert_false (written);
  assert_names (&error, "standard output", g_strerror (ENOSPC));
}
#endif

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_data_func ("/file/failures", test_failures, run_in_folder);
  g_test_add_data_func ("/file/cancelled", test_cancelled, run_in_folder);
  g_test_add_data_func ("/file/map", test_map, run_in_folder);
#ifdef G_OS_UNIX
  g_test_add_data_func ("/file/old-file-survives", test_old_file_survives, run_in_folder);
  g_test_add_data_func ("/file/links-and-permissions", test_links_and_permissions, run_in_folder);
  g_test_add_data_func ("/file/pipes", test_pipes, run_in_folder);
  g_test_add_data_func ("/file/full-output", test_full_output, run_in_folder);
#endif
  return g_test_run ();
}
