/* Edits the title and the description of the window's document. */
#pragma once

#include <gtk/gtk.h>

void bs_title_dialog_show (GtkWindow *parent);
