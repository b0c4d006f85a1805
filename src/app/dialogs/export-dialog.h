/* Publishing a window's figure. */
#pragma once

#include <gtk/gtk.h>

void bs_export_dialog_show (GtkWindow *parent);
