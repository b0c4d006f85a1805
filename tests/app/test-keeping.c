/* The window keeps its inputs, and the work that is under way. */
#include "app/dialogs/import/batch-dialog.h"
#include "app/dialogs/import/import-dialog.h"
#include "support/answers.h"
#include "support/slow.h"
#include "widgets/excerpt.h"
#include "widgets/report-view.h"

#define TABLE "Catch\n\nkind,x\na,1\na,2\na,3\nb,101\nb,102\nb,103\n"
#define REFUSAL "is also the input"

static void
open_path (const char *path)
{
  g_autoptr (GFile) file = g_file_new_for_path (path);

  bs_open_file (NULL, file, NULL);
}

static BsWindow *
open_fish (const char *name, char **path)
{
  g_autoptr (BsDocument) fish = document_from_example ("fitted-fish");
  g_autofree char *text = document_to_text (fish);

  *path = scratch_file (name, text);
  open_path (*path);
  return await_window (BS_TYPE_WINDOW);
}

static void
test_save_during_refit (void)
{
  g_autofree char *path = NULL;
  BsWindow *window = open_fish ("refitted.bayes", &path);

  start_refit (bs_window_get_document (window));
  send_input (window, "key ctrl+s");
  finish_refit (bs_window_get_document (window));
  g_assert_cmpstr (family_of (bs_window_get_document (window)), ==, "laplace");
  assert_saved_in (window, path);
  close_window (window);
}

static void
test_close_during_refit (void)
{
  g_autofree char *path = NULL;
  BsWindow *window = open_fish ("closed.bayes", &path);

  start_refit (bs_window_get_document (window));
  gtk_window_close (GTK_WINDOW (window));
  answer ("closed.bayes", "_Save");
  g_atomic_int_set (&refit_held, FALSE);
  wait_until (count_windows (BS_TYPE_WINDOW, NULL) == 0);

  g_autofree char *text = file_text (path);
  g_assert_nonnull (strstr (text, "laplace"));
}

static void
test_escape_stops_refit (void)
{
  BsWindow *window = open_example ("fitted-fish");
  BsDocument *document = bs_window_get_document (window);

  start_refit (document);
  wait_until (find_button (GTK_WIDGET (window), "Stop Calculating"));
  send_input (window, "key Escape");
  wait_until (!find_button (GTK_WIDGET (window), "Stop Calculating"));
  finish_refit (document);
  g_assert_cmpstr (family_of (document), ==, "normal");
  g_assert_false (is_modified (window));
  close_window (window);
}

static glong
longest_label (GtkWidget *widget)
{
  glong longest = GTK_IS_LABEL (widget) ? g_utf8_strlen (gtk_label_get_text (GTK_LABEL (widget)), -1) : 0;

  for (GtkWidget *child = gtk_widget_get_first_child (widget); child; child = gtk_widget_get_next_sibling (child))
    {
      glong length = longest_label (child);

      longest = MAX (longest, length);
    }
  return longest;
}

static int
tallest_report (GtkWidget *widget)
{
  int tallest = BS_IS_REPORT_VIEW (widget) ? gtk_widget_get_height (widget) : 0;

  for (GtkWidget *child = gtk_widget_get_first_child (widget); child; child = gtk_widget_get_next_sibling (child))
    {
      int height = tallest_report (child);

      tallest = MAX (tallest, height);
    }
  return tallest;
}

static void
test_long_texts (void)
{
  const int n_notes = 5000, most_height = 5000;
  g_autoptr (BsDocument) plain = document_from_example ("sea-bass-salmon");
  g_autoptr (BsProblem) problem = bs_problem_copy (bs_document_get_problem (plain));
  g_autofree char *text = g_strnfill (200000, 'x'), *path = scratch_path ("long.bayes");

  g_free (problem->title);
  g_free (problem->description);
  problem->borrowed = 0;
  problem->title = g_strdup (text);
  problem->description = g_strdup (text);
  problem->notes = g_new0 (char *, n_notes + 1);
  for (int i = 0; i < n_notes; i++)
    problem->notes[i] = g_strdup (i == 1 ? text : "A note.");

  g_autoptr (BsDocument) wordy = bs_document_new (problem, NULL);
  g_autofree char *saved = document_to_text (wordy);
  g_free (scratch_file ("long.bayes", saved));
  open_path (path);

  BsWindow *window = await_window (BS_TYPE_WINDOW);
  fire (window, "win.show-working");
  wait_for_frame (window);
  g_assert_cmpint (longest_label (GTK_WIDGET (window)), ==, BS_MAX_TEXT_SHOWN + 1);
  g_assert_cmpint (tallest_report (GTK_WIDGET (window)), <, most_height);

  g_autofree char *kept = document_to_text (bs_window_get_document (window));
  g_assert_true (g_str_equal (kept, saved));
  close_window (window);
}

/* A name without its ending gets the question of replacing from Bayescope, where a test can answer it. */
static void
choose_to_replace (const char *stem)
{
  g_autofree char *path = scratch_path (stem);

  choose_file (path);
  answer ("already there", "_Replace");
}

static void
choose_in_vain (const char *stem)
{
  g_autofree char *path = scratch_path (stem);

  choose_file (path);
  answer (REFUSAL, "_Close");
}

static void
link_to (const char *path, const char *name)
{
  g_autofree char *link = scratch_path (name);

  make_link (path, link);
}

static void
choose_table (BsWindow *window, const char *path)
{
  fire (window, "win.classify");
  choose_file_to_open (path);
  await_window (BS_TYPE_BATCH_DIALOG);
}

static void
assert_writers_refuse (BsWindow *window, const char *stem)
{
  fire (window, "win.save-as");
  answer ("rows", "_Model Only");
  choose_in_vain (stem);

  fire (window, "win.export-curves");
  choose_in_vain (stem);

  fire (window, "win.export");

  GtkWindow *dialog = await_window (ADW_TYPE_WINDOW);
  fire (dialog, "export.save");
  choose_in_vain (stem);
  gtk_window_destroy (dialog);

  g_autofree char *other = scratch_file ("other.csv", "x,lightness\n2,11\n");
  choose_table (window, other);
  choose_in_vain (stem);
  gtk_window_destroy (await_window (BS_TYPE_BATCH_DIALOG));
}

static void
test_own_document (void)
{
  check_leaks_before_chooser ();

  g_autofree char *path = NULL;
  BsWindow *window = open_fish ("fish.bayes", &path);
  g_autofree char *text = file_text (path);

  link_to (path, "fish.csv");
  link_to (path, "fish.png");
  assert_writers_refuse (window, "fish");
  assert_file_holds (path, text);

  set_mean (window, 14);
  fire (window, "win.save-as");
  answer ("rows", "_With Rows");
  choose_to_replace ("fish");
  assert_saved_in (window, path);
  close_window (window);
}

static void
test_own_table (void)
{
  check_leaks_before_chooser ();

  g_autofree char *path = scratch_file ("catch.csv", TABLE);
  open_path (path);
  bs_table_dialog_accept (await_window (BS_TYPE_IMPORT_DIALOG));
  wait_until (count_windows (BS_TYPE_IMPORT_DIALOG, NULL) == 0);

  BsWindow *window = await_window (BS_TYPE_WINDOW);
  link_to (path, "catch.bayes");
  link_to (path, "catch.png");
  assert_writers_refuse (window, "catch");
  fire (window, "win.save");
  answer ("rows", "_With Rows");
  choose_in_vain ("catch");
  assert_file_holds (path, TABLE);

  choose_table (window, path);
  choose_to_replace ("catch");
  wait_until (count_windows (BS_TYPE_BATCH_DIALOG, NULL) == 0);

  g_autofree char *text = file_text (path);
  g_assert_true (g_str_has_prefix (text, "Catch\n\nkind,x,decision,posterior_a,posterior_b\na,1,a,1,0\n"));
  close_window (window);
}

int
main (int argc, char **argv)
{
  init_in_scratch_home (&argc, &argv);
  start_application ();
  g_test_add_func ("/refit/save", test_save_during_refit);
  g_test_add_func ("/refit/close", test_close_during_refit);
  g_test_add_func ("/refit/escape", test_escape_stops_refit);
  g_test_add_func ("/texts/long", test_long_texts);
  g_test_add_func ("/chooser/own-document", test_own_document);
  g_test_add_func ("/chooser/own-table", test_own_table);
  return g_test_run ();
}
