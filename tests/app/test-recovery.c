#include "app/recovery.h"
#include "app/settings.h"
#include "support/answers.h"

/* The path of something in the one folder for recovery, or NULL if it is not there. */
static char *
find_copy (const char *name)
{
  g_autofree char *parent = bs_state_path ("recovery");
  g_autoptr (GDir) dir = g_dir_open (parent, 0, NULL);
  const char *folder = dir ? g_dir_read_name (dir) : NULL;
  g_autofree char *path = folder ? g_build_filename (parent, folder, name, NULL) : NULL;

  return path && g_file_test (path, G_FILE_TEST_EXISTS) ? g_steal_pointer (&path) : NULL;
}

static gboolean
copy_has (const char *name)
{
  g_autofree char *path = find_copy (name);

  return path != NULL;
}

/* Windows has no modes. There the user's own folder keeps others out. */
static void
assert_mode (const char *name, guint mode)
{
  g_autofree char *path = find_copy (name);
  GStatBuf status;

  g_assert_cmpint (g_stat (path, &status), ==, 0);
  if (!BS_ON_WINDOWS)
    g_assert_cmpuint (status.st_mode & 0777, ==, mode);
}

static guint
count_abandoned (void)
{
  g_autoptr (GPtrArray) found = bs_recovery_find_abandoned ();

  return found->len;
}

/* Starts the real program on a file, moves a handle with the keys, and kills it. Returns the copy that it left. */
static char *
edit_and_kill (const char *path)
{
  g_autoptr (GSubprocessLauncher) launcher = g_subprocess_launcher_new (G_SUBPROCESS_FLAGS_NONE);

  /* Without a bus it cannot hand the file to this process. */
  g_subprocess_launcher_setenv (launcher, "DBUS_SESSION_BUS_ADDRESS", "disabled:", TRUE);

  g_autoptr (GSubprocess) program = g_subprocess_launcher_spawn (launcher, NULL, g_getenv ("BAYESCOPE"), path, NULL);
  g_autofree char *out = NULL, *err = NULL;
  g_assert_cmpint (run_shell ("timeout 20 xdotool search --sync --onlyvisible --name killed.bayes "
                              "windowfocus --sync sleep 0.5 key space space space Right",
                              &out, &err),
                   ==, 0);
  wait_until (copy_has ("origin"));
  g_assert_cmpuint (count_abandoned (), ==, 0);
  g_subprocess_force_exit (program);
  g_assert_true (g_subprocess_wait (program, NULL, NULL));
  g_assert_false (g_subprocess_get_successful (program));

  g_autofree char *copy = find_copy ("document.bayes");
  return file_text (copy);
}

static void
test_killed (void)
{
  g_autofree char *text = fixture_text ("decision"), *path = scratch_file ("killed.bayes", text);
  g_autoptr (BsDocument) original = document_from_text (text);
  g_autofree char *unchanged = document_to_text (original), *left = edit_and_kill (path);
  BsWindow *window = bs_open_start ();

  g_assert_cmpstr (left, !=, unchanged);
  assert_mode ("..", 0700);
  assert_mode (".", 0700);
  assert_mode ("document.bayes", 0600);
  assert_mode ("origin", 0600);

  bs_open_offer_recovery ();
  gtk_window_close (await_window (ADW_TYPE_MESSAGE_DIALOG));
  g_assert_cmpuint (count_abandoned (), ==, 1);

  bs_open_offer_recovery ();
  answer ("killed.bayes", "_Recover");
  g_assert_true (is_modified (window));
  g_assert_cmpuint (count_abandoned (), ==, 0);
  assert_file_holds (path, text);
  fire (window, "win.save");
  assert_saved_in (window, path);
  assert_file_holds (path, left);
  wait_until (!copy_has ("."));
  close_window (window);
}

static void
test_deleted (void)
{
  BsWindow *window = open_example ("sea-bass-salmon");

  set_mean (window, 14);
  wait_until (copy_has ("origin"));
  fire (window, "win.undo");
  wait_until (!copy_has ("."));
  fire (window, "win.redo");
  wait_until (copy_has ("origin"));
  gtk_window_close (GTK_WINDOW (window));
  answer ("not saved", "_Discard");
  wait_until (!copy_has ("."));
}

static void
test_unreadable (void)
{
  g_autofree char *folder = bs_state_path ("recovery/broken"), *path = bs_state_path ("recovery/broken/document.bayes");
  BsWindow *window = bs_open_start ();

  g_assert_cmpint (g_mkdir_with_parents (folder, 0700), ==, 0);
  g_assert_true (g_file_set_contents (path, "{\"format\": 2}", -1, NULL));
  bs_open_offer_recovery ();
  answer ("Untitled", "_Recover");
  answer ("newer", "_Close");
  g_assert_true (copy_has ("document.bayes"));
  bs_open_offer_recovery ();
  answer ("Untitled", "_Discard");
  g_assert_false (copy_has ("."));
  close_window (window);
}

int
main (int argc, char **argv)
{
  init_in_scratch_home (&argc, &argv);
  start_application ();
  g_test_add_func ("/recovery/killed", test_killed);
  g_test_add_func ("/recovery/deleted", test_deleted);
  g_test_add_func ("/recovery/unreadable", test_unreadable);
  return g_test_run ();
}
