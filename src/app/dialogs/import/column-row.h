/* Combo rows that choose one of a table's columns. */
#pragma once

#include "io/table/table.h"

#include <adwaita.h>

/* The model is a GtkStringList. With `optional`, "None" comes before the columns. */
void bs_column_row_fill (AdwComboRow *self, const BsTable *table, gboolean optional);
/* Gives the row the same choices as another, without a second copy of them. */
void bs_column_row_share (AdwComboRow *self, AdwComboRow *other);
