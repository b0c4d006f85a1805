/* The import and classify dialogs, in real windows. */
#include "app/dialogs/import/batch-dialog.h"
#include "app/dialogs/import/check-row.h"
#include "app/dialogs/import/import-dialog.h"
#include "app/dialogs/import/preview-lines.h"
#include "app/window-private.h"
#include "io/table/extract.h"
#include "model/decision/decision.h"
#include "model/estimation/estimation.h"
#include "model/regression/regression.h"
#include "support/answers.h"
#include "support/heap.h"
#include "support/tables.h"
#include "support/workbooks.h"

#include <glib/gstdio.h>

#define THREE_CLASSES "id,kind,a,b\n1,x,1.5,2\n2,x,2.5,5\n3,x,3.5,3\n4,y,6,1\n5,y,8,7\n6,y,7,9\n7,y,NA,1\n8,z,9,9\n"

static BsWindow *window;
static BsProblem *imported;

static void
keep (GtkWindow *parent, const BsProblem *problem, const BsView *view, GFile *table)
{
  g_assert_true (parent == GTK_WINDOW (window));
  g_assert_null (imported);
  imported = bs_problem_ref (problem);
}

/* The first mapped widget that has this name, or is a label with this in its text. */
static gpointer
find (gpointer root, const char *name, const char *text)
{
  gpointer found = NULL;

  if (!gtk_widget_get_mapped (root))
    return NULL;
  if (name ? g_str_equal (gtk_widget_get_name (root), name)
           : GTK_IS_LABEL (root) && strstr (gtk_label_get_text (root), text))
    return root;
  for (GtkWidget *child = gtk_widget_get_first_child (root); child && !found;
       child = gtk_widget_get_next_sibling (child))
    found = find (child, name, text);
  return found;
}

static void
wait_for_text (gpointer dialog, const char *text)
{
  wait_until (find (dialog, NULL, text));
}

static void
click (gpointer root, const char *text)
{
  wait_for_text (root, text);
  wait_for_frame (root);
  pointer_click (find (root, NULL, text), (BsPoint){ 4, 6 });
}

static GtkDropDown *
reading_list (gpointer dialog, const char *name)
{
  return find_widget (find (dialog, name, NULL), GTK_TYPE_DROP_DOWN);
}

static gpointer
open_bytes (GBytes *bytes)
{
  g_clear_pointer (&imported, bs_problem_unref);
  bs_import_dialog_open (GTK_WINDOW (window), NULL, bytes, keep);
  return await_window (BS_TYPE_IMPORT_DIALOG);
}

static gpointer
paste (const char *text)
{
  g_autoptr (GBytes) bytes = g_bytes_new (text, strlen (text));

  return open_bytes (bytes);
}

/* Sends keys that close the dialog, and checks that it is finalised. */
static void
finish (gpointer dialog, const char *keys)
{
  gpointer alive = NULL;

  g_set_weak_pointer (&alive, dialog);
  wait_for_frame (dialog);
  send_input (dialog, keys);
  wait_until (g_atomic_pointer_get (&alive) == NULL);
}

static double
mean (guint k, guint feature)
{
  return bs_decision (imported)->classes.densities[k]->components[0].mean[feature];
}

static void
test_decimal_commas (void)
{
  gpointer dialog = paste ("Fang 2024\nArt;<b>Länge & %s\nLachs;1,5\nLachs;2,5\nBarsch;10,25\nBarsch;\nBarsch;11,25\n");

  wait_for_text (dialog, "4 rows will be used: “Barsch”\u00a0(2), “Lachs”\u00a0(2).");
  g_assert_nonnull (find (dialog, NULL, "1 row was left out (line 6)."));
  g_assert_nonnull (find (find (dialog, "separator", NULL), NULL, "Semicolon"));
  g_assert_nonnull (find (find (dialog, "decimal", NULL), NULL, "Comma"));
  g_assert_nonnull (find (find (dialog, "feature", NULL), NULL, "<b>Länge & %s"));
  g_assert_cmpint (gtk_spin_button_get_value_as_int (find_widget (dialog, GTK_TYPE_SPIN_BUTTON)), ==, 1);
  finish (dialog, "key Return");
  g_assert_cmpstr (bs_decision (imported)->features[0], ==, "<b>Länge & %s");
  g_assert_cmpfloat (mean (0, 0), ==, 10.75);
  g_assert_cmpfloat (mean (1, 0), ==, 2);
}

static void
test_ambiguous (void)
{
  static const struct
  {
    const char *answer;
    double mean;
  } cases[] = { { "Point, as in", 1375 }, { "Comma, as in", 1.375 } };

  for (guint i = 0; i < G_N_ELEMENTS (cases); i++)
    {
      gpointer dialog = paste ("class\tw\na\t1,250\na\t1,500\nb\t3,125\nb\t4,750\n");

      wait_for_text (dialog, "“1,250” is ambiguous");
      g_assert_null (find (dialog, NULL, "--decimal"));
      click (dialog, cases[i].answer);
      wait_for_text (dialog, "4 rows will be used");
      finish (dialog, "key alt+i");
      g_assert_cmpfloat (mean (0, 0), ==, cases[i].mean);
    }
}

static void
test_encoding (void)
{
  g_autofree char *text =
      g_convert ("종,길이\n농어,1\n농어,3\n연어,5\n연어,9\n", -1, "CP949", "UTF-8", NULL, NULL, NULL);
  gpointer dialog = paste (text);

  wait_for_text (dialog, "Which encoding");
  click (dialog, "Windows-1252");
  wait_until (find_widget (dialog, BS_TYPE_PREVIEW));
  g_assert_null (find (dialog, NULL, "길이"));
  gtk_drop_down_set_selected (reading_list (dialog, "encoding"), 1);
  wait_for_text (dialog, "“농어”\u00a0(2)");
  finish (dialog, "key alt+i");
  g_assert_cmpstr (bs_decision (imported)->names[1], ==, "연어");
  g_assert_cmpfloat (mean (1, 0), ==, 7);
}

static void
test_skipped_lines (void)
{
  gpointer dialog = paste ("class,x\na,100\nclass,x\na,1.5\na,2.5\nb,5\nb,7\n");

  wait_until (gtk_widget_is_sensitive (find (dialog, "target", NULL)));
  gtk_spin_button_set_value (find_widget (dialog, GTK_TYPE_SPIN_BUTTON), 2);
  finish (dialog, "key alt+i");
  g_assert_cmpfloat (mean (0, 0), ==, 2);
}

static void
test_comments (void)
{
  gpointer dialog = paste ("id,class,x\n#1,a,1.5\n# rinsed\ns2,a,2.5\ns3,b,5\ns4,b,7\n");

  wait_for_text (dialog, "skipped as a comment (line 3)");
  finish (dialog, "key alt+i");
  g_assert_cmpfloat (mean (0, 0), ==, 2);
}

/* The second sheet has a column a class, a value below a limit and a code. */
static void
test_workbook (void)
{
  g_autoptr (GBytes) bytes = workbook_from_csv ("class,x\na,1\na,2\nb,3\nb,5\n",
                                                "ok,worn\n<2,7.5\n3.5,9.5\n-200,6.5\n4.5,-200\n3,8.5\n2.5,\n");
  gpointer dialog = open_bytes (bytes);

  wait_for_text (dialog, "4 rows will be used");
  g_assert_null (find (dialog, "encoding", NULL));
  /* That there is no header is said of this sheet only. */
  gtk_drop_down_set_selected (reading_list (dialog, "header"), BS_HEADER_NO);
  gtk_drop_down_set_selected (reading_list (dialog, "sheet"), 1);
  wait_for_text (dialog, "“<2” lies beyond a limit");
  click (dialog, "Half the Limit");
  click (dialog, "Count “-200” as Missing");
  wait_for_text (dialog, "2 cells were left out (lines 4, 5).");
  finish (dialog, "key alt+i");
  g_assert_cmpstr (bs_decision (imported)->names[1], ==, "worn");
  g_assert_cmpmem (bs_decision (imported)->samples[0]->values, 5 * sizeof (double), ((double[]){ 1, 3.5, 4.5, 3, 2.5 }),
                   5 * sizeof (double));
  g_assert_cmpint (bs_decision (imported)->conventions.censored, ==, BS_CENSORED_HALF);
  g_assert_cmpstr (bs_decision (imported)->conventions.missing[0], ==, "-200");
}

/* Neither the file nor its 12 MB of notes is held. */
static void
test_workbook_memory (void)
{
  const gsize most = 8 << 20;
  g_autofree char *path = noted_workbook_new (6000, 1, 2000);
  g_autoptr (GFile) file = g_file_new_for_path (path);
  gsize before = heap_in_use ();

  bs_import_dialog_open (GTK_WINDOW (window), file, NULL, keep);

  gpointer dialog = await_window (BS_TYPE_IMPORT_DIALOG);
  wait_for_text (dialog, "6000 rows will be used");
  g_assert_cmpuint (heap_in_use (), <=, before + most);
  finish (dialog, "key Escape");
  g_assert_cmpint (g_remove (path), ==, 0);
}

/* A row that is left out far down comes after the first rows. */
static void
test_preview_lines (void)
{
  g_autoptr (GString) text = g_string_new ("Title\nk,x\na,1\na,NA\n");

  for (guint i = 0; i < 200; i++)
    g_string_append (text, "b,2\n");

  g_autoptr (BsTable) table = table_from_text (g_string_append (text, "late,?\n")->str);
  g_autoptr (BsExtract) rows =
      bs_table_extract (table, &(BsSelection){ &(guint){ 1 }, 1, .explained = TRUE }, NULL, NULL);
  g_autoptr (GArray) list = bs_preview_lines_new (table, rows->left_out);
  const BsPreviewLine *lines = (BsPreviewLine *) list->data, *last = &lines[list->len - 1];
  g_autofree char *label = bs_preview_line_dup_cell (last, table, 0);

  g_assert_cmpuint (list->len, ==, BS_PREVIEW_ROWS + 2);
  g_assert_cmpstr (lines[0].text, ==, "Title");
  g_assert_true (lines[1].number == 3 && lines[1].row == 0 && !lines[1].reason);
  g_assert_cmpstr (lines[2].reason, ==, "“x” is missing");
  g_assert_cmpuint (last->number, ==, 205);
  g_assert_cmpstr (label, ==, "late");
}

/* A class that cannot be fitted is left out from the keyboard, and the choices made before then stay. */
static void
test_choices (void)
{
  gpointer dialog = paste (THREE_CLASSES);

  wait_for_text (dialog, "7 rows will be used");
  adw_combo_row_set_selected (find (dialog, "family", NULL), 1);
  wait_for_text (dialog, "only one row");
  bs_check_row_toggle (find (dialog, "feature", NULL), 3);
  adw_combo_row_set_selected (find (dialog, "unbiased", NULL), 1);
  gtk_drop_down_set_selected (reading_list (dialog, "decimal"), 0);
  wait_until (!gtk_widget_is_sensitive (find (dialog, "only", NULL)));
  wait_until (gtk_widget_is_sensitive (find (dialog, "only", NULL)));
  g_assert_null (find (dialog, NULL, "--"));
  gtk_widget_grab_focus (find (dialog, "only", NULL));
  send_input (dialog, "key Return");
  wait_until (find_widget (dialog, GTK_TYPE_CHECK_BUTTON));
  send_input (dialog, "key z Tab space Escape");
  wait_for_text (dialog, "6 rows will be used");
  finish (dialog, "key alt+i");
  g_assert_cmpuint (bs_decision (imported)->classes.n, ==, 2);
  g_assert_cmpfloat (mean (0, 0), ==, 2.5);
  g_assert_cmpfloat_with_epsilon (mean (1, 1), 17.0 / 3, 1e-14);
  g_assert_cmpfloat_with_epsilon (bs_decision (imported)->classes.densities[0]->components[0].covariance[0], 1, 1e-14);
}

/* The preview scrolls to the class column, and a click on its neighbour's name makes that a feature. */
static void
test_wide (void)
{
  g_autoptr (GString) text = g_string_new (NULL);

  for (guint row = 0; row <= 8; row++)
    {
      for (guint column = 0; column < 500; column++)
        g_string_append_printf (text, row ? "%u.5," : "measurement %u,", column + row * (1 + row * column) % 11);
      g_string_append (text, !row ? "class\n" : row % 2 ? "a\n" : "b\n");
    }

  gpointer dialog = paste (text->str);
  wait_for_text (dialog, "8 rows will be used");
  wait_for_frame (dialog);

  GtkWidget *preview = find_widget (dialog, BS_TYPE_PREVIEW);
  pointer_click (preview, (BsPoint){ gtk_widget_get_width (preview) - 150, 10 });
  wait_for_text (dialog, "2 of 501");
  finish (dialog, "key alt+i");
  g_assert_cmpstr (bs_decision (imported)->features[1], ==, "measurement 499");
}

static void
test_estimation (void)
{
  gpointer dialog = paste (THREE_CLASSES);

  wait_for_text (dialog, "7 rows will be used");
  click (dialog, "Estimation");
  adw_combo_row_set_selected (find (dialog, "target", NULL), 3);
  GtkEditable *noise = find_widget (find (dialog, "noise", NULL), GTK_TYPE_ENTRY);
  gtk_editable_set_text (noise, "wide");
  wait_for_text (dialog, "must be a number above 0.");
  gtk_editable_set_text (noise, "1/2");
  wait_for_text (dialog, "8 rows will be used.");
  finish (dialog, "key alt+i");
  g_assert_cmpint (imported->kind->id, ==, BS_KIND_ESTIMATION);
  g_assert_cmpfloat (((BsEstimation *) imported)->observations->values[4], ==, 7);
  g_assert_cmpfloat (((BsEstimation *) imported)->scale, ==, 0.5);
}

static void
test_regression (void)
{
  gpointer dialog = paste ("t,height\n0.5,1.25\n1.5,3.25\n2,5\n3.5,13.25\n");

  wait_for_text (dialog, "4 rows will be used.");
  adw_combo_row_set_selected (find (dialog, "degree", NULL), 2);
  gtk_switch_set_active (find_widget (dialog, GTK_TYPE_SWITCH), FALSE);
  adw_combo_row_set_selected (find (dialog, "target", NULL), 0);
  finish (dialog, "key alt+i");

  const BsRegression *regression = (BsRegression *) imported;
  g_assert_cmpint (imported->kind->id, ==, BS_KIND_REGRESSION);
  g_assert_cmpuint (regression->degree, ==, 2);
  g_assert_false (regression->intercept);
  g_assert_cmpfloat (regression->x->values[3], ==, 13.25);
  g_assert_cmpfloat (regression->y->values[3], ==, 3.5);
}

static gboolean
work_until_cancelled (const BsTable *table, gpointer stopped, BsProgress *progress, GError **error)
{
  while (!g_cancellable_set_error_if_cancelled (progress->cancellable, error))
    g_usleep (1000);
  return FALSE;
}

static void
note_stopped (gpointer stopped)
{
  *(gboolean *) stopped = TRUE;
}

static void
test_cancel (void)
{
  static const BsTableJobType endless = { work_until_cancelled, NULL, note_stopped };
  gpointer dialog = paste ("class,x\na,1\na,2\nb,3\nb,5\n");
  gboolean stopped = FALSE;

  wait_for_text (dialog, "4 rows");
  bs_table_dialog_run (dialog, "Fitting…", &endless, &stopped);
  bs_table_dialog_accept (dialog);
  wait_until (find_widget (dialog, GTK_TYPE_PROGRESS_BAR));
  finish (dialog, "key Escape");
  wait_until (stopped);
  g_assert_null (imported);
}

static void
test_classify (void)
{
  g_autofree char *folder = g_dir_make_tmp (NULL, NULL), *written = NULL;
  g_autofree char *in = g_build_filename (folder, "new.csv", NULL), *out = g_build_filename (folder, "out.csv", NULL);

  check_leaks_before_chooser ();
  g_assert_true (g_file_set_contents (in, "p\351che,shade\na,9\nb,NA\nc,15\n", -1, NULL));
  g_action_group_activate_action (G_ACTION_GROUP (window), "classify", NULL);
  choose_file_to_open (in);

  gpointer dialog = await_window (BS_TYPE_BATCH_DIALOG);
  click (dialog, "Windows-1252");
  wait_for_text (dialog, "Choose the column that holds “lightness”.");
  adw_combo_row_set_selected (find_widget (dialog, ADW_TYPE_COMBO_ROW), 2);
  wait_for_text (dialog, "2 rows were classified.");
  click (dialog, "Save…");
  choose_file_to_open (out);
  wait_for_text (window, "2 rows were classified. 1 row has empty results");
  g_assert_true (g_file_get_contents (out, &written, NULL, NULL));
  g_assert_nonnull (strstr (written, "péche,shade,decision,"));
  g_assert_nonnull (strstr (written, "\na,9,salmon,"));
  g_assert_nonnull (strstr (written, "\nb,NA,,,"));
  g_assert_nonnull (strstr (written, "\nc,15,sea bass,"));

  /* A table that reads as it is goes straight to the question of where to write. */
  g_assert_true (g_file_set_contents (in, "Lightness\n16\n", -1, NULL));
  g_assert_cmpint (g_remove (out), ==, 0);
  g_action_group_activate_action (G_ACTION_GROUP (window), "classify", NULL);
  choose_file_to_open (in);
  choose_file_to_open (out);
  wait_for_text (window, "1 row was classified.");
  g_clear_pointer (&written, g_free);
  g_assert_true (g_file_get_contents (out, &written, NULL, NULL));
  g_assert_nonnull (strstr (written, "\n16,sea bass,"));
  g_assert_cmpint (g_remove (in) | g_remove (out) | g_rmdir (folder), ==, 0);
}

/* The document's answer and code hold for a workbook with a column a class. */
static void
test_replace_data (void)
{
  g_autoptr (BsDocument) document =
      document_from_table ("a,b\n0,4\n2,6\n", "--group a --group b --censored half --missing 9999");
  g_autoptr (GBytes) bytes = workbook_from_csv ("b,a\n5,<4\n9,9999\n7,1\n", NULL);
  g_autofree char *path = NULL;

  g_close (g_file_open_tmp ("XXXXXX.xlsx", &path, NULL), NULL);
  g_assert_true (g_file_set_contents (path, g_bytes_get_data (bytes, NULL), (gssize) g_bytes_get_size (bytes), NULL));
  bs_window_set_document (window, document, NULL);
  g_action_group_activate_action (G_ACTION_GROUP (window), "replace-data", NULL);
  choose_file_to_open (path);

  gpointer dialog = await_window (BS_TYPE_BATCH_DIALOG);
  wait_for_text (dialog, "5 values will be used");
  wait_for_frame (dialog);
  send_input (dialog, "key alt+r");
  wait_until (bs_decision (bs_document_get_problem (document))->samples[1]->n_rows == 3);
  g_assert_cmpmem (bs_decision (bs_document_get_problem (document))->samples[0]->values, 2 * sizeof (double),
                   ((double[]){ 2, 1 }), 2 * sizeof (double));
  g_assert_cmpint (g_remove (path), ==, 0);
}

static void
test_classify_needs_a_rule (void)
{
  BsWindow *other = open_example ("coin");

  g_assert_false (g_action_group_get_action_enabled (G_ACTION_GROUP (other), "classify"));
  close_window (other);
}

/* The classes stand in a column of another name, which is found by what it holds. */
static void
test_batches (void)
{
  g_autofree char *folder = g_dir_make_tmp (NULL, NULL), *in = g_build_filename (folder, "week.csv", NULL);
  BsWindow *fitted = open_example ("fitted-fish");
  BsDocument *document = bs_window_get_document (fitted);

  check_leaks_before_chooser ();
  g_assert_true (g_file_set_contents (in, "kind,lightness\nsalmon,9\nsalmon,14\nsea bass,13\nsea bass,15\n", -1, NULL));
  for (guint replaces = 0; replaces < 2; replaces++)
    {
      g_action_group_activate_action (G_ACTION_GROUP (fitted), replaces ? "replace-data" : "test", NULL);
      choose_file_to_open (in);

      gpointer dialog = await_window (BS_TYPE_BATCH_DIALOG);
      wait_for_text (dialog, "4 rows will be used");
      finish (dialog, replaces ? "key alt+r" : "key alt+t");
      g_assert_cmpfloat (result (document, "data/rows"), ==, replaces ? 4 : 300);
    }
  bs_document_undo (document);
  g_assert_cmpfloat (result (document, "data/measured/test/sensitivity"), ==, 0.5);
  bs_document_undo (document);
  close_window (fitted);
  g_assert_cmpint (g_remove (in) | g_rmdir (folder), ==, 0);
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  start_application ();
  window = open_example ("sea-bass-salmon");
  g_test_add_func ("/import/cancel", test_cancel);
  g_test_add_func ("/import/decimal-commas", test_decimal_commas);
  g_test_add_func ("/import/ambiguous", test_ambiguous);
  g_test_add_func ("/import/encoding", test_encoding);
  g_test_add_func ("/import/skipped-lines", test_skipped_lines);
  g_test_add_func ("/import/comments", test_comments);
  g_test_add_func ("/import/workbook", test_workbook);
  g_test_add_func ("/import/workbook-memory", test_workbook_memory);
  g_test_add_func ("/import/preview-lines", test_preview_lines);
  g_test_add_func ("/import/choices", test_choices);
  g_test_add_func ("/import/wide", test_wide);
  g_test_add_func ("/import/estimation", test_estimation);
  g_test_add_func ("/import/regression", test_regression);
  g_test_add_func ("/classify/needs-a-rule", test_classify_needs_a_rule);
  g_test_add_func ("/classify/table", test_classify);
  g_test_add_func ("/batch/replace-data", test_replace_data);
  g_test_add_func ("/import/batches", test_batches);

  int status = g_test_run ();
  bs_problem_unref (imported);
  close_window (window);
  return status;
}
