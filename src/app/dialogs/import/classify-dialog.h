/* The dialog that uses a decision problem's rule on a table. It asks where to write as soon as it has the result. */
#pragma once

#include "app/dialogs/import/table-dialog.h"

#define BS_TYPE_CLASSIFY_DIALOG (bs_classify_dialog_get_type ())
G_DECLARE_FINAL_TYPE (BsClassifyDialog, bs_classify_dialog, BS, CLASSIFY_DIALOG, BsTableDialog)

/* Asks for a table, and opens the dialog on it with the document's decision problem. */
void bs_classify_dialog_choose_table (GtkWindow *window);
