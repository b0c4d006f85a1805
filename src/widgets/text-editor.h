/* The popover in which a label or a note is retyped. */
#pragma once

#include "model/document.h"
#include "plot/handles.h"

#include <gtk/gtk.h>

#define BS_TYPE_TEXT_EDITOR (bs_text_editor_get_type ())
G_DECLARE_FINAL_TYPE (BsTextEditor, bs_text_editor, BS, TEXT_EDITOR, GtkPopover)

/* For what a text's handle belongs to. It closes when that is hidden or gone. */
GtkWidget *bs_text_editor_new (BsDocument *document, const BsHandle *handle);
