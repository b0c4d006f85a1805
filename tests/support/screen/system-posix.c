#include "support/answers.h"

#include <cairo-xlib.h>
#include <gdk/x11/gdkx.h>

void
prepare_screen (void)
{
}

gulong
x_window (GdkSurface *surface)
{
  return gdk_x11_surface_get_xid (surface);
}

/* With no window manager, the window lies in the corner of the screen. */
cairo_surface_t *
show_surface (GdkSurface *surface)
{
  Display *display = gdk_x11_display_get_xdisplay (gdk_surface_get_display (surface));

  return cairo_xlib_surface_create (display, DefaultRootWindow (display),
                                    DefaultVisual (display, DefaultScreen (display)), gdk_surface_get_width (surface),
                                    gdk_surface_get_height (surface));
}

void
resize_window (gpointer window, int width, int height)
{
  gtk_window_set_default_size (window, width, height);
}

void
choose_file (const char *path)
{
  GtkFileChooser *chooser = await_window (GTK_TYPE_FILE_CHOOSER_DIALOG);

  gtk_file_chooser_set_current_name (chooser, path);
  wait_for_frame (chooser);
  gtk_dialog_response (GTK_DIALOG (chooser), GTK_RESPONSE_ACCEPT);
  wait_until (count_windows (GTK_TYPE_FILE_CHOOSER_DIALOG, NULL) == 0);
}

void
choose_file_to_open (const char *path)
{
  g_autoptr (GtkWidget) chooser = g_object_ref (await_window (GTK_TYPE_FILE_CHOOSER_DIALOG));

  send_input (chooser, "key ctrl+l");
  gtk_editable_set_text (GTK_EDITABLE (gtk_root_get_focus (GTK_ROOT (chooser))), path);
  while (gtk_widget_get_mapped (chooser))
    send_input (chooser, "key Return sleep 0.2");
}
