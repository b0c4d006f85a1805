/* A sidebar in which each of a problem's names gets a column of a table. "changed" fires when the user picks another.
 */
#pragma once

#include "app/dialogs/import/table-dialog.h"
#include "io/import/batch.h"

#define BS_TYPE_COLUMN_CHOOSER (bs_column_chooser_get_type ())
G_DECLARE_FINAL_TYPE (BsColumnChooser, bs_column_chooser, BS, COLUMN_CHOOSER, GtkBox)

/* For the problem's features and factors and, `with_classes`, for its classes. */
BsColumnChooser *bs_column_chooser_new (const BsProblem *problem, gboolean with_classes);
/* Offers the table's columns, and chooses those that the names find. */
void bs_column_chooser_set_table (BsColumnChooser *self, BsTable *table);
/* Gives the chosen columns, and marks them in the preview. Returns the first name that has none, or NULL. */
const char *bs_column_chooser_read (BsColumnChooser *self, BsPreview *preview, BsBatchColumns *columns);
