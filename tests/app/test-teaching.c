/* Making a lesson in the window, presenting it, and exporting a sweep. */
#include "app/dialogs/sweep-group.h"
#include "app/step-strip.h"
#include "model/lesson.h"
#include "plot/axes.h"
#include "plot/export.h"
#include "support/answers.h"
#include "support/close.h"
#include "widgets/field.h"
#include "widgets/presenter-bar.h"
#include "widgets/report-view.h"

static const BsProblem *
shown (BsWindow *window)
{
  return bs_document_get_problem (bs_window_get_document (window));
}

static const BsCanvas *
canvas_of (BsWindow *window)
{
  return bs_plot_view_get_canvas (bs_page_get_plot (bs_window_get_page (window)));
}

/* Where the last frame has the first class's peak. */
static double
drawn_mean (BsWindow *window)
{
  return find_handle (canvas_of (window), "bs_edit_peak_and_prior", 0, 0)->x;
}

static const char *
drawn_caption (BsWindow *window)
{
  const BsMark *mark = find_mark (canvas_of (window), NULL, BS_LAYER_CAPTION, "caption", BS_MARK_TEXT, 0);

  return mark ? mark->text : "";
}

static gboolean
shows_words (GtkWidget *widget, const char *words)
{
  gboolean found = GTK_IS_LABEL (widget) && strstr (gtk_label_get_text (GTK_LABEL (widget)), words);

  for (GtkWidget *child = gtk_widget_get_first_child (widget); child && !found;
       child = gtk_widget_get_next_sibling (child))
    found = shows_words (child, words);
  return found;
}

static void
test_making (void)
{
  check_leaks_before_chooser ();

  BsWindow *window = open_example ("sea-bass-salmon");
  g_autofree char *path = scratch_path ("lesson.bayes");
  g_autoptr (GFile) file = g_file_new_for_path (path);

  g_assert_null (find_widget (window, BS_TYPE_STEP_STRIP));
  send_input (window, "key ctrl+m");
  wait_until (find_widget (window, BS_TYPE_STEP_STRIP));

  GtkWidget *strip = find_widget (window, BS_TYPE_STEP_STRIP);
  set_mean (window, 15);
  gtk_widget_grab_focus (find_widget (strip, BS_TYPE_FIELD));
  send_input (window, "type Lighter");

  /* A click on the first thumbnail applies the caption to the step that it was typed for. */
  GtkPicture *thumbnail = find_widget (strip, GTK_TYPE_PICTURE);
  wait_until (gtk_picture_get_paintable (thumbnail));
  pointer_click (thumbnail, (BsPoint){ 50, 30 });
  wait_until (shown (window)->step == 0);
  send_input (window, "key F5");
  wait_until (canvas_of (window)->style.zoom > 1);
  g_assert_null (find_widget (window, BS_TYPE_STEP_STRIP));
  g_assert_cmpfloat (drawn_mean (window), ==, 13);
  send_input (window, "key Page_Down");
  wait_until (drawn_mean (window) == 15);
  g_assert_cmpstr (drawn_caption (window), ==, "Lighter");
  send_input (window, "key Escape");
  send_input (window, "key ctrl+shift+Page_Up");
  wait_until (shown (window)->step == 0);
  fire (window, "win.save");
  choose_file (path);
  assert_saved_in (window, path);
  close_window (window);

  bs_open_file (NULL, file, NULL);
  window = await_window (BS_TYPE_WINDOW);
  g_assert_cmpstr (drawn_caption (window), ==, "Lighter");
  g_assert_cmpfloat (drawn_mean (window), ==, 15);
  send_input (window, "key Page_Down");
  wait_until (drawn_mean (window) == 13);
  g_assert_false (is_modified (window));
  fire (window, "win.remove-step");
  fire (window, "win.remove-step");
  g_assert_null (find_widget (window, BS_TYPE_STEP_STRIP));

  /* A lesson from a file adds all its steps to this window, though it is the window's own file. */
  fire (window, "win.add-document-step");
  choose_file_to_open (path);
  wait_until (bs_lesson_count (shown (window)) == 3);
  close_window (window);
}

static void
test_keys_after_submenu (void)
{
  BsWindow *window = open_example ("sea-bass-salmon");

  send_input (window, "key F10");
  wait_until (find_widget (window, GTK_TYPE_POPOVER_MENU));
  send_input (window, "key l");
  send_input (window, "key s");
  wait_until (bs_lesson_count (shown (window)) == 2);
  send_input (window, "key ctrl+m");
  wait_until (bs_lesson_count (shown (window)) == 3);
  close_window (window);
}

static void
test_clicker (void)
{
  static const struct
  {
    const char *keys;
    guint step;
  } presses[] = {
    { "key Page_Up Right Down space Page_Down", 4 },
    { "key Left Up shift+space", 1 },
    { "key End Right", 9 },
    { "key Home Right Right Right Right", 4 },
  };
  BsWindow *window = open_example ("lesson-decisions");
  BsPlotView *plot = bs_page_get_plot (bs_window_get_page (window));

  send_input (window, "key F5");
  for (guint i = 0; i < G_N_ELEMENTS (presses); i++)
    {
      send_input (window, presses[i].keys);
      wait_until (shown (window)->step == presses[i].step);
    }

  /* This step has placed its probe, and the next has not. */
  wait_until (find_widget (window, BS_TYPE_REPORT_VIEW));
  send_input (window, "key Right");
  wait_until (!find_widget (window, BS_TYPE_REPORT_VIEW));
  g_assert_false (is_modified (window));
  send_input (window, "key F7");
  wait_until (find_widget (window, GTK_TYPE_SWITCH));
  wait_for_frame (window);

  double zoom = canvas_of (window)->style.zoom;
  BsPoint at = bs_handle_position (find_handle (canvas_of (window), "bs_edit_shoulder", 0, 0));
  pointer_drag (plot, (BsPoint){ zoom * at.x, zoom * at.y }, (BsPoint){ zoom * at.x + 40, zoom * at.y });

  double sd = result (bs_window_get_document (window), "classes/0/density/sd");
  g_autofree char *readout = g_strdup_printf ("sea bass: SD = %g", sd);
  g_assert_cmpfloat (sd, >, 1.2);
  wait_until (shows_words (find_widget (window, BS_TYPE_PRESENTER_BAR), readout));
  close_window (window);
}

static void
test_small_screen (void)
{
  GtkRequisition least;

  g_object_set (gtk_settings_get_default (), "gtk-xft-dpi", 144 * 1024, NULL);

  BsWindow *window = open_example ("lesson-decisions");
  gtk_widget_get_preferred_size (GTK_WIDGET (window), &least, NULL);
  g_assert_cmpint (least.width, <=, 1024);
  g_assert_cmpint (least.height, <=, 600);
  close_window (window);
  gtk_settings_reset_property (gtk_settings_get_default (), "gtk-xft-dpi");
}

static void
note_passing (BsWindow *window)
{
  if (drawn_mean (window) > 13 && drawn_mean (window) < 15)
    g_object_set_data (G_OBJECT (window), "passed", window);
}

static void
test_gliding (void)
{
  BsWindow *window = open_example ("sea-bass-salmon");
  GdkFrameClock *clock = gtk_widget_get_frame_clock (GTK_WIDGET (window));

  fire (window, "win.add-step");
  set_mean (window, 15);
  fire (window, "win.present");
  wait_until (canvas_of (window)->style.zoom > 1);

  gulong handler = g_signal_connect_swapped (clock, "after-paint", G_CALLBACK (note_passing), window);
  fire (window, "win.previous-step");
  wait_until (drawn_mean (window) == 13);
  g_assert_null (g_object_get_data (G_OBJECT (window), "passed"));

  g_object_set (gtk_settings_get_default (), "gtk-enable-animations", TRUE, NULL);
  fire (window, "win.next-step");
  wait_until (drawn_mean (window) == 15);
  g_assert_nonnull (g_object_get_data (G_OBJECT (window), "passed"));
  g_object_set (gtk_settings_get_default (), "gtk-enable-animations", FALSE, NULL);
  g_signal_handler_disconnect (clock, handler);
  close_window (window);
}

/* The column in which the boundary's black line crosses the middle of the picture. */
static int
find_boundary (GdkPixbuf *picture)
{
  const guchar *row = gdk_pixbuf_read_pixels (picture) + (gsize) 250 * gdk_pixbuf_get_rowstride (picture);

  for (gsize x = 100; x < (gsize) gdk_pixbuf_get_width (picture); x++)
    if (memcmp (row + x * gdk_pixbuf_get_n_channels (picture), (guchar[]){ 0x24, 0x1f, 0x31 }, 3) == 0)
      return (int) x;
  return -1;
}

static void
test_gif (void)
{
  check_leaks_before_chooser ();

  BsWindow *window = open_example ("sea-bass-salmon");
  g_autofree char *path = scratch_path ("sweep.gif");

  fire (window, "win.export");

  GtkWidget *dialog = await_window (ADW_TYPE_WINDOW);
  adw_combo_row_set_selected (find_widget (dialog, ADW_TYPE_COMBO_ROW), BS_FORMAT_GIF);
  wait_until (find_widget (dialog, BS_TYPE_SWEEP_GROUP));
  fire (dialog, "export.save");

  /* Stopping it, before it can have told of its end, leaves the dialog to try again. */
  choose_file (path);
  wait_until (find_widget (dialog, GTK_TYPE_PROGRESS_BAR));
  fire (dialog, "export.stop");
  wait_for_frame (dialog);
  g_assert_null (find_widget (dialog, GTK_TYPE_PROGRESS_BAR));
  g_assert_false (g_file_test (path, G_FILE_TEST_EXISTS));
  fire (dialog, "export.save");
  choose_file (path);
  wait_until (count_windows (ADW_TYPE_WINDOW, NULL) == 0);

  GStatBuf status;
  g_assert_cmpint (g_stat (path, &status), ==, 0);
  g_assert_cmpint (status.st_size, <, 3000000);
  close_window (window);
  skip_on_windows ("no reader of GIF among the libraries that are built for it");

  /* The sea bass's prior rises from 0.05 to 0.95 in under five seconds, which moves the boundary to the left. */
  G_GNUC_BEGIN_IGNORE_DEPRECATIONS
  g_autoptr (GdkPixbufAnimation) gif = gdk_pixbuf_animation_new_from_file (path, NULL);
  g_autoptr (GdkPixbufAnimationIter) frames = gdk_pixbuf_animation_get_iter (gif, &(GTimeVal){ 0 });
  int first = find_boundary (gdk_pixbuf_animation_iter_get_pixbuf (frames));
  gdk_pixbuf_animation_iter_advance (frames, &(GTimeVal){ 5 });
  int turn = find_boundary (gdk_pixbuf_animation_iter_get_pixbuf (frames));
  gdk_pixbuf_animation_iter_advance (frames, &(GTimeVal){ 9, 500000 });
  g_assert_cmpint (find_boundary (gdk_pixbuf_animation_iter_get_pixbuf (frames)), ==, first);
  g_assert_cmpint (gdk_pixbuf_animation_get_width (gif), ==, 960);
  G_GNUC_END_IGNORE_DEPRECATIONS
  g_assert_true (turn > 0 && turn < first - 200);
}

int
main (int argc, char **argv)
{
  init_in_scratch_home (&argc, &argv);
  start_application ();
  g_test_add_func ("/teaching/clicker", test_clicker);
  g_test_add_func ("/teaching/keys-after-submenu", test_keys_after_submenu);
  g_test_add_func ("/teaching/gliding", test_gliding);
  g_test_add_func ("/teaching/small-screen", test_small_screen);
  g_test_add_func ("/chooser/making", test_making);
  g_test_add_func ("/chooser/gif", test_gif);
  return g_test_run ();
}
