/* Help: the README and docs/, compiled into the program, in a window of their own. */
#pragma once

#include "model/problem.h"

#include <gtk/gtk.h>

/* Opens at the page about this kind of problem. Returns the window, of which `parent` has one. */
GtkWindow *bs_manual_show (GtkWindow *parent, const BsProblem *problem);
