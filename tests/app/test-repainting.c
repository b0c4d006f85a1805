/* A frame repaints only what changed, and must leave on the screen what a full repaint would. */
#include "model/decision/decision.h"
#include "support/drive.h"
#include "support/window.h"

/* Cairo shades the edge of a line a little differently when it is given only a part of it. */
#define EDGE_LEVELS 72
#define HINT_HEIGHT 40 /* The hint for the keys lies over the bottom of the plot. */

typedef cairo_surface_t Image;
G_DEFINE_AUTOPTR_CLEANUP_FUNC (Image, cairo_surface_destroy)

static BsPlotView *
plot_of (BsWindow *window)
{
  return bs_page_get_plot (bs_window_get_page (window));
}

/* What the screen shows of the widget. */
static Image *
capture (gpointer widget)
{
  GtkNative *native = gtk_widget_get_native (widget);
  g_autoptr (Image) screen = show_surface (gtk_native_get_surface (native));
  Image *image =
      cairo_image_surface_create (CAIRO_FORMAT_RGB24, gtk_widget_get_width (widget), gtk_widget_get_height (widget));
  cairo_t *cr = cairo_create (image);
  double x, y;

  gtk_native_get_surface_transform (native, &x, &y);
  gtk_widget_translate_coordinates (widget, GTK_WIDGET (native), x, y, &x, &y);
  cairo_set_source_surface (cr, screen, -x, -y);
  cairo_paint (cr);
  cairo_destroy (cr);
  return image;
}

static void
assert_same (const char *step, Image *a, Image *b, int rows, int levels)
{
  const guint32 *first = (const guint32 *) cairo_image_surface_get_data (a);
  const guint32 *second = (const guint32 *) cairo_image_surface_get_data (b);
  int width = cairo_image_surface_get_width (a);

  for (int i = 0; i < rows * width; i++)
    for (int shift = 0; shift < 24; shift += 8)
      if (abs ((int) (first[i] >> shift & 0xff) - (int) (second[i] >> shift & 0xff)) > levels)
        g_error ("after %s, the pixel at %d, %d is %06x and not %06x", step, i % width, i / width, first[i] & 0xffffff,
                 second[i] & 0xffffff);
}

static void
flip_theme (BsWindow *window)
{
  AdwStyleManager *manager = adw_style_manager_get_default ();

  adw_style_manager_set_color_scheme (manager, adw_style_manager_get_dark (manager) ? ADW_COLOR_SCHEME_FORCE_LIGHT
                                                                                    : ADW_COLOR_SCHEME_FORCE_DARK);
  wait_for_frame (window);
}

/* The plot's marks painted in one piece, without tiles. */
static Image *
paint_whole (BsPlotView *plot)
{
  BsCanvas canvas = *bs_plot_view_get_canvas (plot);
  Image *image = cairo_image_surface_create (CAIRO_FORMAT_RGB24, gtk_widget_get_width (GTK_WIDGET (plot)),
                                             gtk_widget_get_height (GTK_WIDGET (plot)));
  cairo_t *cr = cairo_create (image);

  canvas.style.transparent = FALSE;
  bs_paint (&canvas, cr);
  cairo_destroy (cr);
  return image;
}

/* A change of theme and back makes every node anew, and repaints every pixel. */
static void
assert_repainted (BsWindow *window, const char *step)
{
  settle (bs_window_get_document (window));
  wait_for_frame (window);

  g_autoptr (Image) shown = capture (window);
  flip_theme (window);
  flip_theme (window);

  g_autoptr (Image) repainted = capture (window);
  assert_same (step, shown, repainted, cairo_image_surface_get_height (shown), 0);
}

/* For when the zoom bar is not over the plot. */
static void
assert_tiles_join (BsWindow *window, const char *step)
{
  g_autoptr (Image) shown = capture (plot_of (window)), whole = paint_whole (plot_of (window));

  assert_same (step, shown, whole, cairo_image_surface_get_height (shown) - HINT_HEIGHT, EDGE_LEVELS);
}

/* There and partly back, and checked while the button is still down too. */
static void
drag (BsWindow *window, gpointer widget, BsPoint from, BsPoint by, const char *step)
{
  const double shares[] = { 0.3, 0.35, 1, 0.6 };
  g_autofree char *before = document_to_text (bs_window_get_document (window));

  pointer_move (widget, from);
  send_input (widget, "mousedown 1");
  for (guint i = 0; i < G_N_ELEMENTS (shares); i++)
    pointer_move (widget, (BsPoint){ from.x + shares[i] * by.x, from.y + shares[i] * by.y });
  assert_repainted (window, step);
  pointer_move (widget, (BsPoint){ from.x + by.x / 2, from.y + by.y / 2 });
  send_input (widget, "mouseup 1");
  /* The zoom bar comes back with the next motion. */
  pointer_move (widget, from);
  assert_repainted (window, step);

  g_autofree char *after = document_to_text (bs_window_get_document (window));
  g_assert_cmpstr (after, !=, before);
}

typedef struct
{
  const char *example, *handle;
  int i;
  const char *shading;
} Case;

static BsPoint
place_of (BsPlotView *plot, const Case *which)
{
  return bs_handle_position (find_handle (bs_plot_view_get_canvas (plot), which->handle, which->i, 0));
}

static void
test_repainting (gconstpointer data)
{
  const Case *which = data;
  BsWindow *window = open_example (which->example);
  BsPlotView *plot = plot_of (window);
  GtkWidget *slider = find_widget (window, GTK_TYPE_SCALE);
  int start, end;

  /* A tooltip would cover the window at a time of its own. */
  gtk_widget_set_has_tooltip (GTK_WIDGET (plot), FALSE);
  if (which->shading)
    choose (bs_window_get_document (window), "bs_edit_option", BS_OPTION_SHADING, which->shading);
  gtk_range_get_slider_range (GTK_RANGE (slider), &start, &end);
  drag (window, slider, (BsPoint){ (start + end) / 2.0, gtk_widget_get_height (slider) / 2.0 }, (BsPoint){ -24, 0 },
        "a slider's drag");
  assert_tiles_join (window, "a slider's drag");
  flip_theme (window);
  assert_tiles_join (window, "a change of theme");

  pointer_move (plot, place_of (plot, which));
  assert_repainted (window, "hovering");
  drag (window, plot, place_of (plot, which), (BsPoint){ -70, 30 }, "a handle's drag");
  pointer_move (plot, place_of (plot, which));
  gtk_window_set_focus_visible (GTK_WINDOW (window), TRUE);
  wait_for_frame (window);
  g_assert_nonnull (bs_plot_view_get_canvas (plot)->focused.apply);
  assert_repainted (window, "a change of focus");

  int width = gtk_widget_get_width (GTK_WIDGET (plot));
  gtk_window_set_focus_visible (GTK_WINDOW (window), FALSE);
  pointer_move (window, (BsPoint){ 0, 0 });
  resize_window (window, 1111, 777);
  wait_until (gtk_widget_get_width (GTK_WIDGET (plot)) != width);
  assert_repainted (window, "a resize");
  assert_tiles_join (window, "a resize");
  close_window (window);
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  start_application ();
  g_object_set (gtk_settings_get_default (), "gtk-cursor-blink", FALSE, "gtk-overlay-scrolling", FALSE, NULL);
  g_test_add_data_func ("/repainting/line", &(Case){ "sea-bass-salmon", "bs_edit_peak_and_prior", 1 }, test_repainting);
  g_test_add_data_func ("/repainting/plane", &(Case){ "two-features", "bs_edit_centre", 1 }, test_repainting);
  g_test_add_data_func ("/repainting/shaded-plane", &(Case){ "two-features", "bs_edit_centre", 1, "Posterior" },
                        test_repainting);
  g_test_add_data_func ("/repainting/estimation", &(Case){ "coin", "bs_edit_peak", 0 }, test_repainting);
  return g_test_run ();
}
