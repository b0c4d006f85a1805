/* What the tests of windows need that differs by system. Wine too shows its windows on an X server. */
#pragma once

#include <gtk/gtk.h>

/* Before GTK starts. */
void prepare_screen (void);
/* The X server's name for a surface. */
gulong x_window (GdkSurface *surface);
/* What the screen shows of it. */
cairo_surface_t *show_surface (GdkSurface *surface);
/* Of a window that is shown. */
void resize_window (gpointer window, int width, int height);

/* Each types a path into the file chooser, which is the system's own on Windows, and waits until that has closed. */
void choose_file (const char *path);
void choose_file_to_open (const char *path);
