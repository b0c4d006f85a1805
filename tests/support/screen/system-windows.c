#include "support/window.h"

#include <cairo-win32.h>
#include <gdk/win32/gdkwin32.h>

#define DIALOG_CLASS "#32770"

/* GTK warns that wine does not know its monitor's name, and cannot find a folder by its URI. */
static GLogWriterOutput
write_log (GLogLevelFlags level, const GLogField *fields, gsize n_fields, gpointer data)
{
  for (gsize i = 0; i < n_fields; i++)
    if (g_str_equal (fields[i].key, "MESSAGE")
        && g_regex_match_simple ("get device node property|create shell item", fields[i].value, 0, 0))
      return G_LOG_WRITER_HANDLED;
  return g_log_writer_default (level, fields, n_fields, data);
}

void
prepare_screen (void)
{
  g_log_set_writer_func (write_log, NULL, NULL);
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

void
resize_window (gpointer window, int width, int height)
{
  GdkSurface *surface = gtk_native_get_surface (window);

  SetWindowPos (gdk_win32_surface_get_handle (surface), NULL, 0, 0,
                width + gdk_surface_get_width (surface) - gtk_widget_get_width (window),
                height + gdk_surface_get_height (surface) - gtk_widget_get_height (window), SWP_NOMOVE | SWP_NOZORDER);
}

void
choose_file (const char *path)
{
  g_autofree wchar_t *wide = g_utf8_to_utf16 (path, -1, NULL, NULL, NULL);

  wait_until (IsWindowVisible (FindWindowA (DIALOG_CLASS, NULL)));

  HWND chooser = FindWindowA (DIALOG_CLASS, NULL);
  g_assert_true (SetWindowTextW (FindWindowExA (chooser, NULL, "Edit", NULL), wide));
  PostMessageW (chooser, WM_COMMAND, IDOK, 0);
  wait_until (!IsWindow (chooser));
}

void
choose_file_to_open (const char *path)
{
  choose_file (path);
}
