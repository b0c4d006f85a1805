#include "support/window.h"

#include "io/examples.h"
#include "support/system.h"
#include "widgets/control-view.h"

static BsApplication *application;

#ifdef __SANITIZE_ADDRESS__
#include <sanitizer/lsan_interface.h>

/* GLib drops its first table of quarks on purpose when that grows. No suppression can single it out, so the leak check
 * passes over what libraries allocate as they are loaded. */
__attribute__ ((section (".preinit_array"), used)) static void (*const before_libraries) (void) = __lsan_disable;

__attribute__ ((constructor)) static void
after_libraries (void)
{
  __lsan_enable ();
}
#endif

BsApplication *
start_application (void)
{
  prepare_screen ();
  application = bs_application_new ();
  g_assert_true (g_application_register (G_APPLICATION (application), NULL, NULL));
  g_object_set (gtk_settings_get_default (), "gtk-enable-animations", FALSE, NULL);
  return application;
}

void
spin (gint64 deadline, const char *condition)
{
  if (g_get_monotonic_time () > deadline)
    g_error ("waited in vain for %s", condition);
  if (!g_main_context_iteration (NULL, FALSE))
    g_usleep (1000);
}

static void
count_frame (int *frames)
{
  (*frames)++;
}

void
wait_for_frame (gpointer window)
{
  GtkWidget *root = GTK_WIDGET (gtk_widget_get_root (window));
  int frames = 0;

  wait_until (gtk_widget_get_mapped (root));

  g_autoptr (GdkFrameClock) clock = g_object_ref (gtk_widget_get_frame_clock (root));
  gulong handler = g_signal_connect_swapped (clock, "after-paint", G_CALLBACK (count_frame), &frames);
  g_object_ref (root);
  gdk_display_sync (gtk_widget_get_display (root));
  for (int wanted = 1; wanted <= 2 && gtk_widget_get_mapped (root); wanted++)
    {
      gdk_frame_clock_request_phase (clock, GDK_FRAME_CLOCK_PHASE_AFTER_PAINT);
      wait_until (frames >= wanted || !gtk_widget_get_mapped (root));
    }
  if (g_signal_handler_is_connected (clock, handler))
    g_signal_handler_disconnect (clock, handler);
  g_object_unref (root);
}

BsWindow *
open_example (const char *name)
{
  BsView view;
  g_autoptr (BsProblem) problem = bs_example_load (name, &view, NULL);
  GtkWindow *window = bs_application_show (application, problem, &view);

  wait_for_frame (window);
  return BS_WINDOW (window);
}

void
close_window (gpointer window)
{
  g_object_add_weak_pointer (window, &window);
  gtk_window_destroy (window);
  wait_until (window == NULL);
}

static gpointer
search (GtkWidget *widget, const BsEdit *edit, GType type)
{
  gpointer found = NULL;

  if (!gtk_widget_get_mapped (widget))
    return NULL;
  if (edit && BS_IS_CONTROL_VIEW (widget))
    {
      const BsEdit *own = bs_control_view_get_edit (BS_CONTROL_VIEW (widget));

      return g_strcmp0 (own->key, edit->key) == 0 && own->i == edit->i && own->j == edit->j
                 ? search (widget, NULL, type)
                 : NULL;
    }
  if (!edit && G_TYPE_CHECK_INSTANCE_TYPE (widget, type))
    return widget;
  for (GtkWidget *child = gtk_widget_get_first_child (widget); child && !found;
       child = gtk_widget_get_next_sibling (child))
    found = search (child, edit, type);
  return found;
}

gpointer
find_widget (gpointer root, GType type)
{
  return search (root, NULL, type);
}

gpointer
find_control_widget (gpointer root, const char *key, int i, int j, GType type)
{
  return search (root, &(BsEdit){ key, NULL, i, j }, type);
}

static gulong
window_of (gpointer widget)
{
  return x_window (gtk_native_get_surface (gtk_widget_get_native (widget)));
}

static void
xdotool (gpointer widget, const char *words)
{
  g_autofree char *command = g_strconcat ("xdotool ", words, NULL), *out = NULL, *err = NULL;

  if (run_shell (command, &out, &err) != 0)
    g_error ("%s: %s", command, err);
  wait_for_frame (widget);
}

void
send_input (gpointer widget, const char *words)
{
  g_autofree char *focused = g_strdup_printf ("windowfocus --sync %lu %s", window_of (widget), words);

  xdotool (widget, focused);
}

void
pointer_move (gpointer widget, BsPoint to)
{
  GtkNative *native = gtk_widget_get_native (widget);
  graphene_point_t point;
  double x, y;

  g_assert_true (gtk_widget_compute_point (widget, GTK_WIDGET (native),
                                           &GRAPHENE_POINT_INIT ((float) to.x, (float) to.y), &point));
  gtk_native_get_surface_transform (native, &x, &y);

  g_autofree char *words = g_strdup_printf ("mousemove --window %lu %ld %ld", window_of (widget), lround (point.x + x),
                                            lround (point.y + y));
  xdotool (widget, words);
}

void
pointer_click (gpointer widget, BsPoint at)
{
  pointer_move (widget, at);
  xdotool (widget, "click 1");
}

void
pointer_drag (gpointer widget, BsPoint from, BsPoint to)
{
  pointer_move (widget, from);
  xdotool (widget, "mousedown 1");
  pointer_move (widget, (BsPoint){ (from.x + to.x) / 2, (from.y + to.y) / 2 });
  pointer_move (widget, to);
  xdotool (widget, "mouseup 1");
}
