/* The gallery of examples. */
#pragma once

#include <gtk/gtk.h>

typedef void (*BsExampleFunc) (GtkWindow *parent, const char *name);

void bs_gallery_show (GtkWindow *parent, BsExampleFunc chosen);
