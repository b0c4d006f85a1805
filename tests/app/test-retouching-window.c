/* A figure is changed with the pointer and the keys, saved, and opened again. */
#include "app/open.h"
#include "model/retouch.h"
#include "support/answers.h"
#include "widgets/field.h"
#include "widgets/text-editor.h"

static BsPlotView *
plot_of (BsWindow *window)
{
  return bs_page_get_plot (bs_window_get_page (window));
}

static const BsMark *
text_of (BsWindow *window, BsLayer layer, const char *key)
{
  wait_for_frame (window);
  return find_mark (bs_plot_view_get_canvas (plot_of (window)), "joint", layer, key, BS_MARK_TEXT, 0);
}

static BsPoint
middle_of (const BsMark *mark)
{
  return (BsPoint){ mark->box.x + mark->box.width / 2, mark->box.y + mark->box.height / 2 };
}

static BsWindow *
open_path (const char *path)
{
  g_autoptr (GFile) file = g_file_new_for_path (path);

  bs_open_file (NULL, file, NULL);
  return await_window (BS_TYPE_WINDOW);
}

static void
type_in_editor (BsWindow *window, const char *typing)
{
  wait_until (find_widget (window, BS_TYPE_TEXT_EDITOR));
  wait_for_frame (window);
  send_input (window, typing);
  send_input (window, "key Return");
  wait_until (!find_widget (window, BS_TYPE_TEXT_EDITOR));
}

static void
test_with_the_pointer (void)
{
  g_autoptr (BsDocument) example = document_from_example ("sea-bass-salmon");
  g_autofree char *text = document_to_text (example), *path = scratch_file ("fish.bayes", text);
  BsWindow *window = open_path (path);

  fire (window, "win.edit-figure");
  wait_until (find_widget (window, GTK_TYPE_DROP_DOWN) && text_of (window, BS_LAYER_LABELS, "class 1 as 0"));
  wait_for_frame (window);
  pointer_click (find_control_widget (window, "bs_edit_layer", BS_LAYER_ERRORS, 0, GTK_TYPE_BUTTON),
                 (BsPoint){ 10, 10 });
  wait_until (!text_of (window, BS_LAYER_LABELS, "class 1 as 0"));

  BsPoint from = middle_of (text_of (window, BS_LAYER_LABELS, "class 1")), to = { from.x - 120, from.y + 40 };
  pointer_drag (plot_of (window), from, to);
  send_input (window, "click --repeat 2 --delay 20 1");
  wait_until (find_widget (window, BS_TYPE_TEXT_EDITOR));
  send_input (window, "key Tab space shift+Tab");
  wait_until (text_of (window, BS_LAYER_LABELS, "class 1")->upright);
  type_in_editor (window, "type '$\\omega_2$'");
  fire (window, "win.save");
  assert_saved_in (window, path);
  close_window (window);

  window = open_path (path);

  const BsMark *label = text_of (window, BS_LAYER_LABELS, "class 1");
  g_assert_cmpstr (pango_layout_get_text (label->layout), ==, "ω2");
  g_assert_cmpfloat (hypot (middle_of (label).x - to.x, middle_of (label).y - to.y), <, 3);
  g_assert_null (text_of (window, BS_LAYER_LABELS, "class 1 as 0"));
  close_window (window);
}

static void
test_with_the_keys (void)
{
  BsWindow *window = open_example ("sea-bass-salmon");

  /* What Space picks is marked after the key is up, though no Tab came first. */
  gtk_window_set_focus_visible (GTK_WINDOW (window), FALSE);
  send_input (window, "key space");
  wait_for_frame (window);
  g_assert_nonnull (bs_plot_view_get_canvas (plot_of (window))->focused.apply);

  gtk_widget_activate_action (GTK_WIDGET (plot_of (window)), "plot.add-note", "i", BS_NOTE_TEXT);
  type_in_editor (window, "type here");

  BsPoint before = middle_of (text_of (window, BS_LAYER_NOTES, "note 0"));
  send_input (window, "key shift+Right Return");
  type_in_editor (window, "type there");
  g_assert_cmpstr (text_of (window, BS_LAYER_NOTES, "note 0")->text, ==, "there");
  g_assert_cmpfloat_with_epsilon (middle_of (text_of (window, BS_LAYER_NOTES, "note 0")).x, before.x + 32, 2);
  send_input (window, "key Delete");
  g_assert_null (text_of (window, BS_LAYER_NOTES, "note 0"));
  send_input (window, "key ctrl+z");
  g_assert_nonnull (text_of (window, BS_LAYER_NOTES, "note 0"));

  /* The window goes while something is being typed. */
  send_input (window, "key Return");
  wait_until (find_widget (window, BS_TYPE_TEXT_EDITOR));
  send_input (window, "type unfinished");
  close_window (window);
}

int
main (int argc, char **argv)
{
  init_in_scratch_home (&argc, &argv);
  start_application ();
  g_test_add_func ("/retouching-window/with-the-pointer", test_with_the_pointer);
  g_test_add_func ("/retouching-window/with-the-keys", test_with_the_keys);
  return g_test_run ();
}
