/* The sliders of a one-feature density, made from its family's description. */
#pragma once

#include "model/density-edits.h"
#include "model/form.h"

/* For the problem's density i, which is not categorical. `extent` is the stretch of x that the problem is about. With
 * `variances`, a normal shows its variance in place of its SD. */
void bs_form_density (BsForm *form, const BsProblem *problem, guint i, BsRange extent, gboolean variances);
/* A slider for the square of `sd`, over the squares of `range`. */
BsControl *bs_form_variance (BsForm *form, BsEdit edit, const char *label, double sd, BsRange range);
/* A card with the view's switch for variances, where that applies, unless the problem has a title, as an example has.
 * The Panels menu has the switch in any case. */
void bs_form_variance_switch (BsForm *form, const BsScene *scene, guint option);
