/* The dialog for another table with a decision problem's columns. */
#pragma once

#include "app/dialogs/import/table-dialog.h"

#define BS_TYPE_BATCH_DIALOG (bs_batch_dialog_get_type ())
G_DECLARE_FINAL_TYPE (BsBatchDialog, bs_batch_dialog, BS, BATCH_DIALOG, BsTableDialog)

/* Each asks for a table and opens the dialog on it. This one asks where to write as soon as the rows are classified. */
void bs_batch_dialog_choose_unlabelled (GtkWindow *window);
/* These take labelled rows into the document, as one step of the history: to test the rule on, or to fit afresh. */
void bs_batch_dialog_choose_tests (GtkWindow *window);
void bs_batch_dialog_choose_replacement (GtkWindow *window);
