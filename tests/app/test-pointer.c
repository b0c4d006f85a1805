/* The real window, under real pointer and key events. */
#include "model/decision/decision.h"
#include "plot/publish/publish.h"
#include "support/close.h"
#include "support/drive.h"
#include "support/window.h"

static const BsClasses *
classes_of (BsWindow *window)
{
  return &bs_decision (bs_document_get_problem (bs_window_get_document (window)))->classes;
}

static BsPlotView *
plot_of (BsWindow *window)
{
  return bs_page_get_plot (bs_window_get_page (window));
}

static const BsAxes *
joint_axes (BsWindow *window)
{
  return &g_array_index (bs_plot_view_get_canvas (plot_of (window))->panels, BsAxes, 0);
}

/* The window's pixels, as its renderer draws the plot. */
static GdkTexture *
screenshot (GtkWidget *widget)
{
  g_autoptr (GdkPaintable) paintable = gtk_widget_paintable_new (widget);
  GtkSnapshot *snapshot = gtk_snapshot_new ();
  int width = gtk_widget_get_width (widget), height = gtk_widget_get_height (widget);

  gdk_paintable_snapshot (paintable, snapshot, width, height);

  g_autoptr (GskRenderNode) node = gtk_snapshot_free_to_node (snapshot);
  return gsk_renderer_render_texture (gtk_native_get_renderer (gtk_widget_get_native (widget)), node,
                                      &GRAPHENE_RECT_INIT (0, 0, width, height));
}

/* Red less blue, averaged over a short upright strip: above 0 for salmon's orange, below for sea bass's blue. */
static double
warmth (GdkTexture *texture, BsPoint at)
{
  gsize width = gdk_texture_get_width (texture);
  g_autofree guint32 *pixels = g_new (guint32, width * gdk_texture_get_height (texture));
  double sum = 0;

  gdk_texture_download (texture, (guchar *) pixels, 4 * width);
  for (gsize y = (gsize) at.y - 4; y < (gsize) at.y + 4; y++)
    sum += (int) (pixels[y * width + (gsize) at.x] >> 16 & 0xff) - (int) (pixels[y * width + (gsize) at.x] & 0xff);
  return sum / 8;
}

/* Salmon is decided just below the root, and sea bass just above; the error under each is the other's. */
static void
assert_boundary_follows_closed_form (BsWindow *window)
{
  const BsClasses *classes = classes_of (window);
  double m1 = classes->densities[0]->values[0], s1 = classes->densities[0]->values[1],
         m2 = classes->densities[1]->values[0], s2 = classes->densities[1]->values[1];
  double a = 1 / (2 * s2 * s2) - 1 / (2 * s1 * s1), b = m1 / (s1 * s1) - m2 / (s2 * s2);
  double c =
      m2 * m2 / (2 * s2 * s2) - m1 * m1 / (2 * s1 * s1) + log (classes->priors[0] * s2 / (classes->priors[1] * s1));
  double root = (-b + sqrt (b * b - 4 * a * c)) / (2 * a);
  g_autoptr (GdkTexture) texture = screenshot (GTK_WIDGET (plot_of (window)));
  const BsAxes *axes = joint_axes (window);
  double x = bs_axes_x (axes, root), high = axes->area.y + 8, low = axes->area.y + axes->area.height - 10;

  assert_close (result (bs_window_get_document (window), "boundaries/1"), root, 1e-10);
  g_assert_cmpfloat (warmth (texture, (BsPoint){ x - 4, high }), >, 5);
  g_assert_cmpfloat (warmth (texture, (BsPoint){ x + 4, high }), <, -5);
  g_assert_cmpfloat (warmth (texture, (BsPoint){ x - 4, low }), <, -25);
  g_assert_cmpfloat (warmth (texture, (BsPoint){ x + 4, low }), >, 25);
}

static void
drag_slider (BsWindow *window, const char *key, int i, int j, double pixels)
{
  GtkRange *slider = find_control_widget (window, key, i, j, GTK_TYPE_SCALE);
  GdkRectangle trough;

  gtk_range_get_range_rect (slider, &trough);

  BsPoint knob = { trough.x + trough.width * gtk_range_get_value (slider), trough.y + trough.height / 2.0 };
  pointer_drag (slider, knob, (BsPoint){ knob.x + pixels, knob.y });
}

static void
test_drags_move_the_boundary (void)
{
  BsWindow *window = open_example ("sea-bass-salmon");
  BsDocument *document = bs_window_get_document (window);

  assert_boundary_follows_closed_form (window);
  drag_slider (window, "bs_edit_prior", 0, 0, -30);
  assert_near (classes_of (window)->priors[0], 0.43, 0, 0.1);
  assert_boundary_follows_closed_form (window);

  drag_slider (window, "bs_edit_parameter", 0, 0, 8);
  assert_near (classes_of (window)->densities[0]->values[0], 13.6, 0, 0.4);
  assert_boundary_follows_closed_form (window);

  BsPoint peak =
      bs_handle_position (find_handle (bs_plot_view_get_canvas (plot_of (window)), "bs_edit_peak_and_prior", 1, 0));
  double prior = classes_of (window)->priors[1];
  pointer_drag (plot_of (window), peak, (BsPoint){ bs_axes_x (joint_axes (window), 10.5), peak.y + 2 });
  assert_near (classes_of (window)->densities[1]->values[0], 10.5, 0, 0.03);
  g_assert_cmpfloat (classes_of (window)->priors[1], ==, prior);
  assert_boundary_follows_closed_form (window);

  BsScene scene = settle (document);
  g_autoptr (GBytes) png = bs_publish (&(BsPublishing){ BS_EXPORT_DEFAULT }, &scene, NULL, NULL);
  g_autoptr (GdkTexture) figure = gdk_texture_new_from_bytes (png, NULL);
  g_assert_cmpint (gdk_texture_get_width (figure), ==, 1200);
  g_assert_cmpfloat (warmth (figure, (BsPoint){ 150, 200 }), >, 5);
  g_assert_cmpfloat (warmth (figure, (BsPoint){ 1150, 200 }), <, -5);

  /* Three drags are three steps. */
  send_input (window, "key ctrl+z ctrl+z");
  g_assert_true (bs_document_is_modified (document));
  send_input (window, "key ctrl+z");
  g_assert_false (bs_document_is_modified (document));
  close_window (window);
}

static void
type_into (GtkWidget *field, const char *text)
{
  g_autofree char *quoted = g_shell_quote (text), *words = g_strconcat ("type ", quoted, NULL);

  gtk_widget_grab_focus (field);
  send_input (field, "key ctrl+a");
  send_input (field, words);
  send_input (field, "key Return");
}

static void
test_typed_values (void)
{
  BsWindow *window = open_example ("sea-bass-salmon");
  GtkWidget *prior = find_control_widget (window, "bs_edit_prior", 1, 0, GTK_TYPE_ENTRY);

  type_into (prior, "0.8%");
  g_assert_cmpfloat (classes_of (window)->priors[1], ==, 0.008);
  type_into (prior, "7");
  g_assert_true (gtk_widget_has_css_class (prior, "error"));
  g_assert_cmpfloat (classes_of (window)->priors[1], ==, 0.008);
  send_input (prior, "key Escape");
  g_assert_cmpstr (gtk_editable_get_text (GTK_EDITABLE (prior)), ==, "0.008");

  /* Far outside the slider's range. */
  type_into (find_control_widget (window, "bs_edit_parameter", 0, 0, GTK_TYPE_ENTRY), "1234.56789012");
  g_assert_cmpfloat (classes_of (window)->densities[0]->values[0], ==, 1234.56789012);
  close_window (window);
}

static void
test_keys_move_handles (void)
{
  BsWindow *window = open_example ("sea-bass-salmon");
  BsDocument *document = bs_window_get_document (window);

  gtk_widget_grab_focus (GTK_WIDGET (plot_of (window)));
  send_input (window, "key space Right");
  g_assert_cmpfloat (bs_document_get_view (document)->probe[0], >, 12.3);
  send_input (window, "key space Left");
  g_assert_cmpfloat (result (document, "boundaries/1"), <, 11.6);
  send_input (window, "key space Down");
  g_assert_cmpfloat (classes_of (window)->priors[0], <, 0.665);
  close_window (window);
}

static void
test_zoom_pan_and_fit (void)
{
  BsWindow *window = open_example ("sea-bass-salmon");
  BsRange fitted = joint_axes (window)->x.range;
  BsPoint at = bs_axes_point (joint_axes (window), 15, 0.2);

  pointer_move (plot_of (window), at);
  send_input (window, "click --repeat 3 --delay 30 4");
  assert_near (bs_axes_data (joint_axes (window), at).x, 15, 0, 0.02);
  g_assert_cmpfloat (joint_axes (window)->x.range.low, >, fitted.low + 1);
  pointer_drag (plot_of (window), at, (BsPoint){ at.x - 100, at.y });
  assert_near (bs_axes_data (joint_axes (window), (BsPoint){ at.x - 100 }).x, 15, 0, 0.03);
  send_input (window, "key ctrl+0");
  g_assert_cmpfloat (joint_axes (window)->x.range.low, ==, fitted.low);

  pointer_click (plot_of (window), at);
  assert_near (bs_document_get_view (bs_window_get_document (window))->probe[0], 15, 0, 0.02);
  g_assert_false (bs_document_is_modified (bs_window_get_document (window)));
  close_window (window);
}

static void
test_lifted_peak_stays_in_view (void)
{
  BsWindow *window = open_example ("sea-bass-salmon");
  BsPoint peak =
      bs_handle_position (find_handle (bs_plot_view_get_canvas (plot_of (window)), "bs_edit_peak_and_prior", 0, 0));
  double top = joint_axes (window)->y.range.high;

  pointer_move (plot_of (window), peak);
  send_input (window, "mousedown 1");
  pointer_move (plot_of (window), (BsPoint){ peak.x, peak.y - 10 });
  g_assert_cmpfloat (joint_axes (window)->y.range.high, ==, top);
  pointer_move (plot_of (window), (BsPoint){ peak.x, joint_axes (window)->area.y - 50 });

  double height = classes_of (window)->priors[0] / (1.1 * sqrt (2 * G_PI));
  g_assert_cmpfloat (height, >, top);
  g_assert_cmpfloat (height, <, joint_axes (window)->y.range.high);
  send_input (window, "mouseup 1");
  close_window (window);
}

static void
test_choices_are_not_cut_short (void)
{
  BsWindow *window = open_example ("sea-bass-salmon");
  GtkWidget *family = find_control_widget (window, "choose_family", 0, 0, GTK_TYPE_DROP_DOWN);

  pointer_click (family, (BsPoint){ 10, 10 });
  wait_until (find_widget (family, GTK_TYPE_LIST_VIEW));

  GtkWidget *list = find_widget (family, GTK_TYPE_LIST_VIEW);
  guint n = 0;
  wait_until (gtk_widget_get_width (list) > 0);
  for (GtkWidget *row = gtk_widget_get_first_child (list); row; row = gtk_widget_get_next_sibling (row), n++)
    g_assert_false (pango_layout_is_ellipsized (gtk_label_get_layout (GTK_LABEL (gtk_widget_get_first_child (row)))));
  g_assert_cmpuint (n, >, 10);
  send_input (window, "mousemove_relative 0 70 sleep 0.2 click 1");
  wait_until (classes_of (window)->densities[0]->family != &bs_family_normal);
  close_window (window);
}

static gboolean
fits_across (gpointer scroller)
{
  GtkAdjustment *across = gtk_scrolled_window_get_hadjustment (scroller);

  return gtk_adjustment_get_upper (across) <= gtk_adjustment_get_page_size (across);
}

static gboolean
probe_fits (BsWindow *window)
{
  GtkWidget *bar = gtk_widget_get_next_sibling (gtk_widget_get_parent (GTK_WIDGET (plot_of (window))));

  return fits_across (gtk_widget_get_first_child (bar));
}

static void
test_small_window (void)
{
  BsWindow *window = open_example ("pass-retest-fail");
  BsView view = *bs_document_get_view (bs_window_get_document (window));

  resize_window (window, 960, 500);
  wait_until (gtk_widget_get_width (GTK_WIDGET (window)) <= 960 && probe_fits (window));
  send_input (window, "key F9");
  wait_until (!find_widget (window, GTK_TYPE_SCALE) && probe_fits (window));
  g_assert_cmpint (gtk_widget_get_width (GTK_WIDGET (plot_of (window))), >, 500);
  resize_window (window, 1024, 600);
  wait_until (gtk_widget_get_width (GTK_WIDGET (window)) > 1000);
  view.digits = 12;
  bs_document_set_view (bs_window_get_document (window), &view);
  wait_for_frame (window);
  wait_until (probe_fits (window));
  g_assert_true (fits_across (
      find_widget (gtk_widget_get_last_child (GTK_WIDGET (bs_window_get_page (window))), GTK_TYPE_SCROLLED_WINDOW)));
  send_input (window, "key F9");
  wait_until (find_widget (window, GTK_TYPE_SCALE));
  close_window (window);
}

static void
test_title_is_typed (void)
{
  BsWindow *window = open_example ("sea-bass-salmon");
  GListModel *windows = gtk_window_get_toplevels ();
  guint n = g_list_model_get_n_items (windows);

  gtk_widget_activate_action (GTK_WIDGET (window), "win.change-title", NULL);

  GtkWidget *dialog = g_list_model_get_item (windows, n);
  g_object_unref (dialog);
  wait_for_frame (dialog);
  send_input (dialog, "type '<b>A&B'");
  g_signal_emit_by_name (find_widget (dialog, GTK_TYPE_ENTRY), "activate");
  wait_until (g_list_model_get_n_items (windows) == n);
  g_assert_cmpstr (gtk_window_get_title (GTK_WINDOW (window)), ==, "• <b>A&B");
  close_window (window);
}

static void
test_handle_has_a_tooltip (void)
{
  BsWindow *window = open_example ("sea-bass-salmon");
  BsPoint peak =
      bs_handle_position (find_handle (bs_plot_view_get_canvas (plot_of (window)), "bs_edit_peak_and_prior", 1, 0));

  pointer_move (plot_of (window), (BsPoint){ peak.x - 2, peak.y });
  pointer_move (plot_of (window), peak);
  wait_until (find_widget (window, g_type_from_name ("GtkTooltipWindow")));

  GtkLabel *label = find_widget (find_widget (window, g_type_from_name ("GtkTooltipWindow")), GTK_TYPE_LABEL);
  g_assert_cmpstr (gtk_label_get_text (label), ==, "Position and prior of salmon");
  close_window (window);
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  start_application ();
  g_test_add_func ("/pointer/drags-move-the-boundary", test_drags_move_the_boundary);
  g_test_add_func ("/pointer/typed-values", test_typed_values);
  g_test_add_func ("/pointer/keys-move-handles", test_keys_move_handles);
  g_test_add_func ("/pointer/zoom-pan-and-fit", test_zoom_pan_and_fit);
  g_test_add_func ("/pointer/lifted-peak-stays-in-view", test_lifted_peak_stays_in_view);
  g_test_add_func ("/pointer/choices-are-not-cut-short", test_choices_are_not_cut_short);
  g_test_add_func ("/pointer/small-window", test_small_window);
  g_test_add_func ("/pointer/title-is-typed", test_title_is_typed);
  g_test_add_func ("/pointer/handle-has-a-tooltip", test_handle_has_a_tooltip);
  return g_test_run ();
}
