/* A row that opens a searchable list of names to tick. "changed" fires when the user changes what is ticked. */
#pragma once

#include <adwaita.h>

#define BS_TYPE_CHECK_ROW (bs_check_row_get_type ())
G_DECLARE_FINAL_TYPE (BsCheckRow, bs_check_row, BS, CHECK_ROW, AdwActionRow)

typedef enum
{
  BS_ITEM_USUAL,  /* "All" ticks it. */
  BS_ITEM_ODD,    /* It can be ticked by itself. */
  BS_ITEM_BARRED, /* It cannot be ticked. */
} BsItemFit;

typedef BsItemFit (*BsItemFitFunc) (guint item, gpointer data);

/* Unticks everything. No more than `limit` can be ticked. Without `fit`, every item is usual. */
void bs_check_row_set_items (BsCheckRow *self, GtkStringList *names, guint limit, BsItemFitFunc fit, gpointer data);
void bs_check_row_set_ticked (BsCheckRow *self, const guint *items, guint n_items);
/* Of guint, in the order in which they were ticked. */
const GArray *bs_check_row_get_ticked (BsCheckRow *self);
/* Does what a click on the item does. */
void bs_check_row_toggle (BsCheckRow *self, guint item);
