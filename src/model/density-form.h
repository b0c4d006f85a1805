/* The sliders of a one-feature density, made from its family's description. */
#pragma once

#include "math/families/density.h"
#include "model/form.h"

/* The edits behind the controls. Each gets the caller's `i`, and a `j` to pass to the function named here. */
typedef struct
{
  BsEdit value;            /* bs_density_with_input */
  BsEdit add_component;    /* bs_density_with_component */
  BsEdit remove_component; /* bs_density_without_component */
  BsEdit point;            /* bs_density_with_point_edit */
  BsEdit variance;         /* bs_change_from_variance, and then `value` */
  gboolean variances;      /* Whether a normal shows its variance in place of its SD. */
} BsDensityEdits;

/* `extent` is the stretch of x that the problem is about. Not for categorical densities. */
void bs_form_density (BsForm *form, const BsDensity *density, BsRange extent, const BsDensityEdits *edits);
/* A slider for the square of `sd`, over the squares of `range`. */
BsControl *bs_form_variance (BsForm *form, BsEdit edit, const char *label, double sd, BsRange range);
/* A card with the view's switch for variances, unless the problem has a title, as an example has. The Panels menu has
 * the switch in any case. */
void bs_form_variance_switch (BsForm *form, const BsScene *scene, guint option);
/* Turns the change's value from a variance into an SD. */
gboolean bs_change_from_variance (BsChange *change, GError **error);

/* Sets values[j] to the change's value. A weight or a probability is a share of set i. */
BsDensity *bs_density_with_input (const BsDensity *self, BsChange *change, GError **error);
/* A normal or a mixture with one more component, or one fewer. Any number of features. */
BsDensity *bs_density_with_component (const BsDensity *self, GError **error);
BsDensity *bs_density_without_component (const BsDensity *self, guint index, GError **error);
/* A member of another family with about the same centre and spread. */
BsDensity *bs_density_with_family (const BsDensity *self, const BsFamily *family);
