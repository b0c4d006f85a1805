/* The likelihood ratio of two classes on one feature, made ready for trying hundreds of thresholds. */
#pragma once

#include "math/decide/roc.h"

typedef struct _BsRatio BsRatio;

/* Borrows the densities. */
BsRatio *bs_ratio_new (const BsClasses *classes, guint positive);
void bs_ratio_free (BsRatio *self);

/* A BsRocFunc. The rates are exact for a rule that differs from the threshold's by about 1e-10, so the point
 * lies on the curve to 1e-13 or so. */
void bs_ratio_measure (BsRocPoint *point, gpointer ratio);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (BsRatio, bs_ratio_free)
