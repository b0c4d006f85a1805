/* The exports that need no dialog, and what they share with it. */
#pragma once

#include "app/dialogs/render.h"
#include "model/document.h"

#define BS_SLIDE_WIDTH 960
#define BS_SLIDE_HEIGHT 540
#define BS_SLIDE_SCALE 2

/* What the dialog last used, or at first a slide. */
BsExport bs_export_recall (void);
void bs_export_remember (BsExport export);
/* The scale is a PNG's resolution. Any other format keeps the size that was asked for. */
BsRender bs_export_render_new (BsDocument *document, BsExport export, BsFormat format);

/* Shows the error, or says in a document's window that the file is written. With no file, it puts the PNG on the
 * clipboard. */
void bs_export_finish (GtkWidget *window, const BsRender *render, GBytes *bytes, const GError *error);

/* Puts the figure on the clipboard, in the size and colours that the dialog last used. */
void bs_export_copy (GtkWindow *window);
/* Asks for a file, and writes the plotted curves to it as CSV. */
void bs_export_curves (GtkWindow *window);
