/* A lesson's steps as thumbnails, with the caption of the one on show. It works through the window's actions. */
#pragma once

#include "model/document.h"

#include <gtk/gtk.h>

#define BS_TYPE_STEP_STRIP (bs_step_strip_get_type ())
G_DECLARE_FINAL_TYPE (BsStepStrip, bs_step_strip, BS, STEP_STRIP, GtkBox)

GtkWidget *bs_step_strip_new (BsDocument *document);
