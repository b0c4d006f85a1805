/* A slider that turns a drag, a run of key presses or a play-through into one edit of the document. */
#pragma once

#include "model/document.h"
#include "model/form.h"

#include <gtk/gtk.h>

#define BS_TYPE_SLIDER (bs_slider_get_type ())
G_DECLARE_FINAL_TYPE (BsSlider, bs_slider, BS, SLIDER, GtkScale)

GtkWidget *bs_slider_new (BsDocument *document);
void bs_slider_show (BsSlider *self, const BsControl *control);
/* A button that plays the slider through to its end. */
GtkWidget *bs_slider_new_play_button (BsSlider *self);
