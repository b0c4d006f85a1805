/* Keeps a box of widgets in step with a form. Widgets whose controls are still there stay, with their focus and drags.
 */
#pragma once

#include "model/document.h"
#include "model/form.h"

#include <gtk/gtk.h>

void bs_form_view_show (GtkBox *box, BsDocument *document, const BsForm *form);
