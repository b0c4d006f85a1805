/* Publishing a window's figure. */
#pragma once

#include "app/window.h"

void bs_export_dialog_show (BsWindow *parent);
/* Puts the figure on the clipboard, in the size and colours that the dialog last used. */
void bs_export_copy (BsWindow *window);
/* Asks for a file, and writes the plotted curves to it as CSV. */
void bs_export_curves (BsWindow *window);
