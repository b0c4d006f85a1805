/* The sidebar's numbers by name, such as "salmon.prior", and the values that one takes in a sweep. */
#pragma once

#include "model/form.h"

typedef struct
{
  const char *name; /* NULL for no sweep. */
  double from, to;
  gboolean with_own; /* It stops at the slider's own value too, if that lies on the way. */
} BsSweep;

/* In a form of sliders. The error lists the names. */
const BsControl *bs_slider_find (const BsForm *sliders, const char *name, GError **error);
/* The scene's problem and view as they are once the value has been typed into the slider. */
BsProblem *bs_slider_set (const BsScene *scene, const char *name, double value, BsView *view, GError **error);

/* Whether its ends differ, and the scene can take each. */
gboolean bs_sweep_check (const BsSweep *self, const BsScene *scene, GError **error);
/* Both ends, and up to about 50 short numbers between them, evenly spaced on the slider's scale. */
GArray *bs_sweep_values (const BsSweep *self, const BsControl *slider);
