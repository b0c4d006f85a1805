/* Tables in the window: importing one, and classifying one. */
#pragma once

#include "app/window.h"

/* Called with the new problem, which it does not own, when an import ends well. */
typedef void (*BsImportFunc) (BsWindow *parent, const BsProblem *problem, const BsView *view);

/* Opens the import dialog on a file or, when `file` is NULL, on pasted text. */
void bs_import_open (BsWindow *parent, GFile *file, GBytes *pasted, BsImportFunc done);
/* Adds "win.classify". */
void bs_import_add_actions (BsWindow *window);
