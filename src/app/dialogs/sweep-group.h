/* The export dialog's choice of a slider to sweep, and of how far. It emits "changed". */
#pragma once

#include "model/sliders.h"

#include <adwaita.h>

#define BS_TYPE_SWEEP_GROUP (bs_sweep_group_get_type ())
G_DECLARE_FINAL_TYPE (BsSweepGroup, bs_sweep_group, BS, SWEEP_GROUP, AdwPreferencesGroup)

/* Offers the scene's sliders. */
void bs_sweep_group_set_scene (BsSweepGroup *self, const BsScene *scene);
/* Its name lasts as long as the group. Fails if an end cannot be read, or is not a value of the slider. */
gboolean bs_sweep_group_get (BsSweepGroup *self, const BsScene *scene, BsSweep *sweep, GError **error);
