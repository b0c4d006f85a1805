/* The controls with which the user changes a figure. Where there is a canvas, they are for what it last showed. */
#pragma once

#include "model/retouch.h"
#include "plot/canvas.h"

/* The window's action that adds a note, given its shape. */
#define BS_ADD_NOTE_ACTION "plot.add-note"

const char *bs_note_shape_label (BsNoteShape shape);

/* A card with a button for each layer that the figure has. */
void bs_figure_form_add_layers (BsForm *form, const BsRetouch *figure, const BsCanvas *canvas);
BsForm *bs_figure_form_new (const BsProblem *problem, const BsCanvas *canvas);
/* `own` is the label's own words. */
BsForm *bs_label_form_new (const BsRetouch *figure, GQuark id, GQuark own, gboolean can_lead);
BsForm *bs_note_form_new (const BsRetouch *figure, guint index);
