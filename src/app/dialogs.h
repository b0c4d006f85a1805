/* The stock dialogs. Later GTK and libadwaita deprecate the ones that Debian 12 has, so they are all in one file. */
#pragma once

#include <gtk/gtk.h>

typedef enum
{
  BS_FILES_DOCUMENTS = 1,
  BS_FILES_TABLES = 2,
  BS_FILES_OTHER = 4,
} BsFileTypes;

/* Called only when a file was chosen and `parent` still exists. */
typedef void (*BsFileFunc) (GtkWindow *parent, GFile *file, gpointer data);

void bs_dialog_open (GtkWindow *parent, const char *title, BsFileTypes types, BsFileFunc chosen, gpointer data);
void bs_dialog_save (GtkWindow *parent, const char *title, const char *name, BsFileFunc chosen, gpointer data);
/* Both texts are plain. */
void bs_dialog_error (GtkWindow *parent, const char *heading, const char *message);
