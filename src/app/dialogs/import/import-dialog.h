/* The dialog that makes a problem from a table. */
#pragma once

#include "app/dialogs/import/table-dialog.h"
#include "model/problem.h"

#define BS_TYPE_IMPORT_DIALOG (bs_import_dialog_get_type ())
G_DECLARE_FINAL_TYPE (BsImportDialog, bs_import_dialog, BS, IMPORT_DIALOG, BsTableDialog)

/* Called when an import ends well, with the new problem and the table's file, which is NULL for pasted text. */
typedef void (*BsImportFunc) (GtkWindow *parent, const BsProblem *problem, const BsView *view, GFile *table);

/* Opens the dialog on a file or, when `file` is NULL, on pasted text. */
void bs_import_dialog_open (GtkWindow *parent, GFile *file, GBytes *pasted, BsImportFunc done);
