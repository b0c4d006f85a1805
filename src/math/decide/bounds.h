/* Upper bounds on the Bayes error of two classes. */
#pragma once

#include "math/decide/classes.h"

/* The error is at most P₀^s P₁^(1−s) ∫ p₀^s p₁^(1−s) dx for every s from 0 to 1. */
typedef struct
{
  double bhattacharyya; /* At s = ½. */
  double chernoff;      /* The least over s. */
  double exponent;      /* That s. */
} BsBounds;

/* All NAN for mixtures with several features. */
BsBounds bs_bounds_compute (const BsClasses *classes);
/* For those mixtures: from seeded samples, and rounded up past their error so that they remain bounds. It may take a
 * second. */
BsBounds bs_bounds_estimate (const BsClasses *classes);
