/* The dialog that makes a problem from a table. */
#pragma once

#include "app/import/import.h"
#include "app/import/table-dialog.h"

#define BS_TYPE_IMPORT_DIALOG (bs_import_dialog_get_type ())
G_DECLARE_FINAL_TYPE (BsImportDialog, bs_import_dialog, BS, IMPORT_DIALOG, BsTableDialog)

BsTableDialog *bs_import_dialog_new (BsImportFunc done);
