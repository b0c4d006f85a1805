/* Likelihood ratios far out in the tails, where the log densities are too large to subtract. */
#pragma once

#include "math/decide/classes.h"

/* Turns `logs`, the log densities at `x`, into log ratios to a leading density, and returns the log of that density.
 * Classes whose log prior is −∞ are left out. `size` becomes the size of any numbers that still had to cancel. */
double bs_far_log_ratios (const BsClasses *classes, const double *log_priors, const double *x, double *logs,
                          double *size);
