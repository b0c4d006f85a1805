/* The application: it starts GTK and opens windows. */
#pragma once

#include "model/problem.h"

#include <adwaita.h>

#define BS_TYPE_APPLICATION (bs_application_get_type ())
G_DECLARE_FINAL_TYPE (BsApplication, bs_application, BS, APPLICATION, AdwApplication)

/* Call it before GTK starts, since it chooses the renderer. */
BsApplication *bs_application_new (void);

/* Opens a new window on a problem that has no file. A NULL view is the kind's default. */
GtkWindow *bs_application_show (BsApplication *self, const BsProblem *problem, const BsView *view);

/* The menu beside each window's Open button, with the recent files. */
GMenuModel *bs_application_get_open_menu (BsApplication *self);
/* Puts a file first among the recent ones, or takes it off the list. */
void bs_application_set_recent (BsApplication *self, GFile *file, gboolean listed);
