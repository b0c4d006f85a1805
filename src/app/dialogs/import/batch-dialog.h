/* The dialog that takes labelled rows with a decision problem's columns into its document, as one step of the history.
 */
#pragma once

#include "app/dialogs/import/table-dialog.h"

#define BS_TYPE_BATCH_DIALOG (bs_batch_dialog_get_type ())
G_DECLARE_FINAL_TYPE (BsBatchDialog, bs_batch_dialog, BS, BATCH_DIALOG, BsTableDialog)

/* Each asks for a table and opens the dialog on it: for rows to test the rule on, or to fit in place of the old. */
void bs_batch_dialog_choose_tests (GtkWindow *window);
void bs_batch_dialog_choose_replacement (GtkWindow *window);
