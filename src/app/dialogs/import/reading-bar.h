/* Shows how a table was read, and lets that be changed. "changed" fires when the user changes an option. */
#pragma once

#include "io/table/table.h"

#include <gtk/gtk.h>

#define BS_TYPE_READING_BAR (bs_reading_bar_get_type ())
G_DECLARE_FINAL_TYPE (BsReadingBar, bs_reading_bar, BS, READING_BAR, GtkBox)

/* Its texts last until the next change. */
BsTableOptions bs_reading_bar_get_options (BsReadingBar *self);
/* Shows what the reader made of the options that were left to it. */
void bs_reading_bar_show_layout (BsReadingBar *self, const BsTableLayout *layout);
/* Offers a workbook's sheets in place of what only a text has. */
void bs_reading_bar_show_sheets (BsReadingBar *self, const char *const *names, guint chosen);
/* Starts from what was said of an earlier table. */
void bs_reading_bar_set_conventions (BsReadingBar *self, const BsConventions *conventions);
/* Appends to `box` a button for each way to follow the remedy, if it is one of the bar's. */
void bs_reading_bar_offer_answers (BsReadingBar *self, BsRemedy remedy, GtkBox *box);
