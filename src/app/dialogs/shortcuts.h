/* The keys. One table both binds and lists them. */
#pragma once

#include <gtk/gtk.h>

void bs_shortcuts_install (GtkApplication *application);
/* Adds the keys that apply only when the widget in focus has no use for them. */
void bs_shortcuts_add_yielding (GtkWidget *widget);
void bs_shortcuts_show (GtkWindow *parent);
