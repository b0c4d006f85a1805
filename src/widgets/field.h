/* An entry for one value. Enter, or leaving it, applies what was typed. A refused value stays there, marked.
 * "accepted" fires after an Enter that leaves it unmarked. */
#pragma once

#include <gtk/gtk.h>

#define BS_TYPE_FIELD (bs_field_get_type ())
G_DECLARE_FINAL_TYPE (BsField, bs_field, BS, FIELD, GtkEntry)

typedef gboolean (*BsFieldFunc) (const char *text, gpointer data, GError **error);

GtkWidget *bs_field_new (BsFieldFunc apply, gpointer data);
/* `exact` is shown while the field has the focus, so that it can be copied. It waits for any typing to end. */
void bs_field_set_value (BsField *self, const char *shown, const char *exact);
/* The same, with attributes for `shown`, which may be NULL. */
void bs_field_set_rich_value (BsField *self, const char *shown, PangoAttrList *attributes, const char *exact);
/* Makes it apply even a text that is the same as its value. */
void bs_field_apply_unchanged (BsField *self);
/* Tries a refused value again, without a message. */
void bs_field_retry (GtkWidget *field);
/* Applies what has been typed into the field in focus, if that is inside the widget. FALSE if it is newly refused. */
gboolean bs_field_apply_typed (gpointer ancestor);
