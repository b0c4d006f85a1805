/* Edits of one of a problem's densities, be it a class's or the prior. i says which, as the kind's get_density reads
 * it, and j is the index of a value, a component or a grip. */
#pragma once

#include "math/families/density.h"
#include "model/edit.h"

static inline const BsDensity *
bs_change_old_density (const BsChange *change)
{
  return change->base->kind->get_density (change->base, change->i);
}

/* Takes over `density`, which is NULL after a failure. */
gboolean bs_change_density (BsChange *change, BsDensity *density, GError **error);

gboolean bs_edit_parameter (BsChange *change, GError **error);
/* The same for an SD, given its square. */
gboolean bs_edit_sd_squared (BsChange *change, GError **error);
/* These two are for a normal or a mixture, in any number of features. */
gboolean bs_edit_add_component (BsChange *change, GError **error);
gboolean bs_edit_remove_component (BsChange *change, GError **error);
gboolean bs_edit_peak (BsChange *change, GError **error);
gboolean bs_edit_shoulder (BsChange *change, GError **error);

/* Turns the change's value from a variance into an SD. */
gboolean bs_change_from_variance (BsChange *change, GError **error);
/* Sets values[j] to the change's value. A weight or a probability is a share of set i. */
BsDensity *bs_density_with_input (const BsDensity *self, BsChange *change, GError **error);
/* A member of another family with about the same centre and spread. */
BsDensity *bs_density_with_family (const BsDensity *self, const BsFamily *family);
