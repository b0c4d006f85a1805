/* The widgets of one control of a form. */
#pragma once

#include "model/document.h"
#include "model/form.h"

#include <gtk/gtk.h>

#define BS_TYPE_CONTROL_VIEW (bs_control_view_get_type ())
G_DECLARE_FINAL_TYPE (BsControlView, bs_control_view, BS, CONTROL_VIEW, GtkBox)

/* The control's type, edit, icon, `bare` and `playable` are fixed from here on. */
GtkWidget *bs_control_view_new (BsDocument *document, const BsControl *control);
void bs_control_view_show (BsControlView *self, const BsControl *control);
const BsEdit *bs_control_view_get_edit (BsControlView *self);
