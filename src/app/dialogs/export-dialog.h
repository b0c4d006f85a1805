/* Publishing a window's figure. */
#pragma once

#include <gtk/gtk.h>

void bs_export_dialog_show (GtkWindow *parent);
/* Puts the figure on the clipboard, in the size and colours that the dialog last used. */
void bs_export_copy (GtkWindow *window);
/* Asks for a file, and writes the plotted curves to it as CSV. */
void bs_export_curves (GtkWindow *window);
