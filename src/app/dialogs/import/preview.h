/* The first rows of a table. "column-clicked" gives a column's index. Put it in a scrolled window that always has both
 * scrollbars: it learns its extent while it is allocated, which is too late for one to appear. */
#pragma once

#include "io/table/table.h"

#include <gtk/gtk.h>

#define BS_TYPE_PREVIEW (bs_preview_get_type ())
G_DECLARE_FINAL_TYPE (BsPreview, bs_preview, BS, PREVIEW, GtkWidget)

/* Clears the marks. */
void bs_preview_set_table (BsPreview *self, BsTable *table);
/* Shows these rows, a list of BsAside or NULL, as left out. */
void bs_preview_set_left_out (BsPreview *self, const GPtrArray *left_out);
void bs_preview_clear_marks (BsPreview *self);
/* Tints a column in a colour of the palette, and writes `role`, a static string, under its name. */
void bs_preview_mark (BsPreview *self, guint column, const char *role, int colour);
/* Scrolls no further than it takes to show the column. */
void bs_preview_reveal (BsPreview *self, guint column);
