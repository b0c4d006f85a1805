/* The keys. One table both binds and lists them. */
#pragma once

#include <gtk/gtk.h>

void bs_shortcuts_install (GtkApplication *application);
/* The keys that a window takes only when the widget in focus has no use for them. */
void bs_shortcuts_add_to_window (GtkWidget *window);
void bs_shortcuts_show (GtkWindow *parent);
