#include "support/window.h"

#include <cairo-win32.h>
#include <gdk/win32/gdkwin32.h>

#define DIALOG_CLASS "#32770"

void
prepare_screen (void)
{
  /* GTK warns of much that wine lacks, such as its monitor's name. */
  g_log_set_always_fatal (G_LOG_FATAL_MASK | G_LOG_LEVEL_CRITICAL);
  /* As g_application_run would. The file chooser's thread otherwise runs its callback itself. */
  g_main_context_acquire (NULL);
}

gulong
x_window (GdkSurface *surface)
{
  return GPOINTER_TO_SIZE (GetPropA (gdk_win32_surface_get_handle (surface), "__wine_x11_whole_window"));
}

cairo_surface_t *
show_surface (GdkSurface *surface)
{
  int width = gdk_surface_get_width (surface), height = gdk_surface_get_height (surface);
  cairo_surface_t *copy = cairo_win32_surface_create_with_dib (CAIRO_FORMAT_RGB24, width, height);
  HWND window = gdk_win32_surface_get_handle (surface);
  HDC shown = GetDC (window);

  BitBlt (cairo_win32_surface_get_dc (copy), 0, 0, width, height, shown, 0, 0, SRCCOPY);
  ReleaseDC (window, shown);
  cairo_surface_mark_dirty (copy);
  return copy;
}

/* GDK takes up a new default size only once Windows has told it of a change. */
void
resize_window (gpointer window, int width, int height)
{
  GdkSurface *surface = gtk_native_get_surface (window);

  gtk_window_set_default_size (window, width, height);
  SetWindowPos (gdk_win32_surface_get_handle (surface), NULL, 0, 0,
                width + gdk_surface_get_width (surface) - gtk_widget_get_width (window),
                height + gdk_surface_get_height (surface) - gtk_widget_get_height (window), SWP_NOMOVE | SWP_NOZORDER);
}

static gboolean
on_response (GSignalInvocationHint *hint, guint n_values, const GValue *values, gpointer answered)
{
  *(gboolean *) answered = TRUE;
  return G_SOURCE_REMOVE;
}

void
choose_file (const char *path)
{
  g_autofree wchar_t *wide = g_utf8_to_utf16 (path, -1, NULL, NULL, NULL);
  gboolean answered = FALSE;

  wait_until (IsWindowVisible (FindWindowA (DIALOG_CLASS, NULL)));

  HWND chooser = FindWindowA (DIALOG_CLASS, NULL);
  g_assert_true (SetWindowTextW (FindWindowExA (chooser, NULL, "Edit", NULL), wide));
  g_signal_add_emission_hook (g_signal_lookup ("response", GTK_TYPE_NATIVE_DIALOG), 0, on_response, &answered, NULL);
  PostMessageW (chooser, WM_COMMAND, IDOK, 0);
  wait_until (answered);
}

void
choose_file_to_open (const char *path)
{
  choose_file (path);
}
