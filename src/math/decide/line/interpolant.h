/* Two densities over one short step, as Chebyshev series: a cheap stand-in where the step is crossed many times. */
#pragma once

#include "math/decide/classes.h"

typedef struct _BsInterpolant BsInterpolant;

BsInterpolant *bs_interpolant_new (const BsClasses *classes, BsRange step);
/* Accepts NULL. */
void bs_interpolant_free (BsInterpolant *self);
/* Writes each class's probability below the point where weights[0] p₀ + weights[1] p₁ rises through 0. FALSE if the
 * series do not give these to rounding. */
gboolean bs_interpolant_cross (BsInterpolant *self, const double weights[2], double below[2]);
