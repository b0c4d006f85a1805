#include "app/dialogs/render.h"
#include "io/examples.h"
#include "plot/publish/publish.h"
#include "support/answers.h"

static void
test_export_dialog (void)
{
  check_leaks_before_chooser ();

  BsWindow *window = open_example ("sea-bass-salmon");
  g_autofree char *typed = scratch_path ("slide"), *path = scratch_path ("slide.png"), *png = NULL;
  g_autofree char *wrong = scratch_path ("slide.tiff");
  gsize size;

  set_mean (window, 14);
  send_input (window, "key ctrl+e");

  GtkWidget *dialog = await_window (ADW_TYPE_WINDOW);
  GtkPicture *preview = find_widget (dialog, GTK_TYPE_PICTURE);
  wait_until (gtk_picture_get_paintable (preview));
  fire (dialog, "export.save");
  choose_file (wrong);
  answer ("must end in", "_Close");
  fire (dialog, "export.save");
  choose_file (typed);
  wait_until (count_windows (ADW_TYPE_WINDOW, NULL) == 0);

  g_assert_true (g_file_get_contents (path, &png, &size, NULL));
  g_assert_cmpuint (png_number (png, size, "IHDR", 0), ==, 1920);
  g_assert_cmpuint (png_number (png, size, "IHDR", 4), ==, 1080);
  g_assert_cmpuint (png_number (png, size, "pHYs", 0), ==, 7559); /* 192 DPI. */

  /* It is the figure of the edited problem, with nothing of the window in it. */
  BsScene scene = settle (bs_window_get_document (window));
  g_autoptr (GBytes) expected = bs_publish (&(BsPublishing){ { BS_FORMAT_PNG, 960, 540, 2 } }, &scene, NULL, NULL);
  g_assert_cmpmem (png, size, g_bytes_get_data (expected, NULL), g_bytes_get_size (expected));
  close_window (window);
}

static void
on_texture (GObject *clipboard, GAsyncResult *result, gpointer texture)
{
  *(GdkTexture **) texture = gdk_clipboard_read_texture_finish (GDK_CLIPBOARD (clipboard), result, NULL);
}

static void
test_copy (void)
{
  BsWindow *window = open_example ("sea-bass-salmon");
  GdkClipboard *clipboard = gtk_widget_get_clipboard (GTK_WIDGET (window));
  g_autoptr (GdkTexture) texture = NULL;

  fire (window, "win.copy-figure");
  wait_until (gdk_content_formats_contain_mime_type (gdk_clipboard_get_formats (clipboard), "image/png"));
  gdk_clipboard_read_texture_async (clipboard, NULL, on_texture, &texture);
  wait_until (g_atomic_pointer_get (&texture));
  g_assert_cmpint (gdk_texture_get_width (texture), ==, 1920);
  close_window (window);
}

static void
on_rendered (GtkWidget *owner, const BsRender *render, GBytes *bytes, const GError *error)
{
  g_assert_false (render->scene.solution->pending);
  g_object_set_data_full (G_OBJECT (owner), "bytes", g_bytes_ref (bytes), (GDestroyNotify) g_bytes_unref);
}

static void
test_pending (void)
{
  BsWindow *window = open_example ("sea-bass-salmon");
  BsScene scene = settle (bs_window_get_document (window));
  const BsProblem *problem = scene.solution->problem;
  g_autoptr (BsSolution) quick = bs_problem_solve (problem, &(BsSolveRequest){ &scene.view, .quick = TRUE });

  quick->pending = TRUE;
  bs_render_start (&(BsRender){ problem, { quick, scene.view }, BS_EXPORT_DEFAULT }, window, NULL, on_rendered);
  wait_until (g_object_get_data (G_OBJECT (window), "bytes"));
  close_window (window);
}

static void
test_gallery (void)
{
  BsWindow *window = bs_open_start ();
  BsDocument *document = bs_window_get_document (window);

  set_mean (window, 14);
  fire (window, "win.examples");

  GtkFlowBoxChild *card =
      gtk_flow_box_get_child_at_index (find_widget (await_window (ADW_TYPE_WINDOW), GTK_TYPE_FLOW_BOX), 1);
  wait_until (gtk_picture_get_paintable (find_widget (card, GTK_TYPE_PICTURE)));
  pointer_click (card, (BsPoint){ 40, 40 });
  wait_until (count_windows (BS_TYPE_WINDOW, NULL) == 2);

  BsWindow *opened = await_window (BS_TYPE_WINDOW);
  g_autoptr (BsDocument) example = document_from_example (bs_example_names[1]);
  g_assert_cmpstr (gtk_window_get_title (GTK_WINDOW (opened)), ==, bs_document_get_problem (example)->title);
  g_assert_true (bs_window_get_document (window) == document && is_modified (window));
  close_window (opened);
  close_window (window);
}

static void
test_presenting (void)
{
  BsWindow *window = open_example ("sea-bass-salmon");
  BsPlotView *plot = bs_page_get_plot (bs_window_get_page (window));
  const BsCanvas *canvas = bs_plot_view_get_canvas (plot);

  send_input (window, "key F5");
  wait_until (canvas->style.zoom > 1);
  g_assert_null (find_widget (window, ADW_TYPE_HEADER_BAR));
  g_assert_null (find_widget (window, GTK_TYPE_ENTRY));
  send_input (window, "key space space space Right");
  wait_until (is_modified (window));
  send_input (window, "key Escape");
  wait_until (canvas->style.zoom == 1);
  g_assert_nonnull (find_widget (window, ADW_TYPE_HEADER_BAR));
  close_window (window);
}

static void
assert_fits_small_screen (GtkWidget *window)
{
  GtkRequisition least;

  gtk_widget_get_preferred_size (window, &least, NULL);
  g_assert_cmpint (least.width, <=, 1024);
  g_assert_cmpint (least.height, <=, 600);
}

static void
test_small_screen (void)
{
  g_object_set (gtk_settings_get_default (), "gtk-xft-dpi", 144 * 1024, NULL);

  BsWindow *window = open_example ("sea-bass-salmon");
  assert_fits_small_screen (GTK_WIDGET (window));
  for (const char *const *action = (const char *const[]){ "win.export", "win.examples", "win.shortcuts", NULL };
       *action; action++)
    {
      fire (window, *action);

      GtkWidget *dialog = await_window (ADW_TYPE_WINDOW);
      assert_fits_small_screen (dialog);
      close_window (dialog);
    }
  close_window (window);
  gtk_settings_reset_property (gtk_settings_get_default (), "gtk-xft-dpi");
}

int
main (int argc, char **argv)
{
  init_in_scratch_home (&argc, &argv);
  start_application ();
  g_test_add_func ("/publishing/copy", test_copy);
  g_test_add_func ("/publishing/pending", test_pending);
  g_test_add_func ("/publishing/gallery", test_gallery);
  g_test_add_func ("/publishing/presenting", test_presenting);
  g_test_add_func ("/publishing/small-screen", test_small_screen);
  g_test_add_func ("/chooser/export-dialog", test_export_dialog);
  return g_test_run ();
}
