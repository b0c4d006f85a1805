/* Lets the picture glide from one step of a lesson to the next. */
#pragma once

#include "model/document.h"
#include "model/glide.h"

#include <gtk/gtk.h>

typedef struct
{
  BsSolution *shown; /* In the last frame, with `view`. */
  BsView view;
  BsGlide *glide; /* NULL at rest. */
  gint64 start;
} BsGlider;

/* What the widget is to show in this frame: the document or, in a glide, a passing one. */
BsDocument *bs_glider_advance (BsGlider *self, BsDocument *document, GtkWidget *widget);
/* Forgets the last frame. */
void bs_glider_clear (BsGlider *self);
