#include "app/dialogs/dialogs.h"
#include "app/settings.h"
#include "support/answers.h"
#include "widgets/field.h"

static const char *
title_of (BsWindow *window)
{
  return gtk_window_get_title (GTK_WINDOW (window));
}

static void
open_path (BsWindow *from, const char *path)
{
  g_autoptr (GFile) file = g_file_new_for_path (path);

  bs_open_file (from, file, NULL);
}

static BsWindow *
open_fixture (const char *kind, const char *name, char **path)
{
  g_autofree char *text = fixture_text (kind);

  *path = scratch_file (name, text);
  open_path (NULL, *path);
  return await_window (BS_TYPE_WINDOW);
}

static void
test_save_as (void)
{
  check_leaks_before_chooser ();

  BsWindow *window = open_example ("sea-bass-salmon");
  g_autofree char *typed = scratch_path ("my_fish"), *path = scratch_file ("my_fish.bayes", "earlier");
  g_autofree char *uri = g_filename_to_uri (path, NULL, NULL);

  set_mean (window, 14);
  g_assert_cmpstr (title_of (window), ==, "• Sea bass or salmon");
  fire (window, "win.save");
  choose_file (typed);
  answer ("my_fish.bayes", "_Replace");
  assert_saved_in (window, path);
  g_assert_cmpstr (title_of (window), ==, "Sea bass or salmon – my_fish.bayes");

  g_auto (GStrv) recent = bs_settings_get_recent ();
  g_assert_cmpstr (recent[0], ==, uri);
  close_window (window);
}

static void
test_typed_value (void)
{
  g_autofree char *path = NULL;
  BsWindow *window = open_fixture ("decision", "typed.bayes", &path);

  gtk_widget_grab_focus (find_control_widget (window, "bs_edit_parameter", 0, 0, BS_TYPE_FIELD));
  send_input (window, "key ctrl+a minus 4 ctrl+s");
  wait_until (bs_document_can_undo (bs_window_get_document (window)));
  assert_saved_in (window, path);

  /* Midway between the means −4 and 2. */
  g_assert_cmpfloat_with_epsilon (result (bs_window_get_document (window), "boundaries/0"), -1, 1e-12);
  close_window (window);
}

static void
test_changed_on_disk (void)
{
  g_autofree char *path = NULL;
  BsWindow *window = open_fixture ("decision", "shared.bayes", &path);

  set_mean (window, -1);
  g_free (scratch_file ("shared.bayes", "someone else's"));
  fire (window, "win.save");
  answer ("changed on disk", "_Cancel");
  assert_file_holds (path, "someone else's");
  g_assert_true (is_modified (window));
  fire (window, "win.save");
  answer ("changed on disk", "_Replace");
  assert_saved_in (window, path);

  /* Its own write is no one else's change. */
  set_mean (window, -2);
  fire (window, "win.save");
  assert_saved_in (window, path);
  close_window (window);
}

static void
test_failed_save (void)
{
  g_autofree char *folder = scratch_path ("gone"), *path = NULL;

  g_mkdir (folder, 0700);

  BsWindow *window = open_fixture ("decision", "gone/a.bayes", &path);
  set_mean (window, -1);
  g_unlink (path);
  g_rmdir (folder);
  gtk_window_close (GTK_WINDOW (window));
  answer ("a.bayes", "_Save");
  answer ("No such file", "_Close");
  g_assert_cmpuint (count_windows (BS_TYPE_WINDOW, NULL), ==, 1);
  g_assert_true (is_modified (window));
  close_window (window);
}

static void
test_model_only (void)
{
  check_leaks_before_chooser ();

  g_autofree char *path = NULL, *copy = scratch_path ("model.bayes");
  BsWindow *window = open_fixture ("estimation", "tosses.bayes", &path);
  BsDocument *document = bs_window_get_document (window);

  g_assert_true (bs_document_apply (document, BS_EDIT (bs_edit_title, 0, 0), (BsInput){ .text = "Tosses" }, NULL));
  fire (window, "win.save-as");
  answer ("4 rows", "_Model Only");
  choose_file (copy);
  wait_until (g_action_group_get_action_enabled (G_ACTION_GROUP (window), "save-as"));

  g_autofree char *text = file_text (copy);
  g_autoptr (BsDocument) model = document_from_text (text);
  g_assert_cmpuint (bs_kind_estimation.count_rows (bs_document_get_problem (model)), ==, 0);
  g_assert_cmpstr (title_of (window), ==, "• Tosses – tosses.bayes");
  close_window (window);
}

static void
test_replace_another (void)
{
  check_leaks_before_chooser ();

  g_autofree char *path = NULL;
  BsWindow *first = open_fixture ("decision", "taken.bayes", &path), *second = open_example ("two-bumps");
  g_autofree char *typed = scratch_path ("taken");

  fire (second, "win.save-as");
  choose_file (typed);
  answer ("taken.bayes", "_Replace");
  wait_until (bs_dialog_get_context (GTK_WINDOW (second))->file);
  assert_saved_in (second, path);
  g_assert_null (bs_dialog_get_context (GTK_WINDOW (first))->file);
  g_assert_true (is_modified (first));
  close_window (first);
  close_window (second);
}

static void
test_closing (void)
{
  g_autofree char *path = NULL;
  BsWindow *window = open_fixture ("decision", "closing.bayes", &path);

  set_mean (window, -1);

  g_autofree char *text = document_to_text (bs_window_get_document (window));
  open_example ("sea-bass-salmon");
  fire (window, "app.quit");
  answer ("closing.bayes", "_Cancel");
  g_assert_cmpuint (count_windows (BS_TYPE_WINDOW, NULL), ==, 1);
  gtk_window_close (GTK_WINDOW (window));
  answer ("closing.bayes", "_Save");
  wait_until (count_windows (BS_TYPE_WINDOW, NULL) == 0);
  assert_file_holds (path, text);

  open_path (NULL, path);
  window = await_window (BS_TYPE_WINDOW);
  set_mean (window, -2);
  gtk_window_close (GTK_WINDOW (window));
  answer ("closing.bayes", "_Discard");
  wait_until (count_windows (BS_TYPE_WINDOW, NULL) == 0);
  assert_file_holds (path, text);
}

static void
test_window_a_document (void)
{
  g_autofree char *text = fixture_text ("decision"), *path = scratch_file ("one.bayes", text);
  g_autofree char *link = scratch_path (BS_ON_WINDOWS ? "ONE.bayes" : "link.bayes"),
                  *bad = scratch_file ("bad.bayes", "{\"format\": 2}");
  BsWindow *window = bs_open_start ();

  open_path (window, path);
  wait_until (strstr (title_of (window), "one.bayes"));
  set_mean (window, -1);
  bs_settings_set_recent (NULL, FALSE);
  if (!BS_ON_WINDOWS)
    make_link (path, link);
  open_path (window, link);
  for (guint n = 0; n == 0; g_main_context_iteration (NULL, FALSE))
    {
      g_auto (GStrv) recent = bs_settings_get_recent ();

      n = g_strv_length (recent);
    }
  open_path (window, bad);
  answer ("newer", "_Close");
  g_assert_cmpuint (count_windows (BS_TYPE_WINDOW, NULL), ==, 1);
  g_assert_true (is_modified (window));
  close_window (window);
}

static void
test_paste (void)
{
  g_autofree char *text = fixture_text ("decision");
  BsWindow *window = bs_open_start ();

  wait_for_frame (window);
  gdk_clipboard_set_text (gtk_widget_get_clipboard (GTK_WIDGET (window)), text);
  send_input (window, "key ctrl+v");
  wait_until (g_str_equal (title_of (window), "• Two normal classes"));

  GtkEditable *field = find_control_widget (window, "bs_edit_parameter", 0, 0, BS_TYPE_FIELD);
  gdk_clipboard_set_text (gtk_widget_get_clipboard (GTK_WIDGET (window)), "0.125");
  gtk_widget_grab_focus (GTK_WIDGET (field));
  send_input (window, "key ctrl+a ctrl+v");
  wait_until (g_str_equal (gtk_editable_get_text (field), "0.125"));
  close_window (window);
}

static void
test_drop (void)
{
  g_autofree char *text = fixture_text ("decision"), *path = scratch_file ("dropped", text);
  g_autoptr (GFile) file = g_file_new_for_path (path);
  g_auto (GValue) files = G_VALUE_INIT;
  BsWindow *window = bs_open_start ();
  g_autoptr (GListModel) controllers = gtk_widget_observe_controllers (GTK_WIDGET (window));
  gboolean taken = FALSE;

  g_value_take_boxed (g_value_init (&files, GDK_TYPE_FILE_LIST), gdk_file_list_new_from_array (&file, 1));
  for (guint i = 0; i < g_list_model_get_n_items (controllers); i++)
    {
      g_autoptr (GObject) controller = g_list_model_get_item (controllers, i);

      if (GTK_IS_DROP_TARGET (controller))
        g_signal_emit_by_name (controller, "drop", &files, 0.0, 0.0, &taken);
    }
  g_clear_object (&controllers);
  g_assert_true (taken);
  wait_until (g_str_equal (title_of (window), "Two normal classes – dropped"));
  close_window (window);
}

static void
test_new (void)
{
  for (guint i = 0; i < BS_N_KINDS; i++)
    {
      g_action_group_activate_action (G_ACTION_GROUP (g_application_get_default ()), "new",
                                      g_variant_new_string (bs_kinds[i]->key));

      BsWindow *window = await_window (BS_TYPE_WINDOW);
      g_assert_true (bs_document_get_problem (bs_window_get_document (window))->kind == bs_kinds[i]);
      g_assert_cmpstr (title_of (window), ==, "Untitled");
      close_window (window);
    }
}

static void
test_size (void)
{
  BsWindow *window = open_example ("sea-bass-salmon");
  int width, height;

  resize_window (window, 1010, 590);
  gtk_window_close (GTK_WINDOW (window));
  window = open_example ("sea-bass-salmon");
  gtk_window_get_default_size (GTK_WINDOW (window), &width, &height);
  g_assert_cmpint (width, ==, 1010);
  g_assert_cmpint (height, ==, 590);
  close_window (window);
}

int
main (int argc, char **argv)
{
  init_in_scratch_home (&argc, &argv);
  start_application ();
  g_test_add_func ("/saving/typed-value", test_typed_value);
  g_test_add_func ("/saving/changed-on-disk", test_changed_on_disk);
  g_test_add_func ("/saving/failed", test_failed_save);
  g_test_add_func ("/saving/closing", test_closing);
  g_test_add_func ("/opening/window-a-document", test_window_a_document);
  g_test_add_func ("/opening/paste", test_paste);
  g_test_add_func ("/opening/drop", test_drop);
  g_test_add_func ("/opening/size", test_size);
  g_test_add_func ("/opening/new", test_new);
  g_test_add_func ("/chooser/save-as", test_save_as);
  g_test_add_func ("/chooser/model-only", test_model_only);
  g_test_add_func ("/chooser/replace-another", test_replace_another);
  return g_test_run ();
}
